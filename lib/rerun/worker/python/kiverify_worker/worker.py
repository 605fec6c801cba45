"""Loads Python code, calls it and answers. kiverify judges. lib/rerun/measure/session.h has the requests."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import itertools
import json
import operator
import re
import sys
import threading
import time
import traceback
import warnings
from typing import Any

from .channel import Channel
from .clock import Clock
from .draws import cast_model, perturbed
from .forms import FORMS
from .forms.task import TaskForm
from .imports import Imports
from .interpreter import interpret_triton
from .loading import CodeError, doing, set_seed
from .pretending import Pretence
from .tensors import (
    as_plain,
    dense,
    describe,
    keyed_leaves,
    mapped,
    read_bytes,
    refilled,
    tensors_in,
    torch_dtype,
)
from .tracing import fingerprint, trace

Request = dict[str, Any]

# What decides the precision and the kernels of an operation, under torch.backends. No release has them all.
PRECISION_FLAGS = (
    "cuda.matmul.allow_tf32",
    "cuda.matmul.fp32_precision",
    "cuda.matmul.allow_fp16_reduced_precision_reduction",
    "cuda.matmul.allow_bf16_reduced_precision_reduction",
    "cuda.matmul.allow_fp16_accumulation",
    "cudnn.allow_tf32",
    "cudnn.conv.fp32_precision",
    "cudnn.rnn.fp32_precision",
    "cudnn.enabled",
    "cudnn.benchmark",
    "cudnn.deterministic",
)
SMALL_BYTES = 256 << 10
# Words in the errors of code that cannot run on the CPU.
NEEDS_GPU = re.compile(
    r"(?i)^(?!the extension ).*(cuda|nvcc|nvidia|cupy|libdevice|inline_asm|not supported in interpreter)"
)


class Worker:
    def __init__(self) -> None:
        self.inputs: list[Any] = []
        self.retired: list[Any] = []
        self.result: Any = None
        self.result_bytes: list[int] = []
        self.held: dict[str, list[Any]] = {}
        self.threads: set[threading.Thread] = set()
        self.is_reference = False
        self.pretence: Pretence | None = None
        # The dtype that a reference was cast to, for its exact result.
        self.wider: Any = None

    def start(self, request: Request) -> Any:
        try:
            torch = self.torch = importlib.import_module("torch")
        except (ImportError, OSError) as error:
            return {"obstacle": f"{sys.executable} cannot import torch: {error}"}
        number = request["device"]
        if number >= 0 and not (torch.cuda.is_available() and torch.version.cuda):
            if not request["mayUseHost"]:
                return {"obstacle": f"torch {torch.__version__} in {sys.executable} cannot use CUDA"}
            number = -1
        self.on_gpu = number >= 0
        self.device = f"cuda:{number}" if self.on_gpu else "cpu"
        if self.on_gpu:
            torch.cuda.set_device(number)
            torch.cuda.synchronize()
        else:
            self.pretence = Pretence(torch)
            interpret_triton(torch)
        torch.set_grad_enabled(False)
        self.clock = Clock(number)
        self.aim(request)
        self.imported = Imports(request["listsFiles"])
        return {"uuid": self.clock.uuid, "torch": str(torch.__version__), "cuda": torch.version.cuda}

    def aim(self, request: Request) -> None:
        self.clock.aim(
            self.torch.cuda.current_stream().cuda_stream if self.on_gpu else 0, request["flushBytes"]
        )

    def pose(self, request: Request) -> Any:
        if self.pretence:
            self.pretence.cover(request["path"])
        self.form = FORMS[request["form"]](self.torch, self.device, self.clock, request)

    def draw(self, request: Request) -> Any:
        torch, factor = self.torch, request["factor"]
        self.result, self.held = None, {}
        if request["buffers"] == "any":
            self.inputs = []  # The device may have no room for two sets.
        if factor is None:
            fresh = self.form.inputs(request)
        else:
            fresh = mapped(torch, self.inputs, lambda x: x * factor if x.is_floating_point() else x.clone())
        if seed := request["perturbation"]:
            seeds = itertools.count(seed << 8)
            fresh = mapped(torch, fresh, lambda x: perturbed(torch, x, next(seeds)))
        described = [describe(tensor) for tensor in tensors_in(torch, fresh)]
        if self.wider:
            fresh = mapped(torch, fresh, self.widen)
        if request["buffers"] == "other":
            # While the old tensors live, no new one can have their address or their id().
            self.retired += [x for x in tensors_in(torch, self.inputs) if describe(x)["bytes"] <= SMALL_BYTES]
        self.inputs = refilled(torch, self.inputs, fresh) if request["buffers"] == "same" else fresh
        del fresh
        if request["poisons"]:
            # The allocator will hand these blocks out again, and every float with all bits set is a NaN.
            sizes = request["outputBytes"] or self.result_bytes
            _ = [torch.full((size,), 255, dtype=torch.uint8, device=self.device) for size in sizes]
        return described

    def widen(self, tensor: Any) -> Any:
        return tensor.to(self.wider) if tensor.is_floating_point() else tensor

    def cast(self, request: Request) -> Any:
        self.result, self.inputs, self.wider = None, [], torch_dtype(self.torch, request["dtype"])
        cast_model(self.torch, self.function, self.widen)

    def load(self, request: Request) -> Any:
        if self.pretence:
            self.pretence.cover(request["path"], request["folder"])
        self.function = self.form.load(request)
        self.is_reference = request["kind"] == "reference"
        self.aim(request)
        if not self.is_reference:
            return {}
        return {"isModel": isinstance(self.function, self.torch.nn.Module), "arguments": self.arguments()}

    def arguments(self) -> list[dict[str, Any]]:
        """Each tensor and number among the inputs, with the name of the parameter that takes it."""
        names: list[str] = []
        with contextlib.suppress(TypeError, ValueError):
            parameters = inspect.signature(getattr(self.function, "forward", self.function)).parameters
            names = [name for name, one in parameters.items() if one.kind is one.POSITIONAL_OR_KEYWORD]
        described: list[dict[str, Any]] = []
        for name, value in zip(itertools.chain(names, itertools.repeat("")), self.inputs):
            described += [{"name": name, **describe(tensor)} for tensor in tensors_in(self.torch, value)]
            if type(value) in (bool, int, float) and abs(value) < 2**53:
                dtype = {bool: "bool", int: "int64", float: "fp64"}[type(value)]
                described.append({"name": name, "dtype": dtype, "value": float(value)})
        return described

    def call(self, request: Request) -> Any:
        if request["seed"]:
            set_seed(self.torch, request["seed"])
        if request["isEmpty"]:
            return self.clock.time(lambda: None, request["flush"])
        self.result, self.held, self.threads = None, {}, set(threading.enumerate())
        function, inputs, keeps = self.function, self.form.arguments(self.inputs), request["keeps"]

        def run() -> None:
            result = function(*inputs)
            self.result = result if keeps else None

        with doing("the call"), contextlib.ExitStack() as undo:
            if self.wider:
                undo.callback(self.torch.set_default_dtype, self.torch.get_default_dtype())
                self.torch.set_default_dtype(self.wider)
            return self.clock.time(run, request["flush"])

    def trace(self, _request: Request) -> Any:
        self.result, self.held = None, {}
        arguments = self.form.arguments(self.inputs)
        names = trace(self.torch, lambda: self.function(*arguments))
        return {**names, "weights": fingerprint(self.torch, self.function)}

    def look(self, request: Request) -> Any:
        torch, deadline = self.torch, time.monotonic() + request["settle"]
        for thread in set(threading.enumerate()) - self.threads - {threading.current_thread()}:
            thread.join(max(0, deadline - time.monotonic()))
        results = self.form.outputs(self.result, self.inputs, self.is_reference)
        plain = [as_plain(torch, result) for result in results]
        inputs = [dense(torch, tensor) for tensor in tensors_in(torch, self.inputs)]
        outputs = [None if tensor is None else dense(torch, tensor) for tensor in plain]
        if self.on_gpu:
            torch.cuda.synchronize()
        self.held = {"inputs": inputs, "outputs": outputs}
        keys = [key for key, _ in keyed_leaves(self.result)]
        if len(keys) != len(results):
            keys = [""] * len(results)
        if self.result is not None:
            self.result_bytes = [describe(one)["bytes"] for one in results if type(one) is torch.Tensor]
        return {
            "inputs": [
                {"name": name, **describe(x)} for name, x in zip(self.form.labels(len(inputs)), inputs)
            ],
            "outputs": [
                {"opaque": type(result).__name__} if tensor is None else {"name": key, **describe(tensor)}
                for key, result, tensor in zip(keys, results, outputs)
            ],
        }

    def read(self, request: Request) -> bytes:
        return read_bytes(self.held[request["side"]][request["index"]], request["start"], request["bytes"])

    def check(self, request: Request) -> Any:
        assert isinstance(self.form, TaskForm)
        return {"objection": self.form.objection(request, self.result)}

    def imports(self, request: Request) -> Any:
        return self.imported.describe()

    def state(self, request: Request) -> Any:
        if self.on_gpu and request["emptiesCache"]:
            self.torch.cuda.empty_cache()
        flags = {}
        for name in PRECISION_FLAGS:
            # Torch warns of the older flags, and refuses to give one that the newer ones contradict.
            with warnings.catch_warnings(), contextlib.suppress(AttributeError, RuntimeError):
                warnings.simplefilter("ignore")
                flags[name] = str(operator.attrgetter(name)(self.torch.backends)).lower()
        dynamo = sys.modules.get("torch._dynamo.utils")
        return {"precision": flags, "graphs": dynamo.counters["stats"]["unique_graphs"] if dynamo else 0}


def serve(channel: Channel) -> int:
    """Answers until kiverify has gone or the code fails, and gives the exit status."""
    worker = Worker()
    try:
        while received := channel.receive():
            request = json.loads(received[0])
            answer = getattr(worker, request["op"])(request)
            channel.send(b"=" + (answer if isinstance(answer, bytes) else json.dumps(answer).encode()))
    except CodeError as error:
        advice = "; it seems to need a real GPU" if worker.pretence and NEEDS_GPU.search(str(error)) else ""
        channel.send(b"!" + (str(error)[:1500] + advice).encode(errors="replace"))
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0
