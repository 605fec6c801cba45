"""kilint --source on all of KernelBench's runs."""

import os
import subprocess
import tempfile
from pathlib import Path

from measure import report_cpu_ratio


def run(tools):
    checkout = os.environ.get("KITOOLS_KERNELBENCH")
    if not checkout:
        print("skipped: KITOOLS_KERNELBENCH is not set")
        return
    with tempfile.TemporaryDirectory() as directory:
        runs = Path(directory) / "runs.jsonl"
        kiimport = [tools / "kiimport", "kernelbench", checkout, "--force", "--out", runs]
        subprocess.run(kiimport, stdout=subprocess.DEVNULL, check=True)
        log_and_import = ["sh", "-c", 'git -C "$0" log --name-only && exec "$@"', checkout, *kiimport]
        kilint = [tools / "kilint", runs, "--source", checkout]
        report_cpu_ratio(
            "kilint --source / git log --name-only and kiimport", kilint, log_and_import, at_most=2
        )
