"""What users stored with a released build still opens, and still means the same."""

import json
import shutil

from sandbox import ROOT, Sandbox, main


class VersionOne(Sandbox):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "fixtures/released/v1", self.top, dirs_exist_ok=True)

    def test_the_repository_passes_the_gate_with_its_evidence_in_it(self):
        self.commit()
        self.assertEqual(self.assert_finds([], "--strict", "--tracked")["summary"]["baselined"], 1)

    def test_the_configuration_and_the_baseline_take_effect(self):
        self.edit(".kilint.yaml", ("baseline: known-findings.json\n", ""))
        (finding,) = self.assert_finds(["imprecise-mean"])["findings"]
        (entry,) = json.loads(self.read("known-findings.json"))["findings"]
        self.assertEqual((finding["severity"], finding["subject"]), ("error", entry["subject"]))

    def test_the_comparison_is_still_judged(self):
        self.edit("records/claim.yaml", ("1.33", "1.5"))
        self.assert_finds(["comparison-claim-false"])

    def test_the_records_raw_samples_are_still_read(self):
        self.write("records/fused/samples.json", "[1]")
        self.assert_finds(["artifact-mismatch"])


class SolutionsAndSignedReruns(Sandbox):
    # Each run's standing and rank.
    RUNS = {
        "module-on-bench-b15cf590": ("replicated", 1),
        "problem-reference-on-bench-6a4757da": ("reproduced", 2),
        "function-on-bench-42da641b": ("refuted", None),
        "triple-reference-on-bench-092f655a": ("unverified", 1),
        "kernel-on-bench-7ed26df7": ("unverified", 1),
        "quadruple-reference-on-bench-57c4b8af": ("unverified", 2),
    }
    # Of the run, and of the Comparison that names it.
    REFUTED = ["run-refuted"] * 2

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "fixtures/released/2f5c312", self.top, dirs_exist_ok=True)

    def runs(self):
        report = json.loads(self.call("kireport", "records", "--format=json").stdout)
        return {run["name"]: (run["standing"], run["rank"]) for run in report["runs"]}

    def test_the_gate_passes_it_and_verifies_every_digest(self):
        self.commit()
        self.assert_finds(self.REFUTED, "--tracked")
        summary = self.call("kilint", "--tracked").stdout
        self.assertIn("24 of 24 digests", summary)
        self.assertIn("3 unverified, 1 reproduced, 1 replicated and 1 refuted", summary)

    def test_the_standings_and_ranks_are_the_same(self):
        self.assertEqual(self.runs(), self.RUNS)

    def test_each_signature_is_still_checked(self):
        signatures = list(self.top.glob("records/reruns/*/*/verification.json.sig"))
        for signature in signatures:
            signed = signature.with_suffix("")
            self.write(signed, signed.read_text() + "\n")
        findings = self.lint(status=None)["findings"]
        self.assertEqual((len(signatures), len({finding["path"] for finding in findings})), (5, 5))
        self.assertEqual({standing for standing, _ in self.runs().values()}, {"unverified"})

    def test_the_samples_of_runs_and_of_reruns_are_still_read(self):
        self.write("records/kernel/reference-samples.json", "[1]")
        self.edit("records/reruns/north/7ed26df7f773/samples.json", ("{", "{ "))
        self.assert_finds([*self.REFUTED, "artifact-mismatch", "artifact-mismatch"])

    def test_the_table_of_gpus_takes_effect(self):
        self.edit("gpus.tsv", ("sm_90", "sm_80"))
        self.assert_finds([*self.REFUTED, "hardware-mismatch"])

    def test_a_solution_is_still_compared_with_its_reference(self):
        pair = ("module-on-bench-b15cf590", "problem-reference-on-bench-6a4757da")
        self.assertIn("3.0143×", self.call("kicompare", *pair, "--catalog=records").stdout)
        self.edit("records/module/comparison.json", ("3.014", "4"))
        self.assert_finds([*self.REFUTED, "comparison-claim-false"])


main()
