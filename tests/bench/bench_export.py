"""kilint on the registry's whole export."""

import json
import os
import subprocess
from pathlib import Path

from measure import peak_mib, report, report_ratio


def run(tools):
    if "KITOOLS_CORPUS" not in os.environ:
        print("skipped: KITOOLS_CORPUS is not set")
        return
    export = Path(os.environ["KITOOLS_CORPUS"]) / "catalog.jsonl.zst"
    kilint = [tools / "kilint", export]
    first_rule = json.loads(subprocess.check_output([kilint[0], "--list-rules", "--format=json"]))[0]["rule"]

    report_ratio(
        "kilint / only decompressing, parsing and hashing", kilint, [tools / "floor", export], at_most=1.5
    )
    report_ratio(
        "the same, with kilint on one thread", [*kilint, "--jobs=1"], [tools / "floor", export], at_most=5
    )
    report_ratio("all rules / reading alone", kilint, [*kilint, f"--select={first_rule}"], at_most=1.33)
    report_ratio("one thread / two threads", [*kilint, "--jobs=1"], [*kilint, "--jobs=2"], at_least=1.6)
    page = [tools / "kireport", export, "--format=html"]
    report_ratio("kireport's HTML / kilint", page, kilint, at_most=3)
    report("the size of that page", len(subprocess.check_output(page)) / 1e6, "MB", at_most=10)
    report("peak memory", peak_mib(kilint), "MiB", at_most=64)
