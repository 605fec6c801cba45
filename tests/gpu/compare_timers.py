"""The step that times the same matrix products with `kiverify --record` and with torch.cuda.Event.

kiverify will not share the card, so torch's process runs once before it and once after.
"""

from __future__ import annotations

import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from event_timer import SKIPPED
from visit import KIT, Failed, Skipped, Visit
from wording import micro, require


def time_with_events(visit: Visit, folders: list[Path]) -> dict[str, list[float]]:
    status, out = visit.call("events", visit.python, "-B", KIT / "event_timer.py", *folders)
    if status == SKIPPED:
        raise Skipped(out.strip())
    if status != 0:
        raise Failed(f"event_timer.py ended with status {status}: {visit.last_error()}")
    return json.loads(out)


def compare_timers(visit: Visit) -> Iterator[str]:
    folders = sorted((KIT / "fixtures").glob("products-*"))
    before = time_with_events(visit, folders)
    medians = {}
    for folder in folders:
        result = visit.record(folder.name)
        require(result, "recorded")
        medians[folder.name] = result["measuredNs"]
    after = time_with_events(visit, folders)
    samples = {"kiverifyMedianNs": medians, "torchBeforeNs": before, "torchAfterNs": after}
    (visit.results / "timers.json").write_text(json.dumps(samples))
    misses = 0
    for name, ours in medians.items():
        low, high = sorted(statistics.median(theirs[name]) for theirs in (before, after))
        is_miss = max(low - ours, ours - high) > max(0.01 * low, 1000)
        misses += is_miss
        yield f"{name}: kiverify {micro(ours)}, torch {micro(low)} to {micro(high)}{', MISSED' * is_miss}"
    if misses:
        raise Failed("the timers differ by over 1% and 1 µs")
