"""The steps that try the sandbox, the checks on timed calls, and the audit's two harder cases."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from solution_steps import EXAMPLE, SOLUTIONS, record
from visit import KIT, Failed, Report, Skipped, Visit
from wording import audit_of, micro, require, require_right_outputs

TRITON_CHECK = (
    "--check",
    f"--solution={EXAMPLE}/rmsnorm_triton.py",
    f"--workload={EXAMPLE}/workload.yaml",
    f"--catalog={EXAMPLE}/operation.yaml",
    f"--source={EXAMPLE}",
)


def denied(visit: Visit) -> Iterator[str]:
    command = (KIT / "bin" / "kiverify", *TRITON_CHECK, "--python", visit.python)
    lines = visit.call("denials", sys.executable, KIT / "denials.py", *command)[1].splitlines()
    yield f"{len(lines)} calls were denied; logs/{visit.commands:02}-denials.out has them all. The last are:"
    yield from lines[-4:]


def sandbox(visit: Visit) -> Iterator[str]:
    """One check of a Triton kernel starts CUDA in both workers, PyTorch, and Triton's compiler."""
    result = visit.kiverify("sandbox", *TRITON_CHECK)["results"][0]
    if "No module named 'triton'" in result["message"]:
        raise Skipped("this Python has no Triton")
    yield from (f"isolation: {result['isolation']}", *result["notes"])
    if result["reason"] not in ("budget", "no-runtime") and (
        result["isolation"] != "sandbox" or result["verdict"] != "passed"
    ):
        yield from denied(visit)
    require(result, "passed")
    if result["isolation"] != "sandbox" or not result["device"]:
        raise Failed("the check did not run on the GPU inside the sandbox")


def own_problem(name: str) -> tuple[str, ...]:
    return f"--solution={SOLUTIONS / name}.py", f"--problem={SOLUTIONS / name}_problem.py"


def checked_samples(visit: Visit) -> Iterator[str]:
    """The solution does what its reference does, and only the solution's calls are checked."""
    report = record(visit, "checked", *own_problem("same_product"))
    require(report["results"][0], "recorded")
    checked, unchecked = (result["measuredNs"] for result in report["results"])
    yield f"checked {micro(checked)}, unchecked {micro(unchecked)}"
    if abs(checked / unchecked - 1) > 0.02:
        raise Failed("they are over 2% apart")


def check(visit: Visit, name: str, *flags: str) -> Report:
    return visit.kiverify(name, "--check", *own_problem(name), *flags)["results"][0]


def second_test(visit: Visit) -> Iterator[str]:
    result = check(visit, "fused_bf16", "--precision=bf16")
    yield audit_of(result)
    require(result, "passed")
    require_right_outputs(result)
    if "second test" not in result["message"]:
        raise Skipped("it passed, but the first test was enough")


def tf32(visit: Visit) -> Iterator[str]:
    result = check(visit, "tf32_product")
    yield audit_of(result)
    require(result, "not-reproduced")
    if "on a wide draw" not in result["message"]:
        raise Failed("it was not a wide draw that caught it")
