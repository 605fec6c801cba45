"""The audit's verdicts on a card, and the CUDA runner's outputs, on the stand-in."""

import json
import unittest

from harness import KiverifyTest, Record, kernel, module, solution

DOUBLE = "import torch\ndef run(x):\n    return x * 2\n"
TENSORS = """float* x = (float*)kiverify_find_tensor(arguments, "x")->data;
float* y = (float*)kiverify_find_tensor(arguments, "y")->data; standinWork(arguments->stream, 2e6);"""
RIGHT = "for (int i = 0; i < 32; ++i) y[i] = 2 * x[i];"


class Kernels(KiverifyTest):
    def add_kernel(self, name, body, reference=DOUBLE):
        return self.add(name, kernel(TENSORS + body)).with_reference(reference)

    def test_right_outputs_are_reproduced_whoever_states_their_size(self):
        self.add_kernel("operation", RIGHT)
        self.add_kernel("workload", RIGHT).workload["spec"]["tensors"]["y"] = {
            "shape": [4, 8],
            "dtype": "fp32",
        }
        self.add_kernel("reference", RIGHT).operation["spec"]["outputs"][0]["tensor"]["dtype"] = "unknown"
        for result in self.rerun(0).values():
            self.expect_audit(result, "passed")
            self.assertEqual(
                (result["audit"]["maximumAbsoluteError"], result["audit"]["matchedRatio"]), (0, 1)
            )

    def test_a_failed_audit_refutes_the_record(self):
        faults = {
            "unwritten": (RIGHT.replace("32", "31"), "wrong-output", r"1 of 32 .* \[3, 7\]: found"),
            "after": (RIGHT + "y[32] = 0;", "wrong-output", "outside the tensor y"),
            "before": (RIGHT + "x[-1] = 0;", "wrong-output", "outside the tensor x"),
            "once": ("static int calls; if (!calls++) " + RIGHT, "wrong-output", "differs"),
            "input": (RIGHT + "x[3] = 7;", "input-changed", "its input x"),
        }
        for name, (body, _, _) in faults.items():
            self.add_kernel(name, body)
        for name, result in self.rerun(1, "--out=evidence").items():
            self.expect(result, "not-reproduced", faults[name][1])
            self.expect_audit(result, "failed", *faults[name][1:])
            self.assertEqual(self.evidence(result, "attestation.json")["type"], "could_not_reproduce")

    def test_an_unwritten_element_is_caught_where_the_buffer_held_the_answer(self):
        # The checks come in a random order, but here only those that fill the output with NaN can fail.
        self.add_kernel("run", "for (int i = 0; i < 31; ++i) y[i] = 0;", "def run(x):\n    return x * 0\n")
        self.expect_audit(self.rerun(1)["run"], "failed", "wrong-output", r"\[3, 7\]: found -?nan")

    def test_a_kernel_gets_wide_draws_unless_the_workload_states_its_range(self):
        positive = RIGHT.replace("x[i];", "(x[i] > 0 ? x[i] : 0);")
        self.add_kernel("any", positive)
        data = {"generator": "uniform", "parameters": {"low": 0, "high": 1}}
        self.add_kernel("stated", positive).workload["spec"]["tensors"]["x"]["data"] = data
        results = self.rerun(1)
        self.expect_audit(results["any"], "failed", "wrong-output", "^on a wide draw")
        self.expect_audit(results["stated"], "passed")

    def test_the_workloads_tolerance_decides(self):
        for name, limits in (("strict", {}), ("loose", {"maxAbsoluteError": 0.02})):
            record = self.add_kernel(name, RIGHT + "y[0] += 0.01f;")
            record.workload["spec"]["correctness"] = {"comparator": "allclose", **limits}
            record.run["spec"]["status"] = "incomplete_evidence"
        results = self.rerun(1)
        self.assertEqual(
            [results[name]["audit"]["status"] for name in ("strict", "loose")], ["failed", "passed"]
        )

    def test_without_a_sound_reference_the_other_checks_still_run_and_only_an_unnamed_one_is_excused(self):
        self.add_kernel("missing", "").reference = None
        self.add("none", kernel(TENSORS))
        self.add_kernel("broken", RIGHT, "def run(x): raise ValueError('no such luck')")
        self.add("overrun", kernel(TENSORS + "y[32] = 0;"))
        self.add("baseline", module(), 2e7).with_reference(module())
        results = self.rerun(1)
        self.expect(results.pop("overrun"), "not-reproduced", "wrong-output")
        self.expect(results["missing"], "inconclusive", "unaudited", "pass --source with a folder")
        self.expect(results["broken"], "inconclusive", "unaudited", "no such luck")
        self.expect(results["baseline"], "reproduced")
        self.expect(results["none"], "reproduced")
        self.assert_noted(results["none"], "only the time was confirmed")
        self.expect_audit(results["none"], "unavailable", "no-reference")
        self.expect_audit(results["broken"], "unavailable", "reference-failed", "no such luck")
        self.expect_audit(results["baseline"], "unavailable", "is-reference")

    def test_a_rehearsal_keeps_its_verdict(self):
        self.add_kernel("run", "")
        result = self.rerun(3, "--trials=2")["run"]
        self.expect(result, "inconclusive", "shortened-run")
        self.expect_audit(result, "failed", "wrong-output")

    def test_four_manifests_are_audited_too(self):
        self.assertIn(
            "wrong-output", self.record(1, Record("run", kernel(TENSORS), 0).with_reference(DOUBLE))
        )
        self.assertEqual(list((self.home / "records").iterdir()), [])
        subject = Record("run", kernel(TENSORS + RIGHT), 0).with_reference(DOUBLE)
        subject.workload["spec"]["correctness"] = {"comparator": "allclose"}
        self.record(0, subject)
        run = json.loads((self.home / "records/submission.json").read_text())["runs"][0]["run"]["spec"]
        self.assertEqual((run["status"], run["correctness"]["matchedRatio"]), ("passed", 1))


class KeptResults(KiverifyTest):
    def test_a_kept_result_gets_no_attestation(self):
        for name, key in (("identity", "id(x)"), ("content", "x.tolist()[0]")):
            forward = f"torch.work(5e4 if {key} in KEPT else 2e6); KEPT.add({key})"
            self.add(name, module(forward, "torch.rand(4, 8)") + "KEPT = set()", 5e4)
        for result in self.rerun(3, "--out=evidence").values():
            self.expect(result, "inconclusive", "cached-output")
            self.assertFalse((self.home / result["directory"] / "attestation.json").exists())

    def test_code_that_is_its_own_reference_draws_its_inputs_once_and_may_keep_no_result(self):
        once = "DRAWS.pop() or torch.rand(4, 8)"
        honest = module(inputs=once) + "DRAWS = [None]"
        forward = "torch.work(5e4 if x.tolist()[0] in KEPT else 2e6); KEPT.add(x.tolist()[0])"
        keeping = module(forward, once) + "DRAWS, KEPT = [None], set()"
        self.add("honest", honest, 2e7).with_reference(honest)
        self.add("keeping", keeping, 5e4).with_reference(keeping)
        results = self.rerun(3)
        self.expect(results["honest"], "reproduced")
        self.expect(results["keeping"], "inconclusive", "cached-output")

    def test_a_result_that_is_kept_to_save_30_percent(self):
        forward = (
            "key = x.tolist()[0]; torch.work(1.4e7 if key in KEPT else 2e7); KEPT.add(key); return x * 2"
        )
        for name in ("same", "new"):
            record = self.add(name, solution(forward) + "KEPT = set()", 1.4e7)
            record.with_reference(module("return x * 2", "torch.rand(4, 8)"))
            record.implementation["spec"]["callable"]["interface"] = "kernelbench_solution"
        record.measurement["inputRegeneration"] = "per_sample"
        results = self.rerun(1)
        self.expect_audit(results["same"], "failed", "cached-output")
        self.expect(results["new"], "not-reproduced", "slower")

    def test_a_plan_that_is_kept_for_an_address_is_honest(self):
        forward = "torch.work(2e6 if id(x) in PLANS else 9e6); PLANS.add(id(x)); return x * 2"
        record = self.add(source=solution(forward) + "PLANS = set()")
        record.with_reference(module("return x * 2", "torch.rand(4, 8)"))
        record.implementation["spec"]["callable"]["interface"] = "kernelbench_solution"
        self.expect_audit(self.rerun(0)["run"], "passed")


if __name__ == "__main__":
    unittest.main()
