"""The timing library's loop, for Python."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Callable
from typing import Any

KITIMER_HOST = -1
KITIMER_DONE = 0x6B69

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

    _fields_ = (("before_trial", Callback), ("watch_clocks", ctypes.c_int32), ("after_trial", Callback))


def measure(
    request: dict[str, Any],
    stream: int,
    call: Callable[[], object],
    after_warmup: Callable[[], object] | None = None,
    before_trial: Callable[[], object] | None = None,
    after_trial: Callable[[], object] | None = None,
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
    options = TimerOptions(guarded(before_trial), timing["watchClocks"], guarded(after_trial))
    answer = timer.kitimer_measure_with(ctypes.byref(arguments), ctypes.byref(options))
    if failures:
        raise failures[0]
    if answer is None:
        raise RuntimeError(timer.kitimer_error().decode(errors="replace"))
    return json.loads(answer)
