"""The self-test, and the steps that record code from manifests of its own."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable, Iterator

from visit import KIT, Failed, OutOfTime, Report, Skipped, Visit
from wording import audit_of, describe, micro, overrun_of, require, require_right_outputs


def self_test(visit: Visit) -> Iterator[str]:
    report = visit.kiverify("selftest", "--selftest")
    visit.device = report["device"]
    if report["reason"] == "no-gpu":
        visit.has_gpu = False
        raise Skipped(report["message"])
    for check in report["checks"]:
        state = "passed" if check["passed"] else "FAILED"
        yield f"{check['name']}: {state}, {micro(check['measuredNs'])}; {overrun_of(check)}"
    if report["reason"] == "budget":
        raise OutOfTime(report["message"])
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
    if result["reason"] == "conditions-differ":
        raise Skipped(f"it ran, but {result['message']}")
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
