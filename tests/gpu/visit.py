"""One call of the kit: its clock, its folder of results, and the commands that it starts."""

from __future__ import annotations

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KIT = Path(__file__).resolve().parent
# What kiverify may need after its budget, for the closing calibration and its report.
GRACE_SECONDS = 8

Report = dict[str, Any]


class Skipped(Exception):
    """This machine lacks something that a step needs."""


class Failed(Exception):
    """A step did not get the result that it must."""


class OutOfTime(Exception):
    """The step's time ended before it had a result."""


@dataclass
class Visit:
    results: Path
    python: str
    # On the monotonic clock, for the whole call and for the current step.
    deadline: float
    step_deadline: float = 0
    has_gpu: bool = True
    device: Report | None = None
    commands: int = 0

    def seconds_left(self) -> float:
        return min(self.deadline, self.step_deadline) - time.monotonic()

    def call(self, label: str, *command: str | Path, seconds: float | None = None) -> tuple[int, str]:
        """Runs a command to its status and output, which are kept even if it has to be killed."""
        if self.seconds_left() < 1:
            raise OutOfTime(f"no time was left for {label}")
        self.commands += 1
        stem = self.results / "logs" / f"{self.commands:02}-{label}"
        stem.parent.mkdir(exist_ok=True)
        with (
            open(f"{stem}.out", "w+", encoding="utf-8", errors="replace") as out,
            open(f"{stem}.err", "w") as err,
        ):
            print("$", *command, file=err, flush=True)
            limit = (seconds or self.seconds_left()) + GRACE_SECONDS
            try:
                status = subprocess.run(
                    command, stdin=subprocess.DEVNULL, stdout=out, stderr=err, timeout=limit
                )
            except subprocess.TimeoutExpired:
                raise OutOfTime(f"{label} was killed after {limit:.0f} s") from None
            out.seek(0)
            return status.returncode, out.read()

    def last_error(self) -> str:
        """The last line that the last command wrote on standard error."""
        (log,) = (self.results / "logs").glob(f"{self.commands:02}-*.err")
        return log.read_text(errors="replace").splitlines()[-1]

    def kiverify(self, label: str, *arguments: str | Path, seconds: float | None = None) -> Report:
        budget = min(seconds or self.seconds_left(), self.seconds_left())
        flags = ["--python", self.python, f"--budget={max(budget, 1):.1f}", "--format=json"]
        status, out = self.call(label, KIT / "bin" / "kiverify", *arguments, *flags, seconds=budget)
        if not out:
            raise Failed(f"kiverify ended with status {status}: {self.last_error()}")
        return json.loads(out)

    def record(self, name: str) -> Report:
        folder = KIT / "fixtures" / name
        flags = [
            f"--{part}={folder / part}.yaml" for part in ("project", "workload", "implementation", "protocol")
        ]
        flags += [f"--catalog={folder}", f"--source={folder}", f"--out={self.recorded(name)}"]
        return self.kiverify(f"record-{name}", "--record", *flags)["results"][0]

    def lint(self, name: str, *flags: str) -> None:
        if self.call(f"lint-{name}", KIT / "bin" / "kilint", self.recorded(name), *flags)[0] != 0:
            raise Failed("kilint does not pass the record")

    def recorded(self, name: str) -> Path:
        return self.results / "records" / name

    def rerun(
        self, label: str, records: Path, source: Path, *flags: str, seconds: float | None = None
    ) -> Report:
        flags += ("--rerun", f"--source={source}", f"--out={self.results / 'evidence'}")
        return self.kiverify(f"rerun-{label}", records, *flags, seconds=seconds)["results"][0]
