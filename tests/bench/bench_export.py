"""kilint on the registry's whole export."""

import os
import subprocess
from pathlib import Path

from measure import peak_mib, report, report_cpu_ratio, report_idle_ratio


def run(tools):
    if "KITOOLS_CORPUS" not in os.environ:
        print("skipped: KITOOLS_CORPUS is not set")
        return
    export = Path(os.environ["KITOOLS_CORPUS"]) / "catalog.jsonl.zst"
    one, two = ([tools / "kilint", export, f"--jobs={jobs}"] for jobs in (1, 2))
    floor = [tools / "floor", export]
    page = [tools / "kireport", export, "--format=html", "--jobs=2"]

    report_cpu_ratio("kilint on one thread / the floor", one, floor, at_most=4)
    report_idle_ratio("kilint on two threads / the floor", two, floor, at_most=2.3)
    report_idle_ratio("one thread / two threads", one, two, at_least=1.3)
    report_cpu_ratio("all rules / reading alone", two, [*two, "--select=syntax"], at_most=1.33)
    report_cpu_ratio("kireport's HTML / kilint", page, two, at_most=3)
    text = len(subprocess.check_output(["zstd", "-dc", export]))
    report("the size of that page / the export's text", len(subprocess.check_output(page)) / text, "x", 0.2)
    report("peak memory / the export's text", peak_mib(two) * 2**20 / text, "x", at_most=1.35)
