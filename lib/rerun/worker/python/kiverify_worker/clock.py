"""The timing library of lib/timer/kitimer.h."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Trial(ctypes.Structure):
    _fields_ = (
        ("sample_ns", ctypes.c_double),
        ("host_ns", ctypes.c_double),
        ("gap_ns", ctypes.c_double),
        ("lines_may_persist", ctypes.c_int32),
    )


def check(failure: bytes | None) -> None:
    if failure is not None:
        raise RuntimeError(failure.decode(errors="replace"))


class Clock:
    def __init__(self, device: int) -> None:
        parts = Path(__file__).parents[1]
        self.library = ctypes.CDLL(str(parts / "libkitimer.so"))
        for name in ("open", "aim", "draw", "start", "stop"):
            getattr(self.library, f"kitimer_{name}").restype = ctypes.c_char_p
        uuid = ctypes.create_string_buffer(37)
        check(self.library.kitimer_open(device, bytes(parts / "builtin.fatbin"), uuid))
        self.uuid = uuid.value.decode()

    def aim(self, stream: int, flush_bytes: int) -> None:
        check(self.library.kitimer_aim(ctypes.c_void_p(stream), ctypes.c_uint64(flush_bytes)))

    def draw(self, address: int, recipe: list[float]) -> None:
        check(self.library.kitimer_draw(ctypes.c_uint64(address), (ctypes.c_double * len(recipe))(*recipe)))

    def time(self, call: Callable[[], object], flush: int) -> dict[str, Any]:
        trial, stop = Trial(), self.library.kitimer_stop
        place = ctypes.byref(trial)
        check(self.library.kitimer_start(flush))
        call()
        check(stop(place))
        times = {"sampleNs": trial.sample_ns, "hostNs": trial.host_ns, "gapNs": trial.gap_ns}
        return {**times, "linesMayPersist": bool(trial.lines_may_persist)}
