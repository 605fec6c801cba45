"""Times matrix products with kiverify's timer and with torch.cuda.Event, in turns.

Their medians must agree within 1% or 1 µs. Its argument is the file that gets the samples.
"""

from __future__ import annotations

import functools
import importlib
import itertools
import json
import statistics
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

PARTS = Path(__file__).resolve().parent / "libexec" / "kitools"
SKIPPED = 77
TURNS = 8
TRIALS = 25
FLUSH_BYTES = 256 << 20
# In fp32 on an H100, these should take about 10 µs, 1 ms and 10 ms.
SIDES = (256, 3072, 6144)


def time_with_torch(torch: Any, call: Callable[[], object], flush: Any) -> list[float]:
    samples = []
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    # Left to itself, an event looks its stream up, which takes microseconds inside the timed span.
    stream = torch.cuda.current_stream()
    for _ in range(1 + TRIALS):
        torch.cuda.synchronize()
        if flush is not None:
            flush.fill_(42)
        start.record(stream)
        call()
        stop.record(stream)
        torch.cuda.synchronize()
        samples.append(start.elapsed_time(stop) * 1e6)
    return samples[1:]


def compare(worker: Any, torch: Any, side: int, flush: Any) -> dict[str, Any]:
    timing = {"warmups": 0, "warmupNs": 0, "discarded": 1, "trials": TRIALS, "watchClocks": False}
    timing["flushBytes"] = 0 if flush is None else FLUSH_BYTES
    request = {"device": 0, "timerLibrary": str(PARTS / "libkitimer.so"), "timing": timing}
    matrix = torch.rand(side, side).to("cuda:0")
    call = functools.partial(torch.mm, matrix, matrix)
    time_with_torch(torch, call, flush)
    rounds, theirs = [], []
    for _ in range(TURNS):
        rounds.append(worker.measure(request, torch.cuda.current_stream().cuda_stream, call))
        theirs += time_with_torch(torch, call, flush)
    return {"side": side, "flushed": flush is not None, "kiverify": rounds, "torchNs": theirs}


def report(comparison: dict[str, Any]) -> bool:
    ours = statistics.median(sample for one in comparison["kiverify"] for sample in one["samplesNs"])
    theirs = statistics.median(comparison["torchNs"])
    agree = abs(ours - theirs) <= max(0.01 * theirs, 1000)
    print(
        f"{comparison['side']}², {'flushed' if comparison['flushed'] else 'warm'}: "
        f"kiverify {ours / 1e3:,.1f} µs, "
        f"torch {theirs / 1e3:,.1f} µs, {ours / theirs - 1:+.2%}{'' if agree else ', MISSED'}",
        flush=True,
    )
    return agree


def main(samples: Path) -> int:
    sys.path.insert(0, str(PARTS))
    worker = importlib.import_module("torch_worker")
    try:
        torch = worker.start_torch(0)
    except worker.NoRuntimeError as error:
        print(error)
        return SKIPPED
    # Here the products must be in fp32 to last as long as they should, whatever this shell has set.
    torch.backends.cuda.matmul.allow_tf32 = False
    buffer = torch.empty(FLUSH_BYTES // 4).to("cuda:0")
    comparisons, agreements = [], []
    for side, flush in itertools.product(SIDES, (None, buffer)):
        comparisons.append(compare(worker, torch, side, flush))
        samples.write_text(json.dumps(comparisons))
        agreements.append(report(comparisons[-1]))
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(main(Path(sys.argv[1])))
