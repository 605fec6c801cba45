import json
import os
import shutil
import unittest
from pathlib import Path

from importing import CORPUS, Importing, needs_corpus
from sandbox import ROOT, main

TRACES = "data/traces/baseline/scale/scale_h64.jsonl"
COMMAND = ("flashinfer", "data", "--commit=" + "a" * 40)
PUBLISHED = "--commit=da915083d4c7c5e61aa3005e3d17ae488e0fc71c"
KERNELINDEX = os.environ.get("KITOOLS_KERNELINDEX")


class FlashInfer(Importing):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "fixtures/flashinfer", self.top / "data")

    def test_a_trace_becomes_a_run(self):
        self.refused(2, "--commit", "flashinfer", "data")
        run, _ = self.imported(*COMMAND)
        self.assertEqual(
            (run["observedAt"], run["timing"]["latencyNs"]), ("2026-01-02T03:04:00.678Z", {"mean": 12500})
        )
        workload = self.submission["workloads"][0]["spec"]
        self.assertEqual(
            (workload["tensors"]["x"]["shape"], workload["scalars"]["factor"]["value"]), ([16, 128], 0.5)
        )

    def test_an_audit_cites_the_runs_own_revision_and_names_the_nearest_trace(self):
        self.imported(*COMMAND)
        self.assertEqual(self.mismatches("out.json", "data"), ([], 0))
        self.write("alone.json", json.dumps({"runs": self.submission["runs"]}))
        self.assertEqual(self.mismatches("alone.json", "data"), ([], 2))
        clean = self.read(TRACES)
        for old, new, words in (
            ("0.025,", "0.026,", r"jsonl:\d.*latency"),
            ("04:01", "05:01", r"jsonl:2.*observedAt"),
            ("4096", "4097", r"jsonl:2.*workload.axes.n is 4096, not 4097"),
        ):
            self.write(TRACES, clean.replace(old, new))
            self.assertRegex(self.mismatches("out.json", "data")[0][0], words)
            self.assertTrue(self.mismatches("alone.json", "data")[0])
        self.write(TRACES, "")
        self.assertIn("no trace has", self.mismatches("out.json", "data")[0][0])

    def test_a_bad_trace_is_named_and_the_rest_goes_on(self):
        clean = self.read(TRACES)
        for old, new, words in (
            ('"plain"', '"other"', 'no solution "other"'),
            ('"scale_h64"', '"other"', 'no definition "other"'),
            ("PASSED", "FINE", "status is unknown"),
            ("0.0125", "NaN", "latency_ms"),
            ("0.0125", "0", "latency_ms"),
            ('"N"', '"M"', "no value"),
            ('"log"', "log:", "column"),
            ('"N"', '"M": "many", "N"', 'axis "M" is the string "many"'),
            ('"libs": {', '"libs": {"cudnn": 9, ', 'version of "cudnn" is the number 9, not text'),
        ):
            self.write(TRACES, clean.replace(old, new, 1))
            self.assertEqual(len(self.imported(*COMMAND)), 1)
            self.assertRegex(self.said, f"jsonl: line 1: .*{words}")

    def test_a_solution_of_another_definition_is_joined_with_a_note(self):
        for name in ("definitions/scale/scale_h64.json", "solutions/baseline/scale/scale_h64/plain.json"):
            self.write(
                f"data/{name}".replace(".json", "z.json"), self.read(f"data/{name}").replace("64", "32")
            )
        self.imported(*COMMAND)
        self.assertIn("name the solution plain, which is of scale_h32", self.said)
        self.assertIn(
            "operation-mismatch", [one["rule"] for one in self.lint("out.json", status=1)["findings"]]
        )

    @needs_corpus
    def test_the_registrys_runs(self):
        self.assertEqual(len(self.imported("flashinfer", CORPUS / "flashinfer", PUBLISHED)), 96)
        self.assertEqual(self.digests("out.json"), self.digests(CORPUS / "flashinfer.jsonl.zst"))
        self.assertEqual(self.mismatches(CORPUS / "flashinfer.jsonl.zst", CORPUS / "flashinfer"), ([], 0))

    @needs_corpus
    @unittest.skipUnless(KERNELINDEX, "KITOOLS_KERNELINDEX is not set")
    def test_the_registrys_own_fixtures_give_runs_of_its_export(self):
        fixtures = Path(KERNELINDEX) / "apps/web/src/server/import/flashinfer/__fixtures__/dataset"
        for kind in ("definition", "solution", "trace"):
            for path in fixtures.glob(f"*{kind}.json*"):
                self.write(f"theirs/{kind}s/{path.name}", path.read_bytes())
        self.imported("flashinfer", "theirs", PUBLISHED)
        shared = self.digests("out.json") & self.digests(CORPUS / "catalog.jsonl.zst")
        self.assertEqual([kind for kind, _ in shared].count("BenchmarkRun"), 3)


main()
