"""The programs that judge other tests must be able to fail."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]


class Harnesses(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def status_of(self, *arguments):
        environment = os.environ | {"KITOOLS_UPDATE": ""}
        return subprocess.run(
            [sys.executable, "-B", *arguments], capture_output=True, env=environment
        ).returncode

    def test_a_skip_does_not_hide_an_earlier_mismatch(self):
        for expected, status in (("a", 77), ("b", 1)):
            (self.folder / "a.t").write_text(f"  $ echo a\n  {expected}\n  $ (exit 77)\n  $ echo unjudged\n")
            self.assertEqual(self.status_of(TESTS / "cli/transcript.py", self.folder / "a.t"), status)

    def test_a_missed_target_fails_the_benchmarks(self):
        for name in ("run.py", "measure.py"):
            shutil.copy(TESTS / "bench" / name, self.folder)
        for name, value in (("met", 1), ("missed", 3)):
            script = f"from measure import report\ndef run(tools): report('it', {value}, 'x', at_most=2)\n"
            (self.folder / f"bench_{name}.py").write_text(script)
        for names, status in ((["met"], 0), (["missed", "met"], 1), ([], 1), (["misspelt"], 1)):
            self.assertEqual(self.status_of(self.folder / "run.py", "build", *names), status, names)


if __name__ == "__main__":
    unittest.main()
