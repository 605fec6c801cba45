"""The steps that rerun KernelBench's published records."""

from __future__ import annotations

import json
import statistics
import time
from collections.abc import Iterator

from visit import KIT, Failed, OutOfTime, Report, Skipped, Visit
from wording import require, verdict_of

FOLDER = KIT / "kernelbench"
MOST_LISTED_RECORDS = 12
MOST_SECONDS_A_RECORD = 90


def entries(role: str) -> list[Report]:
    if not FOLDER.exists():
        raise Skipped("the kit was packed without --kernelbench and --catalog")
    order = json.loads((FOLDER / "order.json").read_text(encoding="utf-8"))
    if not any(entry["role"] == role for entry in order):
        raise Skipped("the kit holds no such record")
    return [entry for entry in order if entry["role"] == role]


def rerun(visit: Visit, entry: Report, seconds: float | None = None) -> Report:
    """Gives a result whatever happens, and adds it to kernelbench.jsonl."""
    start = time.monotonic()
    records, modules = FOLDER / "records.jsonl", FOLDER / "modules"
    try:
        result = visit.rerun(entry["run"][7:19], records, modules, f"--run={entry['run']}", seconds=seconds)
    except (Failed, OutOfTime) as failure:
        reason = "budget" if isinstance(failure, OutOfTime) else None
        result = {"verdict": "failed", "reason": reason, "message": str(failure)}
        result.update(log=None, measuredNs=None)
    if result["reason"] in ("hardware-mismatch", "no-runtime"):
        raise Skipped(result["message"])
    result = {**entry, **result, "seconds": round(time.monotonic() - start, 1)}
    with open(visit.results / "kernelbench.jsonl", "a") as file:
        print(json.dumps(result), file=file)
    return result


def line_of(result: Report) -> str:
    ratio = f"{result['measuredNs'] / result['reportedNs']:.3f}× the record, " if result["measuredNs"] else ""
    name = f"{result['level']}/{result['problem'].partition('_')[0]} {result['mode']}"
    return f"{name}: {verdict_of(result)}, {ratio}{result['seconds']:.0f} s"


def tally(results: list[Report]) -> Iterator[str]:
    for level in sorted({result["level"] for result in results}) + ["all"]:
        group = [result for result in results if level in ("all", result["level"])]
        reproduced = sum(result["verdict"] == "reproduced" for result in group)
        # A miss takes more rounds than a match, so a share of the finished ones alone would flatter.
        unfinished = sum(result["reason"] == "budget" for result in group)
        yield (
            f"{level}: {reproduced} of {len(group)} reproduced ({reproduced / len(group):.0%}), "
            f"{statistics.mean(result['seconds'] for result in group):.0f} GPU seconds a verdict"
            + (f"; {unfinished} ran out of time" if unfinished else "")
        )


def require_a_verdict(results: list[Report]) -> None:
    """These records are only reported, so any verdict will do. A failure of kiverify's own will not."""
    for result in results:
        if result["verdict"] == "failed" and result["reason"] != "budget":
            raise Failed(result["message"])
    if all(result["reason"] == "budget" for result in results):
        raise OutOfTime(results[0]["message"])
    if all(result["measuredNs"] is None for result in results):
        require(results[0], "reproduced")


def judged_record(visit: Visit) -> Iterator[str]:
    result = rerun(visit, entries("judged")[0])
    yield line_of(result)
    require(result, "reproduced")


def steady_records(visit: Visit) -> Iterator[str]:
    results: list[Report] = []
    for entry in entries("steady"):
        if results and visit.seconds_left() < 1 + statistics.median(result["seconds"] for result in results):
            break
        results.append(rerun(visit, entry, MOST_SECONDS_A_RECORD))
        if len(results) <= MOST_LISTED_RECORDS:
            yield line_of(results[-1])
    if len(results) > MOST_LISTED_RECORDS:
        yield f"and {len(results) - MOST_LISTED_RECORDS} more in kernelbench.jsonl"
    yield from tally(results)
    require_a_verdict(results)


def noisy_record(visit: Visit) -> Iterator[str]:
    result = rerun(visit, entries("noisy")[0])
    yield line_of(result)
    require_a_verdict([result])
