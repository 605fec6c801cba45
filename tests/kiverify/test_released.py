"""Records and evidence that a released kiverify wrote."""

import json
import shutil
import unittest

from harness import ROOT, KiverifyTest


def fields(value, path=""):
    """Each field of a JSON document, with the type that it has there."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields(item, f"{path}/{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}/*")}
    return {(path, type(value).__name__)}


class VersionOne(KiverifyTest):
    def test_its_record_is_rerun_and_todays_evidence_has_all_of_its_fields(self):
        shutil.copytree(ROOT / "fixtures/released/v1", self.home, dirs_exist_ok=True)
        (old,) = (self.home / "evidence").iterdir()
        name = "fused-on-nvidia-h100-80gb-hbm3"
        result = self.rerun(0, "--run", name, "--out", "evidence")[name]
        self.expect(result, "reproduced")
        new = self.home / result["directory"]
        self.assertEqual(new.name, old.name + "-2")
        for file in ("result.json", "samples.json", "attestation.json"):
            before, after = (json.loads((folder / file).read_text()) for folder in (old, new))
            # The card's UUID would identify the user's machine, so no report may hold it.
            lost = {path for path, _ in fields(before) - fields(after) if not path.endswith("/uuid")}
            self.assertEqual(lost, set(), file)
            self.assertEqual(before["version"], after["version"])


class SolutionsAndSignedReruns(KiverifyTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "fixtures/released/2f5c312", self.home, dirs_exist_ok=True)

    def report(self, folder, *arguments, **standin):
        flags = (f"--source={folder}", "--format=json", "--python", self.python)
        return json.loads(self.call(0, folder, *flags, *arguments, **standin))

    def verdicts(self, report):
        return [one["verdict"] for one in report["results"] + report["comparisons"]]

    def test_every_run_and_comparison_is_ready(self):
        self.assertEqual(self.verdicts(self.report("records")), ["ready"] * 9)

    def test_a_function_and_a_kernel_are_audited_and_reproduced(self):
        for name, card in (("function", {}), ("kernel", {"name": "NVIDIA Example X1"})):
            report = self.report(f"records/{name}", "--rerun", **card)
            self.assertEqual(self.verdicts(report), ["reproduced"] * 3)
            (solution,) = (one for one in report["results"] if one["name"].startswith(name))
            self.expect_audit(solution, "passed")

    def test_a_module_is_reproduced_and_todays_verification_has_all_of_its_fields(self):
        report = self.report("records/module", "--rerun", "--out=today")
        self.assertEqual(self.verdicts(report), ["reproduced"] * 3)
        for run in ("b15cf5907a41", "6a4757da733b"):
            before, after = (
                json.loads((self.home / folder / run / "verification.json").read_text())
                for folder in ("records/reruns/north", "today")
            )
            self.assertEqual(fields(before) - fields(after), set())

    def test_the_signed_reruns_still_count_as_tries(self):
        due = {one["name"] for one in self.report("records", "--due=2")["results"]}
        self.assertEqual(due, {"triple-reference-on-bench-092f655a", "quadruple-reference-on-bench-57c4b8af"})


if __name__ == "__main__":
    unittest.main()
