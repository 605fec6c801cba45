"""kiimport and kilint --source against what the registry publishes of KernelBench."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

CHECKOUT = os.environ.get("KITOOLS_KERNELBENCH")
CORPUS = Path(os.environ.get("KITOOLS_CORPUS", ""))
SLOTS = ("workloadDigest", "implementationDigest", "protocolDigest", "environmentDigest")


def output_of(*command):
    lines = subprocess.check_output([*command, "--format=json"], text=True)
    return (
        [json.loads(line) for line in lines.splitlines()] if command[0] == "kidigest" else json.loads(lines)
    )


def rows_of(path):
    """The columns of the expected table for each run of a submission."""
    submission = json.loads(path.read_text())
    identities = {row["name"]: row for row in output_of("kidigest", path)}
    operations = {
        identities[workload["metadata"]["name"]]["digest"]: workload["spec"]["operationSpecDigest"]
        for workload in submission["workloads"]
    }
    runs = [
        (bundle["run"]["spec"], identities[bundle["run"]["metadata"]["name"]])
        for bundle in submission["runs"]
    ]
    means = defaultdict(set)
    for spec, identity in runs:
        means[identity["comparisonKey"]].add(spec["timing"]["latencyNs"]["mean"])
    for spec, identity in runs:
        yield {
            "externalId": spec["sourceNative"]["externalId"],
            "runDigest": identity["digest"],
            "comparisonKey": identity["comparisonKey"],
            "operationDigest": operations[spec["workloadDigest"]],
            **{slot: spec[slot] for slot in SLOTS},
            "rank": str(
                sorted(means[identity["comparisonKey"]]).index(spec["timing"]["latencyNs"]["mean"]) + 1
            ),
        }


class Published(unittest.TestCase):
    def test_import_gives_every_column_of_every_run(self):
        with tempfile.TemporaryDirectory() as directory:
            out = Path(directory) / "all.json"
            output_of("kiimport", "kernelbench", CHECKOUT, "--commit=423217d9", "--out", out)
            made = list(rows_of(out))
        with open(CORPUS / "kernelbench-expected.tsv", encoding="utf-8") as table:
            expected = {row["externalId"]: row for row in csv.DictReader(table, delimiter="\t")}
        self.assertEqual((len(made), len(expected)), (988, 988))
        for row in made:
            self.assertEqual(row, expected.pop(row["externalId"]))

    def test_a_page_and_the_checkout_verify_all_digests_and_the_key(self):
        pages = sorted((CORPUS / "pages").iterdir())
        self.assertEqual(len(pages), 5)
        for page in pages:
            report = output_of("kilint", page, "--source", CHECKOUT)
            self.assertEqual(report["findings"], [])
            for rule in (
                "digest-mismatch",
                "unresolved-reference",
                "comparison-key-mismatch",
                "source-mismatch",
            ):
                counts = report["summary"]["rules"][rule]
                self.assertTrue(counts["checked"] > 0 and counts["skipped"] == 0, (page, rule, counts))


if __name__ == "__main__":
    if not CHECKOUT or not os.environ.get("KITOOLS_CORPUS"):
        print("skipped: KITOOLS_KERNELBENCH and KITOOLS_CORPUS are not both set")
        sys.exit(77)
    unittest.main()
