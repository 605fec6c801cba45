"""Lets code that was written for CUDA run on the CPU.

Only the author's code sees a GPU. PyTorch and Triton go on seeing the machine as it is.
"""

from __future__ import annotations

import contextlib
import sys
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any

# Code sizes its grids and picks its kernels by these, and an A100's need no special instruction.
CARD = SimpleNamespace(
    name="CPU",
    major=8,
    minor=0,
    multi_processor_count=4,
    total_memory=40 << 30,
    L2_cache_size=40 << 20,
    max_threads_per_multi_processor=2048,
    regs_per_multiprocessor=65536,
    shared_memory_per_block=48 << 10,
    shared_memory_per_block_optin=163 << 10,
    shared_memory_per_multiprocessor=164 << 10,
    warp_size=32,
)


def is_authors(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] not in ("torch", "triton", "kiverify_worker")


class Idle(contextlib.nullcontext[None]):
    """A stream, an event or a choice of device, where all work is done at once."""

    cuda_stream = 0

    def __init__(self, *_arguments: Any, **_options: Any) -> None:
        super().__init__()

    def wait(self, *_arguments: Any) -> None:
        pass

    synchronize = record = record_event = wait_event = wait_stream = wait


def replace_cuda_functions(torch: Any) -> None:
    def for_authors(real: Any, answer: Any) -> Any:
        def function(*arguments: Any, **options: Any) -> Any:
            return answer if is_authors(sys._getframe(1)) else real(*arguments, **options)

        return function

    answers = {
        "is_available": True,
        "is_bf16_supported": True,
        "device_count": 1,
        "current_device": 0,
        "get_device_name": CARD.name,
        "get_device_capability": (CARD.major, CARD.minor),
        "get_device_properties": CARD,
        **dict.fromkeys(("synchronize", "set_device", "init")),
        **dict.fromkeys(("current_stream", "default_stream", "stream"), Idle()),
    }
    for name, answer in answers.items():
        setattr(torch.cuda, name, for_authors(getattr(torch.cuda, name), answer))
    for name in ("device", "device_of", "Stream", "Event"):
        setattr(torch.cuda, name, type(name, (Idle,), {}))

    real = torch.Generator

    class AnyGenerator(type):
        def __call__(cls, device: Any = None) -> Any:
            return real()

        def __instancecheck__(cls, instance: Any) -> bool:
            return isinstance(instance, real)

    torch.Generator = AnyGenerator("Generator", (), {})


def redirect_devices(torch: Any) -> None:
    card = torch.device("cuda", 0)
    seen = {torch.Tensor.is_cuda: True, torch.Tensor.is_cpu: False, torch.Tensor.device: card}
    getters = {field.__get__: value for field, value in seen.items()}

    def on_host(value: Any, is_device: bool) -> Any:
        is_named = isinstance(value, (str, torch.device)) and str(value).partition(":")[0] == "cuda"
        return "cpu" if is_named or (is_device and type(value) is int) else value

    def call(_mode: Any, function: Any, _types: Any, arguments: Any = (), options: Any = None) -> Any:
        name = getattr(function, "__name__", "")
        if name == "__get__" and function in getters and is_authors(sys._getframe(1)):
            return getters[function]
        if name in ("cuda", "pin_memory"):
            return arguments[0]
        if name in ("to", "_parse_to"):
            arguments = [on_host(value, True) for value in arguments]
        if options and function is not torch.device:
            options = {
                key: on_host(value, key == "device") for key, value in options.items() if key != "pin_memory"
            }
        return function(*arguments, **(options or {}))

    type("OnHost", (torch.overrides.TorchFunctionMode,), {"__torch_function__": call})().__enter__()


def speaks_of_cuda(path: Path) -> bool:
    """Code that runs in its author's folder may have neighbours that it cannot read."""
    with contextlib.suppress(OSError):
        return any(word in path.read_bytes().lower() for word in (b"cuda", b"triton"))
    return False


class Pretence:
    """Starts at the first bundle that speaks of CUDA, since it slows every operator and torch.compile."""

    def __init__(self, torch: Any) -> None:
        self.torch, self.has_started = torch, False

    def cover(self, entry: str, folder: str = "") -> None:
        if self.has_started or not entry:
            return
        self.has_started = any(map(speaks_of_cuda, Path(folder or Path(entry).parent).rglob("*.py")))
        if self.has_started:
            replace_cuda_functions(self.torch)
            redirect_devices(self.torch)
