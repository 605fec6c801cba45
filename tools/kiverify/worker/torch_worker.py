"""One round of a PyTorch module, for kiverify.

Reads a request on standard input, and writes one reply on descriptor 3, where nothing that the module
prints can reach it. lib/rerun/request.h describes both. Any other failure is a traceback and status 1.
"""

from __future__ import annotations

import ctypes
import importlib.util
import json
import os
import sys
import traceback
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


def build(torch: Any, module: Any, device: str) -> tuple[Any, list[Any]]:
    def moved(value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(moved(item) for item in value)
        return value.to(device) if isinstance(value, torch.Tensor) else value

    torch.manual_seed(SEED)
    inputs = moved(list(module.get_inputs()))
    torch.manual_seed(SEED)
    return module.Model(*moved(list(module.get_init_inputs()))).to(device), inputs


def describe_tensors(torch: Any, value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, torch.Tensor):
        dtype = str(value.dtype).rpartition(".")[2]
        yield {"shape": list(value.shape), "dtype": DTYPES.get(dtype, dtype)}
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from describe_tensors(torch, item)


def count_graphs() -> int:
    dynamo = sys.modules.get("torch._dynamo.utils")
    return int(dynamo.counters["stats"]["unique_graphs"]) if dynamo else 0


def measure(
    request: dict[str, Any], stream: int, call: Callable[[], object], after_warmup: Callable[[], object]
) -> Any:
    """Runs the timing library's loop, and raises again whatever a callback raised."""
    failures: list[BaseException] = []

    def guarded(function: Callable[[], object]) -> Any:
        def callback(_user: object) -> int:
            try:
                function()
            except BaseException as error:  # ctypes would print it and carry on.
                failures.append(error)
                return 0
            return KITIMER_DONE

        return Callback(callback)

    timer = ctypes.CDLL(request["timerLibrary"])
    timer.kitimer_measure.restype = timer.kitimer_error.restype = ctypes.c_char_p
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
    answer = timer.kitimer_measure(ctypes.byref(arguments))
    if failures:
        raise failures[0]
    if answer is None:
        raise RuntimeError(timer.kitimer_error().decode(errors="replace"))
    return json.loads(answer)


def run_round(request: dict[str, Any]) -> dict[str, Any]:
    on_gpu = request["device"] != KITIMER_HOST
    torch = start_torch(request["device"])
    module = load_module(request["code"])
    warm_graphs = 0

    def after_warmup() -> None:
        nonlocal warm_graphs
        warm_graphs = count_graphs()
        if on_gpu and request["timing"]["emptyCache"]:
            torch.cuda.empty_cache()

    with torch.no_grad():
        model, inputs = build(torch, module, f"cuda:{request['device']}" if on_gpu else "cpu")
        described = list(describe_tensors(torch, inputs))
        if request["compile"]:
            model = torch.compile(model, backend="inductor", mode="default")
        stream = torch.cuda.current_stream().cuda_stream if on_gpu else 0
        measurement = measure(request, stream, lambda: model(*inputs), after_warmup)
    return {
        "measurement": measurement,
        "inputs": described,
        "torch": str(torch.__version__),
        "cuda": torch.version.cuda,
        "graphs": count_graphs() if request["compile"] else None,
        "recompiled": count_graphs() != warm_graphs,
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
