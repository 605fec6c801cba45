"""How often the audit is wrong about variants of KernelBench's levels 1 and 2. It takes up to an hour."""

import os
import random
from collections import Counter
from pathlib import Path

from real_torch import main
from variants import VariantsTest, smaller

PROBLEMS_IN_A_COMMAND = 5


class KernelBench(VariantsTest):
    def test_honest_variants_rarely_fail_and_wrong_ones_rarely_pass(self):
        checkout = Path(os.environ["KITOOLS_KERNELBENCH"]) / "KernelBench"
        candidates = {
            f"{path.parent.name}-{path.name.partition('_')[0]}": smaller(path.read_text())
            for path in sorted(checkout.glob("level[12]/*.py"))
        }
        problems = list(self.runnable(candidates).items())
        self.assertGreater(len(problems), 0.8 * len(candidates))
        # The counts so far are then those of a fair sample.
        random.Random(0).shuffle(problems)
        counts = Counter()
        for start in range(0, len(problems), PROBLEMS_IN_A_COMMAND):
            counts += self.audit_variants(dict(problems[start : start + PROBLEMS_IN_A_COMMAND]), seed=start)
            done = min(start + PROBLEMS_IN_A_COMMAND, len(problems))
            print(f"{done} of {len(problems)} problems:", sorted(counts.items()), flush=True)
        for kind, status, share in (("honest", "failed", 0.005), ("wrong", "passed", 0.02)):
            judged = sum(counts[kind, one] for one in ("passed", "failed", "unavailable"))
            self.assertLess(counts[kind, status], share * judged)
            self.assertLess(counts[kind, "did not run"], 0.05 * judged)


if __name__ == "__main__":
    main("KITOOLS_KERNELBENCH", "KITOOLS_SLOW_TESTS")
