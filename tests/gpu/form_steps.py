"""One task of each form that authors have, recorded and linted."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from solution_steps import record, speedups
from visit import KIT, Visit
from wording import audit_of, describe, require, require_right_outputs

FORMS = KIT / "fixtures" / "forms"
DEFINITION = {"problem": "definition/definition.json", "workload": "definition/workload.jsonl"}


def recording(name: str, **files: str) -> Callable[[Visit], Iterator[str]]:
    def take(visit: Visit) -> Iterator[str]:
        report = record(visit, name, *(f"--{flag}={FORMS / file}" for flag, file in files.items()))
        audited = [result for result in report["results"] if result["audit"]]
        for result in audited:
            yield from (describe("record", result), audit_of(result))
        yield from speedups(report)
        for result in report["results"]:
            require(result, "recorded")
        for result in audited:
            require_right_outputs(result)
        visit.lint(name, "--strict")

    return take


bundle = recording("bundle", problem="bundle/problem.py", solution="bundle/mine.py")
definition = recording("definition", **DEFINITION, solution="definition/solution_cuda.json")
task = recording("task", problem="task/task.yml", solution="task/submission.py")
