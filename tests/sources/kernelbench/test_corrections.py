"""The precision and the count of a timing, and the commit at which it was taken."""

import json

from importing import DATE, Importing
from sandbox import main

MODULE = """import torch
def get_inputs():
    return [torch.rand({size}, 8), torch.randint(0, 2, (4,))]
def get_init_inputs():
    return []
"""
NAMES = ("1_A.py", "2_B.py", "3_C.py")
FILE = "results/timing/{}/baseline_time_torch.json"


class KernelBench(Importing):
    def setUp(self):
        super().setUp()
        for size, name in enumerate(NAMES, 1):
            self.write(f"KernelBench/level1/{name}", MODULE.format(size=size))
        entry = {"std": 0.9, "min": 0.5, "max": 9, "num_trials": 100, "hardware": "NVIDIA L40S"}
        self.timings = {"level1": {name: entry | {"mean": mean} for mean, name in enumerate(NAMES, 1)}}
        self.save()

    def save(self, host="lab", **layout):
        self.write(FILE.format(host), json.dumps(self.timings, **layout))
        self.commit()

    def dtypes(self, *flags):
        self.imported("kernelbench", ".", "--problem=1_A", *flags)
        return [
            [one["dtype"] for one in case["spec"]["tensors"].values()]
            for case in self.submission["workloads"]
        ]

    def stale(self):
        self.imported("kernelbench", ".", DATE)
        findings = self.lint("out.json", "--source=.", "--select=stale-source,source-mismatch")["findings"]
        (self.top / "out.json").unlink()
        return [finding["name"][-1] for finding in findings]

    def test_the_precision_is_stated_asked_for_or_assumed_aloud(self):
        self.assertEqual(self.dtypes(), [["fp32", "int64"]])
        self.assertIn("fp32 is assumed", self.said)
        self.write("scripts/generate_baseline_time.py", 'record(\n    precision="bf16",\n)\n')
        self.refused(2, "passes bf16; say what was timed with --precision", "kernelbench", ".")
        self.assertEqual(self.dtypes("--precision=bf16"), [["bf16", "int64"]])
        self.assertEqual(
            self.submission["workloads"][0]["spec"]["scalars"]["module_precision"]["dtype"], "bf16"
        )
        self.assert_finds([], "out.json", "--source=.", "--ignore=imprecise-mean")
        self.write("bf16.json", self.read("out.json"))
        self.timings["meta"] = {"precision": "float16"}
        self.write(FILE.format("lab"), json.dumps(self.timings))
        self.assertEqual(self.dtypes(), [["fp16", "int64"]])
        self.refused(
            2, "states the precision fp16, and --precision says bf16", "kernelbench", ".", "--precision=bf16"
        )

    def test_a_report_needs_no_precision(self):
        self.write("scripts/generate_baseline_time.py", 'record(precision="bf16")\n')
        self.dtypes("--precision=bf16")
        self.assertIn("1-a", self.call("kireport", "out.json", "--source=.").stdout.lower().replace("_", "-"))

    def test_a_stated_precision_binds_the_audit(self):
        self.timings["level1"]["1_A.py"]["precision"] = "fp16"
        self.save()
        self.dtypes()
        self.assertEqual(self.mismatches("out.json", "."), ([], 0))
        self.write("forged.json", self.read("out.json").replace("fp16", "bf16"))
        self.call("kilint", "--fix", "forged.json", status=None)
        self.assertTrue(self.mismatches("forged.json", ".")[0])

    def test_published_hosts_stay_fp32(self):
        self.save("H100_Modal")
        self.assertEqual(self.dtypes("--precision=bf16"), [["fp32", "int64"], ["bf16", "int64"]])
        self.assert_finds([], "out.json", "--source=.", "--ignore=imprecise-mean")

    def test_the_protocol_states_the_count(self):
        self.timings["level1"]["1_A.py"]["num_trials"] = 5
        self.save()
        self.imported("kernelbench", ".")
        notes = [
            bundle["protocol"]["spec"]["comparability"]["notes"].split()[2]
            for bundle in self.submission["runs"]
        ]
        self.assertEqual(notes, ["5", "100", "100"])
        self.refused(2, "no timed problem has 9_Z", "kernelbench", ".", "--problem=9_Z")

    def test_staleness_follows_the_entry(self):
        self.write("KernelBench/level1/1_A.py", MODULE.format(size=4096))
        self.commit()
        self.assertEqual(self.stale(), ["a"])
        self.git("mv", "results/timing/lab", "results/timing/moved")
        self.save("moved", indent=4)
        self.assertEqual(self.stale(), ["a"])
        self.timings["level1"]["2_B.py"]["mean"] = 5
        self.timings["level1"] |= {f"{number}_New.py": None for number in range(4, 9)}
        self.git("mv", "KernelBench/level1/1_A.py", "KernelBench/level1/1_Z.py")
        self.timings["level1"]["1_Z.py"] = self.timings["level1"].pop("1_A.py")
        self.save("moved")
        self.assertEqual(self.stale(), ["z"])
        self.save("copy")
        self.assertEqual(self.stale(), ["z", "z"])
        for name in NAMES[1:]:
            self.timings["level1"][name]["mean"] = 7
        self.save("copy")
        self.assertEqual(self.stale(), ["z"])


main()
