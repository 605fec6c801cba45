"""--record, --selftest, and an installed copy."""

import json
import os
import statistics
import subprocess
import unittest

from harness import BUILD, SXM, KiverifyTest, Record, kernel, module, sha256


class Recording(KiverifyTest):
    def recorded(self):
        return json.loads((self.home / "records" / "submission.json").read_text())["runs"][0]

    def lint(self, status):
        return self.call(status, "records", "--strict", program=BUILD / "bin" / "kilint")

    def assert_nothing_written(self):
        self.assertEqual(list((self.home / "records").iterdir()), [])

    def test_a_record_lints_clean_and_reproduces(self):
        self.record(0, Record("run", kernel(), 0), noise=0.05)
        run, environment = (self.recorded()[part]["spec"] for part in ("run", "environment"))
        raw = (self.home / "records" / run["timing"]["rawSamples"]["uri"]).read_bytes()
        samples = json.loads(raw)
        self.assertEqual((run["timing"]["rawSamples"]["digest"], len(samples)), (sha256(raw), 100))
        self.assertNotIn(b"\n", raw)  # git would convert it with core.autocrlf.
        self.assertAlmostEqual(run["timing"]["latencyNs"]["mean"], statistics.mean(samples), delta=0.5)
        self.assertAlmostEqual(run["measurements"][0]["value"], statistics.pstdev(samples), delta=0.5)
        self.assertNotIn("correctness", run)
        self.assertEqual(environment["hardware"], {**SXM, "memoryBytes": 80 << 30, "count": 1})
        self.assertEqual(environment["software"]["compiler"], "nvcc 13.0.88")
        self.lint(0)
        self.assertEqual([result["verdict"] for result in self.rerun(0).values()], ["reproduced"])
        self.assertEqual([result["reason"] for result in self.rerun(1, speed=1.2).values()], ["slower"])

    def test_edited_samples_make_the_record_invalid(self):
        self.record(0, Record("run", kernel(), 0))
        (self.home / "records" / "samples.json").write_text("[1]")
        self.assertIn("artifact-mismatch", self.lint(1))
        self.assertEqual([result["reason"] for result in self.plan(4).values()], ["invalid-record"])

    def test_a_median_of_a_module_on_any_card(self):
        subject = Record("run", module(), 0)
        subject.measurement.update(primaryStatistic="median", samples=30)
        card = {"name": "NVIDIA GeForce RTX 3060", "capability": 86, "nvml": "off"}
        self.record(0, subject, **card)
        software = self.recorded()["environment"]["spec"]["software"]
        self.assertEqual(software["framework"], {"name": "pytorch", "version": "2.9.0+standin"})
        self.lint(0)
        self.assertEqual(
            [result["torch"]["record"] for result in self.rerun(0, **card).values()], ["2.9.0+standin"]
        )

    def test_it_does_not_pass_a_check_that_it_did_not_make(self):
        subject = Record("run", kernel(), 0)
        subject.workload["spec"]["correctness"] = {"comparator": "allclose"}
        self.assertIn("incomplete_evidence", self.record(0, subject))
        self.assertEqual(self.recorded()["run"]["spec"]["status"], "incomplete_evidence")
        self.lint(0)
        (result,) = self.rerun(0).values()
        self.assert_noted(result, "the run's status is incomplete_evidence")

    def test_only_a_clean_whole_round_is_recorded(self):
        subject = Record("run", kernel(), 0)
        self.assertIn("throttled", self.record(3, subject, clock_reasons=8))
        self.assertIn("other-process", self.record(3, subject, processes=2))
        self.assertIn("shortened-run", self.record(3, subject, "--trials=2"))
        self.assertIn("MIG", self.record(4, subject, mig="slice"))
        self.assertIn("no-gpu", self.record(4, subject, devices=0))
        self.assertIn(
            "escaped-work", self.record(4, Record("run", kernel("standinWork(standinSideStream(), 1e6);"), 0))
        )
        subject.implementation["spec"]["support"]["hardwareArchitectures"] = ["sm_100"]
        self.assertIn("unsupported-target", self.record(4, subject))
        subject.workload["spec"]["tensors"]["x"]["shpe"] = []
        self.assertIn("workload.json:1:", self.record(4, subject))
        self.assert_nothing_written()

    def test_a_refused_round_is_in_the_json(self):
        hidden = Record("run", kernel("standinWork(standinSideStream(), 1e6);"), 0)
        (kept,) = json.loads(self.record(4, hidden, "--format=json"))["rounds"]
        self.assertEqual((kept["refused"], len(kept["gapsNs"])), ("escaped-work", 100))
        self.assert_nothing_written()

    def test_a_record_is_never_overwritten(self):
        self.record(0, Record("run", kernel(), 0))
        before = self.recorded()
        self.record(2, Record("run", kernel(), 0), speed=2)
        self.assertEqual(self.recorded(), before)


class SelfTest(KiverifyTest):
    def failed(self, status, **standin):
        self.checks = json.loads(self.call(status, "--selftest", "--format=json", **standin))["checks"]
        return [check["name"] for check in self.checks if not check["passed"]]

    def test_a_sound_card_passes(self):
        self.assertEqual(self.failed(0), [])
        self.assertEqual([check["name"] for check in self.checks[:3]], ["spin", "copy", "side-stream"])

    def test_a_wrong_timer_or_a_slow_card_fails(self):
        self.assertEqual(self.failed(1, timer_scale=0.97), ["spin"])
        self.assertEqual(self.failed(1, speed=2), ["copy"])
        self.assertEqual(self.failed(1, speed=0.5), ["copy"])

    def test_the_margin_is_tried_on_honest_kernels_and_the_gaps_are_shown(self):
        self.assertEqual(self.failed(0, late_wake_ns=19e3), [])
        self.assertEqual(self.failed(1, late_wake_ns=30e3), ["medium-kernel"])
        (medium,) = (check for check in self.checks if not check["passed"])
        self.assertEqual((medium["gaps"]["marginNs"], len(medium["round"]["gapsNs"])), (20e3, 40))
        self.assertAlmostEqual(medium["gaps"]["overrunNs"], 30e3, delta=2e3)
        self.assertEqual(self.failed(1, late_wake_ns=300e3), ["spin", "medium-kernel", "long-kernel"])
        self.assertRegex(self.call(0, "--selftest"), r"short-kernel: .*\n +gap .*; overrun .*, margin 20 µs")

    def test_no_card_or_a_busy_one_is_no_pass(self):
        self.assertIn("no-gpu", self.call(4, "--selftest", devices=0))
        self.assertIn("other-process", self.call(3, "--selftest", processes=2))


class Installed(KiverifyTest):
    def test_it_finds_its_parts_after_a_move_and_through_a_link(self):
        install = [os.environ.get("KITOOLS_CMAKE", "cmake"), "--install", BUILD, "--component", "kiverify"]
        subprocess.run([*install, "--prefix", self.home / "prefix"], check=True, capture_output=True)
        (self.home / "prefix").rename(self.home / "moved")
        self.program = self.home / "link"
        self.program.symlink_to(self.home / "moved" / "bin" / "kiverify")
        self.add("kernel")
        self.add("module", module(), 2e7)
        self.assertEqual(len(self.rerun(0)), 2)
        self.call(0, "--selftest")
        (self.home / "moved" / "libexec" / "kitools" / "libkitimer.so").unlink()
        self.call(2, "--selftest")
        self.assertIn("moved/libexec/kitools/libkitimer.so", self.stderr)


if __name__ == "__main__":
    unittest.main()
