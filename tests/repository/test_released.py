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


main()
