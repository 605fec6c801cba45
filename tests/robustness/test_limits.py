"""Each input that is built to exhaust kilint gets a finding, under a cap on memory."""

import json
import os
import shutil
import subprocess
import unittest

from hostile import FLOODS, LIMITS, PROJECT, cap_memory
from sandbox import ROOT, Sandbox, main

# A sanitizer reserves terabytes of address space.
CAN_CAP = not os.environ.get("KITOOLS_SANITIZER")


class Limits(Sandbox):
    def assert_refused(self, case):
        path = case.write(self.top)
        with open(self.home / "report", "w+", encoding="utf-8") as report:
            done = subprocess.run(
                ["kilint", "--jobs=2", "--format=json", path],
                stdout=report,
                stderr=subprocess.PIPE,
                preexec_fn=cap_memory if CAN_CAP else None,
                check=False,
            )
            self.assertEqual((done.returncode, done.stderr), (1, b""))
            report.seek(0)
            findings = json.load(report)["findings"]
        self.assertTrue(any(f["rule"] == case.rule and case.says in f["message"] for f in findings))

    def test_each_limit_is_a_finding(self):
        for case in LIMITS:
            with self.subTest(case.what):
                self.assert_refused(case)

    @unittest.skipUnless(CAN_CAP, "these take minutes under a sanitizer")
    def test_a_flood_of_faults_is_cut_short(self):
        for case in FLOODS:
            with self.subTest(case.what):
                self.assert_refused(case)

    def test_findings_that_repeat_a_long_value_are_bounded(self):
        text = self.sealed(("[sm_90]", f"[{'x' * 900_000}]"))
        bundle = text.split("runs:\n")[1]
        self.write(
            "runs.yaml", text + "".join(bundle.replace("2026-", f"{year}-") for year in range(1700, 1900))
        )
        self.assert_refuses("runs.yaml: too many findings of unsupported-target", "runs.yaml")

    def test_an_oversized_file_is_refused_by_its_name(self):
        def refused(name, *command, **options):
            said = self.call(*command, status=2, preexec_fn=cap_memory if CAN_CAP else None, **options).stderr
            self.assertRegex(said, f"{name}.* is over the limit of [0-9]+ MiB")

        os.truncate(self.write("big", ""), 1 << 30)
        for source in ("nvbench", "gbench", "triton", "pytest", "samples", "liger"):
            refused("big has 1,073,741,824 bytes", "kiimport", source, "big", "--out=o.jsonl")
        refused("stdin", "sh", "-c", "cat big | kiimport samples - --out=o.jsonl")
        shutil.copytree(ROOT / "fixtures/flashinfer", self.top / "set")
        os.link(self.top / "big", self.top / "set/traces/big.jsonl")
        refused("big.jsonl", "kiimport", "flashinfer", "set", f"--commit={'a' * 40}", "--out=o.jsonl")
        record = self.write("a.yaml", self.sealed())
        for flag in ("--config", "--baseline", "--gpus", "--write-baseline"):
            refused("big", "kilint", record, f"{flag}=big")
        self.write(".kilint.yaml", "signers: big\n")
        refused("big", "kilint", record)

    def test_a_file_that_would_take_many_times_its_size_is_refused(self):
        for source, text, words in (
            ("pytest", f"[{'[],' * 2_000_000}0]", "too much memory"),
            ("samples", "," * 20_000, "line 1: it has over 16,384 cells"),
            ("triton", "N,A\n" + "1,2\n" * 60_000, "a report may have 100,000 cells"),
        ):
            self.assertIn(
                words,
                self.call("kiimport", source, self.write("dense", text), "--out=o.jsonl", status=1).stdout,
            )

    def test_a_suggested_command_runs_whatever_the_name(self):
        self.write("records/a.yaml", self.sealed())
        self.write(".kilint.yaml", "records: [records/**]\n")
        for name in ("my baseline.json", "it's $HOME;.json", "-b.json", "two\nlines ##[.json"):
            said = self.call("kilint", f"--baseline={name}", status=2).stderr
            self.call("bash", "-c", said.split("make it with: ")[1])
            self.assertTrue((self.top / name).exists(), name)

    def test_a_comparison_of_many_hosts_names_some_of_them(self):
        names = [f"run-{index}" for index in range(30)]
        for index, name in enumerate(names):
            self.write(f"{name}.yaml", self.sealed(("tiled-run", name), ("580.1", f"580.{index}")))
        claim = {
            "apiVersion": "kitools/v1",
            "kind": "Comparison",
            "metadata": {"name": "c"},
            "spec": {"runs": names},
        }
        self.write("claim.json", json.dumps(claim))
        message = self.assert_finds(["cross-host-comparison"])["findings"][0]["message"]
        self.assertEqual((message.count("driver is"), message[-10:]), (20, "; and more"))

    @unittest.skipUnless(CAN_CAP, "a sanitizer cannot run under a cap on memory")
    def test_running_out_of_memory_names_the_file(self):
        for name, start in (("wide.json", ""), ("wide.yaml", "a: ")):
            self.write(name, f"{start}[{PROJECT}{',[]' * 10_000_000}]")
            message = f"cannot read {name}: Cannot allocate memory"
            self.assert_refuses(message, "--jobs=1", name, preexec_fn=lambda: cap_memory(200 << 20))


if __name__ == "__main__":
    main("zstd")
