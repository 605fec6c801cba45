"""kireport's formats, and what changed between two folders."""

import csv
import io
import json
import os
import shutil
import unittest
from pathlib import Path

from sandbox import ROOT, faster, main, timed
from signing import CONFIG, SignedRepository

CORPUS = os.environ.get("KITOOLS_CORPUS")
HOSTILE = "=1+1;@a <img src=x> [a](b) | *b* `c`"


class Formats(SignedRepository):
    def test_json_has_the_promised_fields(self):
        self.verify("north")
        report = self.report()
        (run,) = report["runs"]
        promised = {"digest": self.digest, "name": "tiled-run", "rank": 1, "value": 1600000, "unit": "ns"}
        promised |= {"standing": "reproduced", "verifiedAt": "2026-09-01T02:17:00Z", "findings": []}
        self.assertEqual({key: run[key] for key in promised}, promised)
        self.assertRegex(run["comparisonKey"], "^sha256:")
        self.assertEqual((report["version"], report["summary"]["standings"]), (1, {"reproduced": 1}))

    def test_nothing_is_established_without_its_evidence(self):
        def states():
            return {fact["topic"]: fact["state"] for fact in self.report()["runs"][0]["facts"]}

        known = dict.fromkeys(("digests", "interval", "limit"), "established")
        known |= dict.fromkeys(("source", "outputs", "samples", "rerun"), "open")
        self.assertEqual(states(), known)
        self.verify("stranger")
        self.assertEqual(states(), known)
        self.verify("north")
        self.assertEqual(states(), known | {"outputs": "established", "rerun": "established"})
        self.write(".kilint.yaml", CONFIG + "rules: {ci-mismatch: off}\n")
        self.assertEqual(states()["interval"], "open")

    def test_a_records_text_stays_text(self):
        self.write("records/b.yaml", self.sealed(*faster("b"), ("NVIDIA H100", json.dumps(HOSTILE))))
        rows = list(csv.DictReader(io.StringIO(self.call("kireport", "records", "--format=csv").stdout)))
        self.assertEqual({row["name"]: row["rank"] for row in rows}, {"b": "1", "tiled-run": "1"})
        self.assertIn("'=1+1;'@a", min(row["gpu"] for row in rows))
        for run in ([], ["--run=b"]):
            text = self.call("kireport", "records", "--format=markdown", *run).stdout
            self.assertIn("img src", text)
            self.assertNotRegex(text, r"(?<!\\)(<img|\[a\]\(|\*b\*|`c`)")
        self.assertNotIn("<img", self.call("kireport", "records", "--format=html").stdout)

    def test_it_exits_with_0_whatever_it_finds_and_overwrites_no_record(self):
        self.write("records/broken.json", "{")
        self.assertIn("syntax", self.call("kireport", "records").stdout)
        before = self.read("records/a.yaml")
        for arguments in (
            ["--output=records/a.yaml"],
            ["--output=signers"],
            ["--run=absent"],
            ["--since=absent"],
        ):
            self.assertEqual(self.call("kireport", "records", *arguments, status=2).stdout, "")
        self.assertEqual(self.read("records/a.yaml"), before)

    def test_since(self):
        self.write("records/gone.yaml", self.sealed(*timed("gone", 1700000)))
        gone = self.run_digest("records/gone.yaml")
        shutil.copytree(self.top / "records", self.top / "old")
        (self.top / "records/gone.yaml").unlink()
        self.write("records/new.yaml", self.sealed(*faster("new"), ("14400", "144000")))
        report = self.report("--since=old")
        (added,) = report["runs"]
        self.assertEqual((added["name"], report["removed"]), ("new", [gone]))
        self.assertIn("ci-mismatch", [cause["rule"] for cause in report["causes"]])
        (first,) = report["firstPlaces"]
        self.assertEqual((first["before"], first["after"]), (self.digest, added["digest"]))

    def test_released_evidence_may_lie_among_the_records(self):
        shutil.copytree(ROOT / "fixtures/released/v1/records/fused", self.top / "records/fused")
        shutil.copytree(ROOT / "fixtures/released/v1/evidence", self.top / "records/evidence")
        self.assert_finds([], "--strict")

    @unittest.skipUnless(CORPUS, "KITOOLS_CORPUS is not set")
    def test_the_exports_mismatches_have_one_cause(self):
        out = self.call("kireport", Path(CORPUS) / "catalog.jsonl.zst", "--format=json", cwd=self.home).stdout
        report = json.loads(out)
        (cause,) = (cause for cause in report["causes"] if cause["rule"] == "operation-mismatch")
        self.assertEqual((len(report["runs"]), len(cause["runs"])), (7857 + 722, 43))


main("ssh-keygen")
