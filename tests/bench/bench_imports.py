"""Imports and audits of generated Liger and FlashInfer data, at two sizes."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from measure import report_cpu_ratio

FIXTURES = Path(__file__).parents[2] / "fixtures"
# For each source: its flags, whether its file has a header, and how to make the row of a number.
SOURCES = {
    "liger": (
        [],
        True,
        lambda row, n: row.replace(",1024,", f",{1024 + n // 8},").replace(":05,", f":0{n % 8},"),
    ),
    "flashinfer": (
        ["--commit", "a" * 40],
        False,
        lambda row, n: (
            row.replace("case-16", f"{n // 8}")
            .replace(": 16", f": {n // 8 + 1}")
            .replace("00.678", f"{n // 1000:02}.{n % 1000:03}")
        ),
    ),
}


def make(top, name, count):
    _, has_header, vary = SOURCES[name]
    folder = Path(shutil.copytree(FIXTURES / name, top / f"{name}{count}"))
    (file,) = [*folder.rglob("*.csv"), *folder.rglob("*.jsonl")]
    lines = file.read_text().splitlines(keepends=True)
    file.write_text("".join([*lines[:has_header], *(vary(lines[has_header], n) for n in range(count))]))
    return folder


def run(tools):
    with tempfile.TemporaryDirectory() as directory:
        top = Path(directory)
        for name, (flags, _, _) in SOURCES.items():
            small, large = (make(top, name, count) for count in (2_000, 20_000))
            few, many = (
                [tools / "kiimport", name, one, *flags, "--force", "--out", f"{one}.jsonl"]
                for one in (small, large)
            )
            assert b"Wrote 20,000 runs" in subprocess.check_output(many)
            report_cpu_ratio(f"{name}: import, 20,000 rows / 2,000", many, few, rounds=3, at_most=15)
            little, audit = ([tools / "kilint", f"{one}.jsonl", "--source", one] for one in (small, large))
            report_cpu_ratio(f"{name}: audit, 20,000 rows / 2,000", audit, little, rounds=3, at_most=15)
            report_cpu_ratio(f"{name}: audit / import", audit, many, rounds=3, at_most=2.5)
