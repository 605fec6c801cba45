"""The kit's steps. Each yields its lines of the summary, and raises Failed or Skipped unless it passes."""

from __future__ import annotations

import json
import shutil
import statistics
import time
from collections.abc import Callable, Iterator

from solution_steps import inline_cuda, kept_result, pair, triton_kernel
from visit import KIT, Failed, Report, Skipped, Visit
from wording import audit_of, describe, micro, overrun_of, require, require_right_outputs, verdict_of

SKIPPED = 77
# The steps before the last must leave it this share of the visit.
RECORDS_SHARE = 0.25
MOST_LISTED_RECORDS = 14


def self_test(visit: Visit) -> Iterator[str]:
    report = visit.kiverify("selftest", "--selftest")
    visit.device = report["device"]
    if report["reason"] == "no-gpu":
        visit.has_gpu = False
        raise Skipped(report["message"])
    for check in report["checks"]:
        state = "passed" if check["passed"] else "FAILED"
        yield f"{check['name']}: {state}, {micro(check['measuredNs'])}; {overrun_of(check)}"
    if not report["passed"]:
        failures = [check["message"] for check in report["checks"] if not check["passed"]]
        raise Failed(report["message"] or "; ".join(failures))


def recording_of(*names: str) -> Callable[[Visit], Iterator[str]]:
    def step(visit: Visit) -> Iterator[str]:
        results = []
        for name in names:
            results.append(visit.record(name))
            yield describe(name, results[-1])
        for result in results:
            require(result, "recorded")

    return step


def wgmma(visit: Visit) -> Iterator[str]:
    if visit.device and visit.device["architecture"] != "sm_90":
        raise Skipped(f"wgmma needs sm_90, and this card is {visit.device['architecture']}")
    yield from recording_of("wgmma")(visit)


def lint_and_rerun(visit: Visit, name: str) -> Report:
    visit.lint(name)
    return visit.rerun(name, visit.recorded(name), KIT / "fixtures" / name)


def record_and_rerun(visit: Visit) -> Iterator[str]:
    yield from recording_of("rmsnorm")(visit)
    result = lint_and_rerun(visit, "rmsnorm")
    yield describe("rerun", result)
    yield audit_of(result)
    require(result, "reproduced")
    require_right_outputs(result)


def tampered_copy(visit: Visit) -> Iterator[str]:
    """A forgery that no lint rule can see: the mean is 20% lower, and all other figures are gone."""
    original = visit.recorded("rmsnorm") / "submission.json"
    if not original.exists():
        raise Skipped("nothing was recorded")
    submission = json.loads(original.read_text(encoding="utf-8"))
    run = submission["runs"][0]["run"]["spec"]
    run["timing"]["latencyNs"] = {"mean": round(run["timing"]["latencyNs"]["mean"] * 0.8)}
    del run["timing"]["rawSamples"], run["measurements"]
    tampered = shutil.copytree(original.parent, visit.recorded("tampered"))
    (tampered / original.name).write_text(json.dumps(submission))
    result = visit.rerun("tampered", tampered, KIT / "fixtures" / "rmsnorm")
    yield describe("20% too fast", result)
    require(result, "not-reproduced")


def registry_protocol(visit: Visit) -> Iterator[str]:
    result = visit.record("fixed-clock")
    yield describe("record", result)
    if result["verdict"] == "recorded":
        result = lint_and_rerun(visit, "fixed-clock")
        yield describe("rerun", result)
    if result["reason"] == "conditions-differ":
        raise Skipped(f"it ran, but {result['message']}")
    require(result, "reproduced")


def timers(visit: Visit) -> Iterator[str]:
    samples = visit.results / "timers.json"
    status, out = visit.call("timers", visit.python, "-B", KIT / "compare_timers.py", samples)
    if status == SKIPPED:
        raise Skipped(out.strip())
    yield from out.splitlines()
    if status != 0:
        raise Failed("the timers differ by over 1% and 1 µs" if "MISSED" in out else "see the log of timers")


def tally(results: list[Report]) -> Iterator[str]:
    for level in sorted({result["level"] for result in results}) + ["all"]:
        group = [result for result in results if level in ("all", result["level"])]
        reproduced = sum(result["verdict"] == "reproduced" for result in group)
        # A miss takes more rounds than a match, so a share of the finished ones alone would flatter.
        unfinished = sum(result["reason"] == "budget" for result in group)
        if group:
            yield (
                f"steady, {level}: {reproduced} of {len(group)} reproduced ({reproduced / len(group):.0%}), "
                f"{statistics.mean(result['seconds'] for result in group):.0f} GPU seconds a verdict"
                + (f"; {unfinished} ran out of time" if unfinished else "")
            )


def kernelbench_records(visit: Visit) -> Iterator[str]:
    folder = KIT / "kernelbench"
    if not folder.exists():
        raise Skipped("the kit was packed without --kernelbench and --catalog")
    results: list[Report] = []
    for entry in json.loads((folder / "order.json").read_text(encoding="utf-8")):
        if results and visit.seconds_left() < 1 + statistics.median(result["seconds"] for result in results):
            break
        start = time.monotonic()
        records, modules = folder / "records.jsonl", folder / "modules"
        try:
            result = visit.rerun(entry["run"][7:19], records, modules, f"--run={entry['run']}", seconds=90)
        except Failed as failure:
            result = {
                "verdict": "failed",
                "reason": None,
                "message": str(failure),
                "log": None,
                "measuredNs": None,
            }
        if result["reason"] == "hardware-mismatch":
            raise Skipped(result["message"])
        results.append({**entry, **result, "seconds": round(time.monotonic() - start, 1)})
        (visit.results / "kernelbench.json").write_text(json.dumps(results, indent=2))
        if len(results) <= MOST_LISTED_RECORDS:
            ratio = (
                f"{result['measuredNs'] / result['reportedNs']:.3f}× the record, "
                if result["measuredNs"]
                else ""
            )
            name = f"{entry['level']}/{entry['problem'].partition('_')[0]} {entry['mode']}"
            yield f"{name} ({entry['role']}): {verdict_of(result)}, {ratio}{results[-1]['seconds']:.0f} s"
    if len(results) > MOST_LISTED_RECORDS:
        yield f"and {len(results) - MOST_LISTED_RECORDS} more in kernelbench.json"
    yield from tally([result for result in results if result["role"] != "noisy"])
    judged = [result for result in results if result["role"] == "judged"]
    if not judged:
        raise Skipped("the kit lacks problem 2 of level 1, which decides this step")
    require(judged[0], "reproduced")


# Each has a limit in seconds, so that one that hangs leaves time for the others. The last takes what is left.
STEPS: tuple[tuple[str, Callable[[Visit], Iterator[str]], float], ...] = (
    ("self-test", self_test, 50),
    ("cuDNN RNN", recording_of("short-gru", "long-lstm"), 60),
    ("record and rerun", record_and_rerun, 70),
    ("tampered copy", tampered_copy, 80),
    ("Triton kernel", triton_kernel, 120),
    ("pair", pair, 120),
    ("load_inline", inline_cuda, 120),
    ("kept result", kept_result, 50),
    ("wgmma and TMA", wgmma, 40),
    ("cuBLAS", recording_of("cublas"), 40),
    ("the registry's protocol", registry_protocol, 60),
    ("timer against torch.cuda.Event", timers, 60),
    ("KernelBench records", kernelbench_records, float("inf")),
)
