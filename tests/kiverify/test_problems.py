"""Real KernelBench problems, each as its own solution, which the audit must never fail. It takes minutes."""

import os
from collections import Counter
from pathlib import Path

from real_torch import RealTorch, main

# Among them are dropout (2/66, 2/83), batch norm (1/33, 2/11, 3/8), integer and boolean inputs (1/93, 1/95),
# integer outputs (1/51), and work in place (3/8, 3/17).
PROBLEMS = {
    1: (1, 12, 19, 23, 33, 40, 42, 51, 89, 93, 95, 97),
    2: (1, 9, 11, 12, 23, 33, 41, 66, 73, 80, 83, 97),
    3: (1, 4, 8, 13, 14, 17, 21, 33, 35, 36, 40, 43, 44, 46),
}
# A problem keeps its sizes in global variables, which its functions read when they are called.
SHRINK = """
def _shrunk(name, value):
    if type(value) in (tuple, list):
        return type(value)(_shrunk(name, item) for item in value)
    return min(value, 4 if "batch" in name else 32) if type(value) is int else value
globals().update({name: _shrunk(name, value) for name, value in globals().items() if name[0] != "_"})
"""
# No problem returns several tensors, but this one computes them.
SEVERAL_OUTPUTS = ("return state[0]", "return out, state")


class Problems(RealTorch):
    def test_none_fails_as_its_own_solution(self):
        checkout = Path(os.environ["KITOOLS_KERNELBENCH"]) / "KernelBench"
        paths = [
            next(checkout.glob(f"level{level}/{one}_*")) for level in PROBLEMS for one in PROBLEMS[level]
        ]
        texts = {f"{path.parent.name}/{path.name}": path.read_text() for path in paths}
        self.assertIn(SEVERAL_OUTPUTS[0], texts["level3/36_LSTMHn.py"])
        texts["several outputs"] = texts["level3/36_LSTMHn.py"].replace(*SEVERAL_OUTPUTS)
        counts = Counter()
        for name, text in texts.items():
            with self.subTest(name):
                result = self.solve(3, f"{text}{SHRINK}ModelNew = Model", text + SHRINK, "--trials=1")
                audit = result["audit"]
                print(name, audit["status"], audit["message"], flush=True)
                counts[audit["status"], audit["reason"]] += 1
                self.expect(result, "inconclusive", "cpu-rehearsal")
        print(counts)
        self.assertLessEqual(set(counts), {("passed", None), ("unavailable", "random-reference")})
        self.assertGreaterEqual(counts["passed", None], 30)


if __name__ == "__main__":
    main("KITOOLS_KERNELBENCH", "KITOOLS_SLOW_TESTS")
