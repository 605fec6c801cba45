"""How long kilint takes to refuse each hostile input, under a cap of 512 MiB."""

import statistics
import sys
import tempfile
from pathlib import Path

from measure import report, wall_time

sys.path.append(str(Path(__file__).parents[1] / "robustness"))
import hostile


def run(tools):
    with tempfile.TemporaryDirectory() as directory:
        for cases, seconds in ((hostile.LIMITS, 1), (hostile.FLOODS, 5)):
            for case in cases:
                command = [tools / "kilint", "--jobs=2", case.write(Path(directory))]
                times = [wall_time(command, statuses=[1], preexec_fn=hostile.cap_memory) for _ in range(5)]
                report(case.what, statistics.median(times), "s", at_most=seconds)
