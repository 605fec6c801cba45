"""kilint, with every rule, beside a validator that checks the schema only: Sourcemeta's Blaze.

KITOOLS_BLAZE names the native binary of the npm package @sourcemeta/jsonschema.
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from measure import report_cpu_ratio, report_idle_ratio


def run_manifests(corpus):
    rows = map(
        json.loads, subprocess.check_output(["zstd", "-dc", corpus / "catalog.jsonl.zst"]).splitlines()
    )
    return [json.dumps(row["row"]["manifest"]["run"]) for row in rows if row["table"] == "benchmark_runs"]


def run(tools):
    if not {"KITOOLS_CORPUS", "KITOOLS_BLAZE"} <= os.environ.keys():
        print("skipped: KITOOLS_CORPUS or KITOOLS_BLAZE is not set")
        return
    corpus = Path(os.environ["KITOOLS_CORPUS"])
    kilint = [tools / "kilint", "--jobs=2", "--ignore=unresolved-reference,unverified-reference"]
    blaze = [os.environ["KITOOLS_BLAZE"], "validate", "--fast", corpus / "peer-run.schema.json"]
    manifests = run_manifests(corpus)
    with tempfile.TemporaryDirectory() as directory:
        files = Path(directory, "runs")
        files.mkdir()
        for index, manifest in enumerate(manifests):
            (files / f"{index}.json").write_text(manifest)
        stream = Path(directory, "runs.jsonl")
        stream.write_text("\n".join(manifests) + "\n")
        for what, path, cpu, wall in [
            ("one file", files / "0.json", 0.33, 0.33),
            (f"{len(manifests):,} files", files, 0.65, 0.38),
            ("one JSON Lines stream", stream, 1.1, 0.75),
        ]:
            # Both must accept the input, or the faster one may only have stopped early.
            for command in kilint, blaze:
                subprocess.run([*command, path], check=True, capture_output=True)
            pair = f"kilint / Blaze, {what}", [*kilint, path], [*blaze, path]
            report_cpu_ratio(*pair, rounds=15, at_most=cpu)
            report_idle_ratio(*pair, at_most=wall)
