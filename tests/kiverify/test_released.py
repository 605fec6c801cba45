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
            self.assertEqual(fields(before) - fields(after), set(), file)
            self.assertEqual(before["version"], after["version"])


if __name__ == "__main__":
    unittest.main()
