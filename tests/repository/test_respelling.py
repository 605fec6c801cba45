"""No other spelling, name or copy turns a failing change into a passing one."""

import random
import re

from sandbox import INTERVAL, Sandbox, faster, main, timed

OTHER_CODE = ('"1.0"', '"2.0"')
HOST = ("{name: new}", "{name: new, labels: {host: other}}")
FAULTS = {
    "impossible": timed("new", 1000),
    "too fast": (*timed("new", 300000), OTHER_CODE),
    "narrow interval": (*faster("new", 0), (INTERVAL, "[1597460, 1602540]")),
    "unstable": timed("new", 4000000),
    "other host": (*faster("new"), HOST),
    "no evidence": (*faster("new"), ("0.004, maximumRelativeError: 0.001", "1e9")),
    "wrong chip": (*faster("new"), ("[sm_90]", "[sm_100]")),
    "wrong dtype": (*faster("new"), ("dtypes: [bf16]", "dtypes: [fp16]")),
    "impossible std": (*faster("new"), ("confidence95", "# "), ("14400", "900000")),
}
SPELLINGS = {
    r"\bbf16\b": ["bfloat16"],
    r"\bfp16\b": ["float16", "half", "f16"],
    r"\bfp32\b": ["float32", "f32"],
    r"architecture: sm_90": ["architecture: sm_90a"],
    r"family: gemm": ["family: matmul"],
    r"statistic: std": ["statistic: stddev", "statistic: stdev"],
    r"unit: ns, value: 14400": [
        "unit: us, value: 14.4",
        "unit: ms, value: 0.0144",
        "unit: s, value: 1.44e-5",
    ],
    r"\{host:": ["{worker:", "{hostname:"],
    r"NVIDIA H100, (architecture: \w+), formFactor: PCIe": [
        r"NVIDIA H100 PCIe, \1",
        r"NVIDIA H100, \1, formFactor: pcie",
        r"nvidia h100-pcie, \1",
    ],
}
NAMES = ["sparse-matmul", "fp4-matmul", "moe-backward", "renamed"]


class Respelling(Sandbox):
    def disguise(self, text, chance):
        for pattern, others in SPELLINGS.items():
            if chance.random() < 0.3:
                # Each place by itself, so that spellings also meet each other.
                text = re.sub(pattern, lambda m, o=others: m.expand(chance.choice([m[0], *o, *o])), text)
        for old in ("matmul", "events", "h100", "tiled"):
            if chance.random() < 0.4:
                text = re.sub(rf'(name: ?){old}(?=["}}])', rf"\1{chance.choice(NAMES)}", text)
        return text

    def test_a_failing_change_keeps_failing(self):
        self.write("records/m.yaml", self.sealed(("tiled-run}", "tiled-run, labels: {host: first}}")))
        self.commit()
        chance = random.Random(1)
        for fault, edits in FAULTS.items():
            self.write("records/n.yaml", self.sealed(*edits))
            had_errors = self.lint("--base", "main", "--strict", status=1)["summary"]["errors"] > 0
            for _ in range(15):
                text = self.sealed(*edits, then=lambda draft: self.disguise(draft, chance))
                self.write("records/n.yaml", text)
                renamed = re.sub(r"\{name: [\w-]+\}", f"{{name: {chance.choice(NAMES)}}}", text)
                copy = self.write(f"records/{chance.choice('az')}.yaml", chance.choice([text, renamed]))
                if chance.random() < 0.5:
                    copy.unlink()
                with self.subTest(fault=fault, text=text):
                    strict = [] if had_errors else ["--strict"]
                    report = self.lint("--base", "main", *strict, status=1)
                    self.assertEqual(report["summary"]["rejected"], 0, report["findings"])
                copy.unlink(missing_ok=True)


main()
