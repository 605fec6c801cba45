"""What a rehearsal of a tiny solution costs, against a plain script that checks it with `allclose`."""

import os
import tempfile
from pathlib import Path

from measure import report, report_ratio, wall_time

PROBLEM = """import torch
class Model(torch.nn.Module):
    def forward(self, x): return torch.softmax(x, 1)
def get_inputs(): return [torch.rand(64, 256)]
def get_init_inputs(): return []
"""
SOLUTION = """import torch
class ModelNew(torch.nn.Module):
    def forward(self, x): return (x - x.logsumexp(1, True)).exp()
"""
PLAIN = """import torch, mine, problem
for _ in range(5):
    (x,) = problem.get_inputs()
    assert torch.allclose(mine.ModelNew()(x), problem.Model()(x), atol=1e-4, rtol=1e-4)
"""


def run(tools):
    python = os.environ.get("KITOOLS_PYTHON")
    if not python or not (tools / "kiverify").exists():
        print("skipped: it needs kiverify and KITOOLS_PYTHON")
        return
    with tempfile.TemporaryDirectory() as directory:
        folder = Path(directory)
        counter = f'#!/bin/sh\necho >>"{folder}/starts"\nexec "{python}" "$@"\n'
        for name, text in {
            "problem.py": PROBLEM,
            "mine.py": SOLUTION,
            "plain.py": PLAIN,
            "python": counter,
        }.items():
            (folder / name).write_text(text)
        (folder / "python").chmod(0o755)
        given = [f"--solution={folder}/mine.py", f"--problem={folder}/problem.py", "--device=cpu"]
        rehearsal = [tools / "kiverify", "--record", *given, f"--out={folder}/made", "--python"]
        wall_time([*rehearsal, folder / "python"])
        report("Pythons that a rehearsal starts", len((folder / "starts").read_text()), "", at_most=1)
        # Half of what it cost with a new Python for each round, which was 3.4 times the script or more.
        report_ratio(
            "a rehearsal / a plain script",
            [*rehearsal, python],
            [python, folder / "plain.py"],
            5,
            at_most=1.7,
        )
        if earlier := os.environ.get("KITOOLS_EARLIER_KIVERIFY"):
            pair = [*rehearsal, python], [earlier, *rehearsal[1:], python]
            report_ratio("a rehearsal / the same by an earlier build", *pair, 5, at_most=0.5)
