"""What the end-to-end tests of kiimport share."""

import json
import os
import shutil
import unittest
from pathlib import Path

from sandbox import ROOT, Sandbox

CORPUS = Path(os.environ.get("KITOOLS_CORPUS", ""))
needs_corpus = unittest.skipUnless(os.environ.get("KITOOLS_CORPUS"), "KITOOLS_CORPUS is not set")
DATE = "--observed-at=2026-03-05T08:38:15Z"
SWEEP = ("--code=scale.cu", "--operation=operation.yaml")
SINGLE = ("--code=scale.cu", "--workload=workload.yaml", "--catalog=operation.yaml")
BY_HAND = ("--gpu=NVIDIA L40S", "--timer=cuda_events", DATE)


class Importing(Sandbox):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "fixtures/timings", self.top, dirs_exist_ok=True)

    def imported(self, *arguments, status=0):
        """Gives the spec of each run, and keeps the submission and all that was said."""
        out = self.top / "out.json"
        out.unlink(missing_ok=True)
        done = self.call("kiimport", *arguments, "--out=out.json", status=status)
        self.said = done.stdout + done.stderr
        self.assertEqual(out.exists(), status == 0)
        self.submission = json.loads(out.read_text()) if status == 0 else {"runs": []}
        return [bundle["run"]["spec"] for bundle in self.submission["runs"]]

    def refused(self, status, words, *arguments):
        self.imported(*arguments, status=status)
        self.assertIn(words, self.said)

    def means(self, *arguments, statistic="mean"):
        return [run["timing"]["latencyNs"][statistic] for run in self.imported(*arguments)]

    def symbols(self):
        return [one["manifest"]["spec"]["callable"]["symbol"] for one in self.submission["implementations"]]

    def families(self):
        return [one["protocol"]["spec"]["comparability"]["family"] for one in self.submission["runs"]]

    def digests(self, path):
        rows = map(json.loads, self.call("kidigest", "--format=json", path).stdout.splitlines())
        return {(row["kind"], row["digest"]) for row in rows}

    def mismatches(self, path, *sources):
        """Gives the messages of source-mismatch, and how many runs it skipped."""
        report = self.lint(
            path, "--select=source-mismatch", *(f"--source={one}" for one in sources), status=None
        )
        return [one["message"] for one in report["findings"]], report["summary"]["rules"]["source-mismatch"][
            "skipped"
        ]
