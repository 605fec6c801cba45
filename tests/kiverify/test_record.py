"""--record, --selftest, the example kernel, and an installed copy."""

import json
import os
import statistics
import subprocess
import unittest

from harness import BUILD, ROOT, SXM, KiverifyTest, Record, kernel, module, sha256

PARTS = ("project", "workload", "implementation", "protocol")


class Recording(KiverifyTest):
    def record(self, status, subject, *arguments, **standin):
        subject.submission()
        (self.home / "source" / subject.file_name).write_text(subject.source)
        for part in (*PARTS, "operation"):
            (self.home / f"{part}.json").write_text(json.dumps(getattr(subject, part)))
        flags = [f"--{part}={part}.json" for part in PARTS] + ["--catalog=operation.json", "--source=source"]
        return self.call(
            status, "--record", *flags, "--out=records", "--python", self.python, *arguments, **standin
        )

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
        subject.implementation["spec"]["support"]["hardwareArchitectures"] = ["sm_80"]
        self.assertIn("unsupported-target", self.record(4, subject))
        subject.workload["spec"]["tensors"]["x"]["shpe"] = []
        self.assertIn("workload.json:1:", self.record(4, subject))
        self.assert_nothing_written()

    def test_a_record_is_never_overwritten(self):
        self.record(0, Record("run", kernel(), 0))
        before = self.recorded()
        self.record(2, Record("run", kernel(), 0), speed=2)
        self.assertEqual(self.recorded(), before)


class ExampleKernel(KiverifyTest):
    def test_the_real_nvcc_builds_it_and_the_worker_calls_it(self):
        example = ROOT / "fixtures" / "kernels"
        flags = [f"--{part}={example}/{part}.yaml" for part in PARTS]
        flags += [
            f"--catalog={example}",
            f"--source={example}",
            "--nvcc",
            os.environ.get("KITOOLS_NVCC", "nvcc"),
        ]
        # The CUDA runtime rejects the stand-in driver, so the launch is as far as it can get.
        self.assertIn("kiverify_launch returned", self.call(4, "--record", *flags, "--out=records"))


class SelfTest(KiverifyTest):
    def passed(self, status, **standin):
        report = json.loads(self.call(status, "--selftest", "--format=json", **standin))
        return {check["name"]: check["passed"] for check in report["checks"]}

    def test_a_sound_card_passes(self):
        self.assertEqual(self.passed(0), {"spin": True, "copy": True, "side-stream": True})

    def test_a_wrong_timer_or_a_slow_card_fails(self):
        self.assertFalse(self.passed(1, timer_scale=0.97)["spin"])
        self.assertEqual(self.passed(1, speed=2), {"spin": True, "copy": False, "side-stream": True})
        self.assertFalse(self.passed(1, speed=0.5)["copy"])

    def test_no_card_or_a_busy_one_is_no_pass(self):
        self.assertIn("no-gpu", self.call(4, "--selftest", devices=0))
        self.assertIn("other-process", self.call(3, "--selftest", processes=2))


class HardwareScript(KiverifyTest):
    """tests/gpu/run must itself be right the first time that it meets a GPU."""

    def script(self, status, **standin):
        subject = Record("run", kernel(), 0)
        subject.submission()
        (self.home / "source" / subject.file_name).write_text(subject.source)
        for part in (*PARTS, "operation"):
            (self.home / "source" / f"{part}.yaml").write_text(json.dumps(getattr(subject, part)))
        flags = ["--prefix", BUILD, "--example=source", "--out=out", "--python", self.python]
        return self.call(status, ROOT / "tests" / "gpu" / "run", *flags, program=self.python, **standin)

    def test_its_steps_pass_on_a_sound_card(self):
        results = [line.split(": ")[1] for line in self.script(0).splitlines()[-5:]]
        self.assertEqual(results, ["passed"] * 4 + ["skipped"])

    def test_it_fails_on_a_busy_card_and_skips_without_one(self):
        self.assertIn("record and rerun: FAILED", self.script(1, processes=2))
        self.assertIn("skipped: there is no GPU here", self.script(77, devices=0))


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
