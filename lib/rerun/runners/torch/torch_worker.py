"""One round of Python code, or the calls of a reference, for kiverify.

Reads a request on standard input, and writes one reply on descriptor 3, where nothing that the code
prints can reach it. lib/rerun/measure/request.h describes both.
"""

from __future__ import annotations

import contextlib
import importlib
import inspect
import itertools
import json
import operator
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

# Nothing is written beside the installed files.
WRITES_NO_BYTECODE, sys.dont_write_bytecode = sys.dont_write_bytecode, True

from kiverify_audit import SubjectObserver, observe_reference  # noqa: E402
from kiverify_code import (  # noqa: E402
    SEED,
    TIMED_VALUES,
    Arguments,
    AuditError,
    CodeError,
    doing,
    load_module,
    member,
)
from kiverify_tensors import describe, tensors_in  # noqa: E402
from kiverify_timer import KITIMER_HOST, measure  # noqa: E402

sys.dont_write_bytecode = WRITES_NO_BYTECODE

PROTOCOL_VERSION = 1
CHANNEL = 3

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


class NoRuntimeError(Exception):
    """This Python cannot run any module on the device."""


def start_torch(device: int) -> Any:
    """Imports torch, and lets it create the device's context before the timer looks for one."""
    try:
        torch = importlib.import_module("torch")
    except (ImportError, OSError) as error:
        raise NoRuntimeError(f"{sys.executable} cannot import torch: {error}") from error
    if device != KITIMER_HOST:
        if not torch.cuda.is_available() or torch.version.cuda is None:
            raise NoRuntimeError(f"torch {torch.__version__} in {sys.executable} cannot use CUDA")
        torch.cuda.set_device(device)
        torch.cuda.synchronize()
    return torch


def read_precision(torch: Any) -> dict[str, str]:
    flags = {}
    for name in PRECISION_FLAGS:
        # Torch warns of the older flags, and refuses to give one that the newer ones contradict.
        with warnings.catch_warnings(), contextlib.suppress(AttributeError, RuntimeError):
            warnings.simplefilter("ignore")
            flags[name] = str(operator.attrgetter(name)(torch.backends)).lower()
    return flags


def describe_tensors(torch: Any, values: list[Any]) -> list[dict[str, Any]]:
    return [describe(tensor) for tensor in tensors_in(torch, values)]


def ignores_seed(arguments: Arguments) -> bool:
    torch = arguments.torch
    first, second = (tensors_in(torch, arguments.draw(seed)) for seed in (SEED, SEED + 1))
    with contextlib.suppress(NotImplementedError):  # Torch cannot compare sparse tensors.
        return bool(first) and all(map(torch.equal, first, second))
    return False


def count_graphs() -> int:
    dynamo = sys.modules.get("torch._dynamo.utils")
    return int(dynamo.counters["stats"]["unique_graphs"]) if dynamo else 0


def load_subject(torch: Any, request: dict[str, Any], device: str) -> tuple[Arguments, list[Any], Any]:
    """Gives the source of its arguments, the first set of them, and what to call."""
    interface = request["interface"]
    is_solution = interface == "kernelbench_solution"
    problem = load_module(request["reference"], "reference") if is_solution else None
    module = load_module(request["code"], "file")
    arguments = Arguments(torch, request, device, problem or module)
    inputs = arguments.draw(TIMED_VALUES)
    if interface == "python_function":
        return arguments, inputs, member(module, request["symbol"])
    model = arguments.build(module, "ModelNew" if is_solution else "Model", problem or module)
    if interface == "torch_compile_inductor":
        model = torch.compile(model, backend="inductor", mode="default")
    return arguments, inputs, model


def run_round(request: dict[str, Any]) -> dict[str, Any]:
    on_gpu = request["device"] != KITIMER_HOST
    torch = start_torch(request["device"])
    precision_before = read_precision(torch)
    warm_graphs = 0
    seeds = itertools.count(SEED + 1)

    def after_warmup() -> None:
        nonlocal warm_graphs
        warm_graphs = count_graphs()
        if on_gpu and request["timing"]["emptyCache"]:
            torch.cuda.empty_cache()

    def renew_inputs() -> None:
        inputs.clear()  # The device may have no room for two sets.
        inputs.extend(arguments.draw(next(seeds)))
        if describe_tensors(torch, inputs) != described:
            raise CodeError("get_inputs() gave other shapes or dtypes when it was called again")

    with torch.no_grad():
        arguments, inputs, function = load_subject(
            torch, request, f"cuda:{request['device']}" if on_gpu else "cpu"
        )
        described = describe_tensors(torch, inputs)
        stream = torch.cuda.current_stream().cuda_stream if on_gpu else 0
        renew = renew_inputs if request["timing"]["newInputs"] else None
        observer = SubjectObserver(arguments, inputs) if "audit" in request else None
        with doing("the call"):
            if observer is None:
                measurement = measure(request, stream, lambda: function(*inputs), after_warmup, renew)
            else:
                keep, prepare = observer.keep, observer.before_trial
                hooks = (after_warmup, lambda: prepare(renew), observer.after_trial)
                measurement = measure(request, stream, lambda: keep(function(*inputs)), *hooks)
    return {
        "measurement": measurement,
        "calls": observer.calls if observer else None,
        "inputs": described,
        "torch": str(torch.__version__),
        "cuda": torch.version.cuda,
        "precision": {"before": precision_before, "after": read_precision(torch)},
        "graphs": count_graphs() if request["interface"] == "torch_compile_inductor" else None,
        "recompiled": count_graphs() != warm_graphs,
        "inputsRepeat": renew is not None and arguments.source != "workload" and ignores_seed(arguments),
    }


def describe_arguments(torch: Any, function: Callable[..., Any], inputs: list[Any]) -> list[dict[str, Any]]:
    """Each tensor and number, with the name of the parameter that takes it."""
    names: list[str] = []
    with contextlib.suppress(TypeError, ValueError):
        parameters = inspect.signature(getattr(function, "forward", function)).parameters.values()
        names = [one.name for one in parameters if one.kind is one.POSITIONAL_OR_KEYWORD]
    described: list[dict[str, Any]] = []
    for name, value in zip(itertools.chain(names, itertools.repeat("")), inputs):
        for tensor in tensors_in(torch, value):
            described.append({"name": name, **describe(tensor)})
        if type(value) in (bool, int, float) and abs(value) < 2**53:
            dtype = {bool: "bool", int: "int64", float: "fp64"}[type(value)]
            described.append({"name": name, "dtype": dtype, "value": float(value)})
    return described


def run_reference(request: dict[str, Any]) -> dict[str, Any]:
    try:
        torch = start_torch(request["device"])
        device = "cpu" if request["device"] == KITIMER_HOST else f"cuda:{request['device']}"
    except NoRuntimeError:
        # A torch for the CPU can still say what a CUDA kernel should give.
        torch, device = start_torch(KITIMER_HOST), "cpu"
    module = load_module(request["code"], "reference")
    arguments = Arguments(torch, request, device, module)
    has_model = hasattr(module, "Model")
    if not has_model and not hasattr(module, "run"):
        raise CodeError("the reference defines neither Model nor run")
    is_model = has_model and not (arguments.source == "workload" and hasattr(module, "run"))
    if request["withoutTf32"]:
        torch.backends.cudnn.allow_tf32 = False
    with torch.no_grad():
        inputs = arguments.draw(TIMED_VALUES)
        function = arguments.build(module, "Model", module) if is_model else member(module, "run")
        described = describe_arguments(torch, function, inputs)
        with doing("the call"):
            # A model that draws its weights at its first call must do so as the solution did.
            function(*inputs)
            calls = observe_reference(arguments, inputs, lambda: function(*inputs))
    return {"calls": calls, "arguments": described, "isModel": is_model, "onGpu": device != "cpu"}


def main() -> int:
    channel = os.fdopen(os.dup(CHANNEL), "w", encoding="utf-8")  # Programs that the code runs get no copy.
    os.close(CHANNEL)
    with channel:
        try:
            request = json.load(sys.stdin.buffer)
            reply = run_reference(request) if request["task"] == "reference" else run_round(request)
        except (NoRuntimeError, AuditError) as error:
            reply = {"refusal": "no-runtime", "message": str(error)}
        except CodeError as error:
            channel.write(str(error).encode(errors="replace").decode())
            return 1
        except BaseException:
            traceback.print_exc()
            return 1
        json.dump({"version": PROTOCOL_VERSION, **reply}, channel)
    return 0


if __name__ == "__main__":
    status = main()
    sys.stderr.flush()
    os._exit(status)  # A thread that the code left running must not hold the round open.
