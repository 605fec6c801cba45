"""The memory that auditing an output of 1 GiB takes, in all of kiverify's processes together."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import report

# The input is small, so that the output is all that there is to hold.
PROBLEM = """import torch
class Model(torch.nn.Module):
    def forward(self, x):
        return x[:, None] * x[None, :]
def get_inputs(): return [torch.rand(1 << 14)]
def get_init_inputs(): return []
ModelNew = Model
"""


def resident_bytes(pid):
    """Of a process and all of its descendants."""
    total = 0
    with contextlib.suppress(OSError):
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for task in Path(f"/proc/{pid}/task").iterdir():
            total += sum(map(resident_bytes, (task / "children").read_text().split()))
    return total


def run(tools):
    python = os.environ.get("KITOOLS_PYTHON")
    if not python or not (tools / "kiverify").exists():
        print("skipped: it needs kiverify and KITOOLS_PYTHON")
        return
    with tempfile.TemporaryDirectory() as directory, tempfile.TemporaryFile() as output:
        Path(directory, "problem.py").write_text(PROBLEM)
        Path(directory, "mine.py").write_text(PROBLEM + "# A solution must be a file of its own.")
        command = [tools.resolve() / "kiverify", "--check", "--solution=mine.py", "--problem=problem.py"]
        command += ["--device=cpu", "--format=json", "--python", python]
        peak = 0
        with subprocess.Popen(command, cwd=directory, stdout=output) as process:
            while process.poll() is None:
                peak = max(peak, resident_bytes(process.pid))
                time.sleep(0.01)
        output.seek(0)
        result = json.load(output)["results"][0]
    if (result["audit"] or {}).get("status") != "passed":
        sys.exit(f"the audit did not pass: {result}")
    report("peak memory / an output of 1 GiB", peak / 2**30, "x", at_most=4)
