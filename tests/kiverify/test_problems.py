"""How often the audit is wrong about variants of KernelBench's levels 1 and 2. It takes half an hour."""

import os
from collections import Counter
from pathlib import Path

from real_torch import main
from variants import VariantsTest, smaller

PROBLEMS_IN_A_COMMAND = 10


class KernelBench(VariantsTest):
    def test_honest_variants_rarely_fail_and_wrong_ones_rarely_pass(self):
        checkout = Path(os.environ["KITOOLS_KERNELBENCH"]) / "KernelBench"
        candidates = {
            f"{path.parent.name}-{path.name.partition('_')[0]}": smaller(path.read_text())
            for path in sorted(checkout.glob("level[12]/*.py"))
        }
        problems = list(self.runnable(candidates).items())
        self.assertGreater(len(problems), 0.8 * len(candidates))
        counts = Counter()
        for start in range(0, len(problems), PROBLEMS_IN_A_COMMAND):
            counts += self.audit_variants(dict(problems[start : start + PROBLEMS_IN_A_COMMAND]), seed=start)
        print(f"{len(problems)} of {len(candidates)} problems:", sorted(counts.items()))
        for kind, status, share in (("honest", "failed", 0.005), ("wrong", "passed", 0.02)):
            judged = sum(counts[kind, one] for one in ("passed", "failed", "unavailable"))
            self.assertLess(counts[kind, status], share * judged)
            self.assertLess(counts[kind, "did not run"], 0.05 * judged)


if __name__ == "__main__":
    main("KITOOLS_KERNELBENCH", "KITOOLS_SLOW_TESTS")
