"""What a check and a rehearsal cost against a plain script, and what their guards cost."""

import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import report, report_ratio, wall_time

ROOT = Path(__file__).resolve().parents[2]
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
# About a millisecond of one core.
PRODUCT = PROBLEM.replace("torch.softmax(x, 1)", "x @ x").replace("64, 256", "320, 320")
PRODUCT += "torch.set_num_threads(1)\nModelNew = Model\n"


def checked_over_unchecked(command, folder):
    """The solution is a copy of its reference, and only the solution's calls are checked."""
    protocol = (ROOT / "data/protocol.json").read_text().replace('"mean"', '"median"')
    for name, text in {
        "product.py": PRODUCT,
        "copy_of_it.py": PRODUCT + "#",
        "median.json": protocol,
    }.items():
        (folder / name).write_text(text)
    flags = ["--problem=product.py", "--solution=copy_of_it.py", "--protocol=median.json", "--format=json"]
    ratios = []
    for _ in range(15):
        out = subprocess.run([*command, *flags], cwd=folder, capture_output=True, check=False).stdout
        checked, unchecked = (result["measuredNs"] for result in json.loads(out)["results"])
        ratios.append(checked / unchecked)
    return statistics.median(ratios)


def run(tools):
    python = os.environ.get("KITOOLS_PYTHON")
    if not python or not (tools / "kiverify").exists():
        print("skipped: it needs kiverify and KITOOLS_PYTHON")
        return
    with tempfile.TemporaryDirectory() as directory:
        folder = Path(directory)
        counter = f'#!/bin/sh\necho >>"{folder}/starts"\nexec "{python}" "$@"\n'
        files = {"problem.py": PROBLEM, "mine.py": SOLUTION, "plain.py": PLAIN, "python": counter}
        for name, text in files.items():
            (folder / name).write_text(text)
        (folder / "python").chmod(0o755)
        plain, kiverify = [python, folder / "plain.py"], [tools.resolve() / "kiverify", "--device=cpu"]
        check, record = ([*kiverify, *mode] for mode in (["--check"], ["--record", f"--out={folder}/made"]))
        given = [f"--solution={folder}/mine.py", f"--problem={folder}/problem.py", "--python"]
        wall_time([*record, *given, folder / "python"])
        report("Pythons that a rehearsal starts", len((folder / "starts").read_text()), "", at_most=1)
        report_ratio("--check / a plain script", [*check, *given, python], plain, 7, at_most=1.5)
        rehearsal = [*record, *given, python]
        # Half of what it would cost with a new Python for each round, which is 3.4 times the script or more.
        report_ratio("a rehearsal / a plain script", rehearsal, plain, 7, at_most=1.7)
        report_ratio(
            "a rehearsal / one with no sandbox", rehearsal, [*rehearsal, "--no-sandbox"], at_most=1.05
        )
        ratio = checked_over_unchecked([*record, "--python", python], folder)
        report("a checked median sample, off an unchecked one", abs(ratio - 1) * 100, "%", at_most=2)
        example = [f"--solution={ROOT}/fixtures/solution/fused_rmsnorm.py", "--python", python]
        example.append(f"--problem={ROOT}/fixtures/solution/problem.py")
        # The script takes about two seconds, and the example is to take under thirty.
        report_ratio(
            "the manual's example rehearsed / a plain script", [*record, *example], plain, 1, at_most=17
        )
