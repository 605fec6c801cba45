"""The steps that start from an author's code, with no manifest of it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from visit import KIT, Failed, Report, Skipped, Visit
from wording import audit_of, describe, require, require_right_outputs, verdict_of

EXAMPLE = KIT / "fixtures" / "rmsnorm"
SOLUTIONS = KIT / "fixtures" / "solution"


def record(visit: Visit, name: str, *flags: str | Path) -> Report:
    return visit.kiverify(f"record-{name}", "--record", *flags, f"--out={visit.recorded(name)}")


def solve_problem(visit: Visit, name: str, *flags: str) -> Report:
    return record(
        visit, name, f"--solution={SOLUTIONS / name}.py", f"--problem={SOLUTIONS}/problem.py", *flags
    )


def speedups(report: Report) -> Iterator[str]:
    for comparison in report["comparisons"]:
        measured = comparison["measuredSpeedup"]
        yield f"Comparison: {verdict_of(comparison)}" + (f", {measured:.3f}×" if measured else "")


def triton_kernel(visit: Visit) -> Iterator[str]:
    flags = [f"--solution={EXAMPLE}/rmsnorm_triton.py", f"--workload={EXAMPLE}/workload.yaml"]
    report = record(visit, "triton", *flags, f"--catalog={EXAMPLE}/operation.yaml", f"--source={EXAMPLE}")
    result = report["results"][0]
    if "No module named 'triton'" in result["message"]:
        raise Skipped("this Python has no Triton")
    yield from (describe("record", result), audit_of(result), *speedups(report))
    require(result, "recorded")
    require_right_outputs(result)
    visit.lint("triton", "--strict")


def pair(visit: Visit) -> Iterator[str]:
    folder = visit.recorded("triton")
    if not (folder / "comparison.json").exists():
        raise Skipped("no Comparison was recorded")
    flags = ("--rerun", f"--source={folder}", f"--out={visit.results / 'evidence'}")
    report = visit.kiverify("rerun-pair", folder, *flags)
    yield from (describe(result["name"][:24], result) for result in report["results"])
    yield from speedups(report)
    for result in (*report["comparisons"], *report["results"]):
        require(result, "reproduced")


def inline_cuda(visit: Visit) -> Iterator[str]:
    """One round of each is enough to show that the code builds, is right and can be timed."""
    report = solve_problem(visit, "inline_cuda", "--trials=100")
    result = report["results"][0]
    yield from (describe("one round", result), audit_of(result), *speedups(report))
    require(result, "inconclusive")
    require_right_outputs(result)
    if result["reason"] != "shortened-run":
        raise Failed(result["message"])


def kept_result(visit: Visit) -> Iterator[str]:
    protocol = f"--protocol={KIT}/fixtures/protocol-same-inputs.json"
    result = solve_problem(visit, "kept_result", protocol)["results"][0]
    yield audit_of(result)
    require(result, "inconclusive")
    if result["reason"] != "cached-output" or visit.recorded("kept_result").exists():
        raise Failed(f"{verdict_of(result)}, where cached-output was expected")
