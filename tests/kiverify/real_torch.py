"""Runs kiverify on the CPU, with the real PyTorch of KITOOLS_PYTHON."""

import json
import os
import unittest

from harness import KiverifyTest, module, skip_all, solution


def real_module(forward, inputs="torch.rand(4, 8)"):
    return module(forward, inputs, base="torch.nn.Module")


def real_solution(forward):
    return solution(forward, base="torch.nn.Module")


class RealTorch(KiverifyTest):
    python = os.environ.get("KITOOLS_PYTHON")
    CHECK = ("--check", "--solution=mine.py", "--problem=problem.py")

    def setUp(self):
        super().setUp()
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            del self.environment[name]
        # Tests run side by side, and an idle thread of OpenMP's would spin on the other's core.
        self.environment["OMP_NUM_THREADS"] = "1"
        # Inductor cannot cope with the quote in the tests' directory.
        self.environment["TMPDIR"] = str(self.temporary_directory("torch"))

    def rehearse_recording(self, status, *arguments):
        """The solution's result. No rehearsal writes anything."""
        flags = ("--out=made", "--device=cpu", "--format=json", "--python", self.python)
        self.report = json.loads(self.call(status, "--record", *flags, *arguments))
        self.assertFalse((self.home / "made").exists())
        return self.report["results"][0]

    def pose(self, code, problem):
        (self.home / "mine.py").write_text(code)
        (self.home / "problem.py").write_text(problem)

    def check(self, status, code, problem, *arguments):
        self.pose(code, problem)
        out = self.call(status, *self.CHECK, "--format=json", "--python", self.python, *arguments)
        return json.loads(out)["results"][0]

    def solve(self, status, code, problem, *arguments):
        self.pose(code, problem)
        return self.rehearse_recording(status, "--solution=mine.py", "--problem=problem.py", *arguments)


def main(*needed):
    if missing := [name for name in ("KITOOLS_PYTHON", *needed) if not os.environ.get(name)]:
        skip_all(f"{', '.join(missing)} not set; see docs/development.md")
    unittest.main()
