"""The number of jobs changes no output. Under ThreadSanitizer, these are the tests that look for races."""

import hashlib
import json
import os
import unittest
from pathlib import Path

from sandbox import ROOT, Sandbox, main

RECORD = (ROOT / "fixtures/records/regnet.json").read_text()
SAMPLES = "[1, 2, 3]"


def submissions(count):
    """Distinct runs that share their other manifests. Most have a fault, of one of several rules."""
    for index in range(count):
        submission = json.loads(RECORD)
        run = submission["runs"][0]["run"]["spec"]
        run["timing"]["latencyNs"]["mean"] += index
        digest = hashlib.sha256(SAMPLES.encode()).hexdigest()
        faults = [
            {},
            {"status": "unheard of"},
            {"workloadDigest": f"sha256:{index:064}"},
            {"observedAt": "2999-01-01T00:00:00Z"},
            {"timing": run["timing"] | {"rawSamples": {"uri": "samples.dat", "digest": f"sha256:{digest}"}}},
        ]
        run.update(faults[index % len(faults)])
        yield json.dumps(submission)


class Jobs(Sandbox):
    def assert_same_for_any_jobs(self, *paths):
        outputs = {
            self.call("kilint", "--format=json", f"--jobs={n}", *paths, status=1).stdout for n in (1, 2, 7)
        }
        self.assertEqual(len(outputs), 1)
        self.assertGreater(len({finding["rule"] for finding in json.loads(outputs.pop())["findings"]}), 3)

    def test_many_files(self):
        self.write("samples.dat", SAMPLES)
        for index, text in enumerate(submissions(400)):
            self.write(f"{index}.json", text)
        self.assert_same_for_any_jobs()

    def test_a_long_stream(self):
        self.write("samples.dat", SAMPLES)
        self.assert_same_for_any_jobs(self.write("runs.jsonl", "\n".join(submissions(800))))

    @unittest.skipUnless("KITOOLS_CORPUS" in os.environ, "KITOOLS_CORPUS is not set")
    def test_the_export(self):
        self.assert_same_for_any_jobs(Path(os.environ["KITOOLS_CORPUS"], "catalog.jsonl.zst"))


if __name__ == "__main__":
    main()
