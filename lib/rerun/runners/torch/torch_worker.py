"""One round of a PyTorch module, for kiverify.

Reads a request on standard input, and writes one reply on descriptor 3, where nothing that the module
prints can reach it. lib/rerun/measure/request.h describes both. Any other failure is a traceback and
status 1.
"""

from __future__ import annotations

import contextlib
import ctypes
import importlib.util
import itertools
import json
import operator
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from typing import Any

PROTOCOL_VERSION = 1
CHANNEL = 3
SEED = 42
KITIMER_HOST = -1
KITIMER_DONE = 0x6B69

# Torch's names for the dtypes that records spell otherwise.
DTYPES = {
    "float64": "fp64",
    "float32": "fp32",
    "float16": "fp16",
    "bfloat16": "bf16",
    "float8_e4m3fn": "fp8_e4m3",
    "float8_e5m2": "fp8_e5m2",
}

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

Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)


class TimerRequest(ctypes.Structure):
    """kitimer_request of kitimer.h."""

    _fields_ = (
        ("device", ctypes.c_int32),
        ("warmups", ctypes.c_int32),
        ("warmup_ns", ctypes.c_double),
        ("discarded", ctypes.c_int32),
        ("trials", ctypes.c_int32),
        ("flush_bytes", ctypes.c_uint64),
        ("stream", ctypes.c_void_p),
        ("call", Callback),
        ("after_warmup", Callback),
        ("user", ctypes.c_void_p),
    )


class TimerOptions(ctypes.Structure):
    """kitimer_options of kitimer.h."""

    _fields_ = (("before_trial", Callback), ("watch_clocks", ctypes.c_int32))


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


def load_module(path: str) -> Any:
    """Imports the file as a real module, since torch.compile and Triton read their functions' source."""
    spec = importlib.util.spec_from_file_location("kiverify_subject", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def read_precision(torch: Any) -> dict[str, str]:
    flags = {}
    for name in PRECISION_FLAGS:
        # Torch warns of the older flags, and refuses to give one that the newer ones contradict.
        with warnings.catch_warnings(), contextlib.suppress(AttributeError, RuntimeError):
            warnings.simplefilter("ignore")
            flags[name] = str(operator.attrgetter(name)(torch.backends)).lower()
    return flags


def draw(torch: Any, make: Callable[[], Any], device: str, seed: int = SEED) -> list[Any]:
    """The arguments that a module's function makes from this seed, on the device."""

    def moved(value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(moved(item) for item in value)
        return value.to(device) if isinstance(value, torch.Tensor) else value

    torch.manual_seed(seed)
    return [moved(value) for value in make()]


def tensors_in(torch: Any, value: Any) -> Iterator[Any]:
    if isinstance(value, torch.Tensor):
        yield value
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from tensors_in(torch, item)


def describe_tensors(torch: Any, value: Any) -> Iterator[dict[str, Any]]:
    for tensor in tensors_in(torch, value):
        dtype = str(tensor.dtype).rpartition(".")[2]
        yield {"shape": list(tensor.shape), "dtype": DTYPES.get(dtype, dtype)}


def ignores_seed(torch: Any, make: Callable[[], Any]) -> bool:
    first, second = (list(tensors_in(torch, draw(torch, make, "cpu", seed))) for seed in (SEED, SEED + 1))
    with contextlib.suppress(NotImplementedError):  # Torch cannot compare sparse tensors.
        return bool(first) and all(map(torch.equal, first, second))
    return False


def count_graphs() -> int:
    dynamo = sys.modules.get("torch._dynamo.utils")
    return int(dynamo.counters["stats"]["unique_graphs"]) if dynamo else 0


def measure(
    request: dict[str, Any],
    stream: int,
    call: Callable[[], object],
    after_warmup: Callable[[], object] | None = None,
    before_trial: Callable[[], object] | None = None,
) -> Any:
    """Runs the timing library's loop, and raises again whatever a callback raised."""
    failures: list[BaseException] = []

    def guarded(optional: Callable[[], object] | None) -> Any:
        if optional is None:
            return ctypes.cast(0, Callback)
        function = optional

        def callback(_user: object) -> int:
            try:
                function()
            except BaseException as error:  # ctypes would print it and carry on.
                failures.append(error)
                return 0
            return KITIMER_DONE

        return Callback(callback)

    timer = ctypes.CDLL(request["timerLibrary"])
    timer.kitimer_measure_with.restype = timer.kitimer_error.restype = ctypes.c_char_p
    timing = request["timing"]
    arguments = TimerRequest(
        device=request["device"],
        warmups=timing["warmups"],
        warmup_ns=timing["warmupNs"],
        discarded=timing["discarded"],
        trials=timing["trials"],
        flush_bytes=timing["flushBytes"],
        stream=stream,
        call=guarded(call),
        after_warmup=guarded(after_warmup),
    )
    options = TimerOptions(before_trial=guarded(before_trial), watch_clocks=timing["watchClocks"])
    answer = timer.kitimer_measure_with(ctypes.byref(arguments), ctypes.byref(options))
    if failures:
        raise failures[0]
    if answer is None:
        raise RuntimeError(timer.kitimer_error().decode(errors="replace"))
    return json.loads(answer)


def run_round(request: dict[str, Any]) -> dict[str, Any]:
    on_gpu = request["device"] != KITIMER_HOST
    compiles = request["interface"] == "torch_compile_inductor"
    torch = start_torch(request["device"])
    device = f"cuda:{request['device']}" if on_gpu else "cpu"
    precision_before = read_precision(torch)
    module = load_module(request["code"])
    warm_graphs = 0
    seeds = itertools.count(SEED + 1)

    def after_warmup() -> None:
        nonlocal warm_graphs
        warm_graphs = count_graphs()
        if on_gpu and request["timing"]["emptyCache"]:
            torch.cuda.empty_cache()

    def renew_inputs() -> None:
        inputs.clear()  # The device may have no room for two sets.
        inputs.extend(draw(torch, module.get_inputs, device, next(seeds)))
        if list(describe_tensors(torch, inputs)) != described:
            raise ValueError("get_inputs() gave other shapes or dtypes when it was called again")

    with torch.no_grad():
        inputs = draw(torch, module.get_inputs, device)
        model = module.Model(*draw(torch, module.get_init_inputs, device)).to(device)
        described = list(describe_tensors(torch, inputs))
        if compiles:
            model = torch.compile(model, backend="inductor", mode="default")
        stream = torch.cuda.current_stream().cuda_stream if on_gpu else 0
        before_trial = renew_inputs if request["timing"]["newInputs"] else None
        measurement = measure(request, stream, lambda: model(*inputs), after_warmup, before_trial)
    return {
        "measurement": measurement,
        "inputs": described,
        "torch": str(torch.__version__),
        "cuda": torch.version.cuda,
        "precision": {"before": precision_before, "after": read_precision(torch)},
        "graphs": count_graphs() if compiles else None,
        "recompiled": count_graphs() != warm_graphs,
        "inputsRepeat": before_trial is not None and ignores_seed(torch, module.get_inputs),
    }


def main() -> int:
    channel = os.fdopen(os.dup(CHANNEL), "w", encoding="utf-8")  # Programs that the module runs get no copy.
    os.close(CHANNEL)
    try:
        reply = run_round(json.load(sys.stdin.buffer))
    except NoRuntimeError as error:
        reply = {"refusal": "no-runtime", "message": str(error)}
    except BaseException:
        traceback.print_exc()
        return 1
    with channel:
        json.dump({"version": PROTOCOL_VERSION, **reply}, channel)
    return 0


if __name__ == "__main__":
    status = main()
    sys.stderr.flush()
    os._exit(status)  # A thread that the module left running must not hold the round open.
