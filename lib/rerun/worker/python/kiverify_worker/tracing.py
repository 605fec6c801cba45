"""Names the PyTorch operators, Triton kernels and extension functions that a call runs."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

TRITON_LAUNCHERS = (
    ("triton.runtime.jit", "JITFunction"),
    ("triton.runtime.interpreter", "InterpretedFunction"),
)


@contextlib.contextmanager
def naming_triton_kernels(torch: Any) -> Iterator[None]:
    def naming(run: Any) -> Any:
        def named(kernel: Any, *arguments: Any, **options: Any) -> Any:
            # The interpreter makes millions of calls, and none of them is an extension's.
            watcher = sys.getprofile()
            sys.setprofile(None)
            try:
                with torch.autograd.profiler.record_function(f"triton::{kernel.fn.__name__}"):
                    return run(kernel, *arguments, **options)
            finally:
                sys.setprofile(watcher)

        return named

    with contextlib.ExitStack() as undo:
        for module, name in TRITON_LAUNCHERS:
            if launcher := getattr(sys.modules.get(module), name, None):
                undo.callback(setattr, launcher, "run", launcher.run)
                launcher.run = naming(launcher.run)
        yield


def is_extension_function(function: Any) -> bool:
    owner = type(getattr(function, "__self__", None)).__name__
    package = (getattr(function, "__module__", None) or "torch").partition(".")[0]
    return ("pybind" in owner or owner == "PyCapsule") and package not in ("torch", "triton")


def trace(torch: Any, call: Callable[[], object]) -> dict[str, list[str]]:
    extensions: list[str] = []

    def watch(_frame: Any, event: str, function: Any) -> None:
        if event == "c_call" and is_extension_function(function):
            extensions.append(f"{function.__module__}::{function.__name__}")

    with torch.autograd.profiler_legacy.profile() as profile, naming_triton_kernels(torch):
        sys.setprofile(watch)
        try:
            call()
        finally:
            sys.setprofile(None)
    events = profile.function_events
    called = [event.name for event in events if event.cpu_parent is None]
    return {
        "operators": list(dict.fromkeys(called + extensions)),
        "nested": list(dict.fromkeys(event.name for event in events if event.name.startswith("aten::"))),
    }


def fingerprint(torch: Any, model: Any) -> str:
    """It is the same for models whose parameters hold the same values, however they are named or laid out."""
    if not isinstance(model, torch.nn.Module):
        return ""
    sums = (one.abs().sum(dtype=torch.float64).item() for one in model.parameters())
    return f"{sum(sums):.10g}"
