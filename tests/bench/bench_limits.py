"""What it costs kilint to refuse each hostile input under 512 MiB, against checking ordinary runs."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from bench_scale import Generator
from measure import cpu_time, report_cpu_ratio

sys.path.append(str(Path(__file__).parents[1] / "robustness"))
import hostile

# The most that an input may cost, where that is over a fifth of the ordinary runs.
COSTLY = {
    "line.jsonl.zst": 1,
    "file.json.zst": 5,
    "keys.json": 8,
    "items.json": 20,
    "lines.jsonl.zst": 14,
    "tags.yaml": 45,
    "fields.json": 25,
    "repeats.json": 2.5,
    "shape.json": 2.5,
    "flat.json": 18,
}


def run(tools):
    capped = partial(cpu_time, preexec_fn=hostile.cap_memory)
    with tempfile.TemporaryDirectory() as directory:
        kilint = [tools / "kilint", "--jobs=2"]
        ordinary = [*kilint, Generator(tools, directory).catalog(10_000, 10)]
        for case in (*hostile.LIMITS, *hostile.FLOODS):
            refusal = [*kilint, case.write(Path(directory))]
            capped(refusal, statuses=[1])
            limit = COSTLY.get(case.name, 0.2)
            report_cpu_ratio(f"{case.what} / 10,000 runs", refusal, ordinary, 3, capped, at_most=limit)
