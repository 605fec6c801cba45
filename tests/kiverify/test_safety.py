"""Under default settings nothing leaks, nothing is lost, and a fault of the machine is no verdict."""

import json
import socket
import subprocess
import unittest

from harness import BUILD, CARD_UUID, KiverifyTest, kernel, module, solution

RERUN = ("records", "--source=source", "--rerun", "--python", KiverifyTest.python)
PROBLEM = module("torch.work(4e6); return x * 2", "torch.rand(4, 8)")


class SafetyTest(KiverifyTest):
    def text_under(self, *folders):
        files = [path for folder in folders for path in (self.home / folder).rglob("*") if path.is_file()]
        self.assertTrue(files)
        return "\n".join(path.read_text() for path in files)

    def solve(self, status, forward, *arguments, **options):
        (self.home / "mine.py").write_text(solution(forward))
        (self.home / "problem.py").write_text(PROBLEM)
        flags = ("--record", "--solution=mine.py", "--problem=problem.py", "--python", self.python)
        return self.call(status, *flags, *arguments, **options)


class Leaks(SafetyTest):
    def variables_seen(self, *arguments):
        self.add(source=module("raise ValueError(' '.join(name for name in os.environ if 'MY_' in name))"))
        return set(self.rerun(4, *arguments)["run"]["message"].partition("ValueError")[2].split()[1:])

    def test_a_worker_gets_only_what_is_allowed(self):
        self.environment |= dict.fromkeys(("MY_TOKEN", "MY_A1", "MY_A2", "MY_B"), "made-up")
        self.assertEqual(self.variables_seen(), set())
        self.assertEqual(self.variables_seen("--env=MY_A*", "--env=MY_B"), {"MY_A1", "MY_A2", "MY_B"})
        self.environment["KIVERIFY_ENV"] = "STANDIN_*, MY_B"
        self.assertEqual(self.variables_seen(), {"MY_B"})
        self.call(2, *RERUN, "--env=MY_TOKEN=made-up")
        self.assertNotIn("made-up", self.stderr)

    def test_neither_code_nor_a_record_gets_a_variable_by_naming_it(self):
        self.environment["MY_TOKEN"] = "made-up"
        record = self.add("module", module("raise ValueError(os.environ.get('MY_TOKEN', 'absent'))"))
        record.environment["spec"]["settings"] = {"environmentVariables": {"MY_TOKEN": "made-up"}}
        body = 'fputs(getenv("MY_TOKEN") ? "present" : "absent", stderr); return 1;'
        self.add("kernel", "#include <stdlib.h>\n" + kernel(body))
        for result in self.rerun(4).values():
            self.expect(result, "refused", "worker-failed", "absent")

    def test_a_record_names_its_host_by_a_hash(self):
        self.solve(0, "torch.work(2e6); return x * 2", "--out=records/a")
        (label,) = {
            run["run"]["metadata"]["labels"]["host"]
            for run in json.loads((self.home / "records/a/submission.json").read_text())["runs"]
        }
        self.assertRegex(label, "^host-[0-9a-f]{8}$")
        self.assertNotIn(CARD_UUID[:8], self.text_under("records"))

    def test_evidence_and_json_hold_no_host_no_uuid_and_no_outer_path(self):
        outside = self.temporary_directory("private place ")
        tell = f"import socket; raise ValueError(f'{{socket.gethostname()}} {CARD_UUID} {{torch.__file__}}')"
        records = [self.add("tells", module(tell)), self.add("limited", kernel())]
        records[1].environment["spec"]["settings"] = {"powerLimitWatts": 900}
        for record in records:
            record.write_sources(outside)
        flags = ("--rerun", "--due=2", "--python", self.python, "--format=json")
        out = self.call(3, self.home / "records", "--source", outside, "--out", self.home / "out", *flags)
        report = json.loads(out)
        for result in report["results"]:
            del result["directory"]
        kept = self.text_under("out")
        self.assertIn("ValueError: HOST UUID …/torch.py", kept)
        self.assertIn("nvidia-smi -i 5 -pl 900", kept)
        for text in (kept, json.dumps(report)):
            self.assertNotRegex(text, rf"\b{socket.gethostname()}\b|{CARD_UUID}|[ \"]/\w+/")


class FullDisks(SafetyTest):
    def with_small_disk(self, size, status, *arguments):
        """Runs kiverify with a disk of that size at `small`, and keeps what it left there in `left`."""
        unshare = ["unshare", "--user", "--map-root-user", "--mount"]
        if subprocess.run([*unshare, "true"], capture_output=True).returncode != 0:
            self.skipTest("no mount namespace can be made here")
        (self.home / "small").mkdir(exist_ok=True)
        script = 'mount -t tmpfs -o size=$0 x small && "$@"; status=$?; cp -rT small left; exit $status'
        return self.call(
            status, *unshare[1:], "sh", "-c", script, size, self.program, *arguments, program="unshare"
        )

    def test_a_full_tmpdir_is_never_a_verdict(self):
        record = self.add("wrong", solution("torch.work(2e6); return x * 3"))
        record.with_reference(module("return x * 2", "torch.rand(256, 256)"))
        record.implementation["spec"]["callable"]["interface"] = "kernelbench_solution"
        for tensor in (
            record.workload["spec"]["tensors"]["x"],
            record.operation["spec"]["inputs"][0]["tensor"],
        ):
            tensor["shape"] = [256, 256]
        self.environment["TMPDIR"] = str(self.home / "small")
        self.assertIn("wrong-output", self.with_small_disk("512m", 1, *RERUN))
        self.assertNotIn("reproduced", self.with_small_disk("200k", 2, *RERUN, "--out=out", "--due=1"))
        self.assertIn("No space left", self.stderr)
        self.assertEqual(list((self.home / "out").iterdir()), [])

    def test_code_that_fills_its_scratch_folder_is_stopped_and_the_next_record_is_unaffected(self):
        self.add("a", module("open('big', 'wb').write(bytes(400 << 20)); time.sleep(900)"))
        self.add("b", module(), 2e7)
        self.environment["TMPDIR"] = str(self.home / "small")
        out = self.with_small_disk("600m", 4, *RERUN)
        self.assertRegex(out, r"(?s)refused\[worker-failed\]: a.*MiB in its scratch folder.*reproduced: b")

    def test_a_compiler_that_runs_out_of_room_is_not_blamed_on_the_code(self):
        self.add()
        self.environment["TMPDIR"] = str(self.home / "small")
        self.with_small_disk("16k", 2, *RERUN, "--out=out", "--due=1")
        self.assertIn("set TMPDIR", self.stderr)

    def test_a_verdict_that_cannot_be_saved_is_printed_and_leaves_no_half_folder(self):
        self.solve(0, "torch.work(2e6); return x * 2", "--out=records/pair")
        out = self.with_small_disk("32k", 2, *RERUN, "--source=records", "--out=small/out")
        self.assertIn("2 reproduced. Comparisons: 1 reproduced", out)
        self.assertIn("No space left", self.stderr)
        self.assertEqual(list((self.home / "left/out").iterdir()), [])

    def test_a_recording_that_cannot_be_saved_is_printed(self):
        (self.home / "mine.py").write_text(solution("torch.work(2e6); return x * 2"))
        (self.home / "problem.py").write_text(PROBLEM)
        flags = ("--record", "--solution=mine.py", "--problem=problem.py", "--python", self.python)
        out = self.with_small_disk("12k", 2, *flags, "--out=small/mine")
        self.assertRegex(out, r"inconclusive\[not-saved\].*\n.*No space left.*\n  measured  2")
        self.assertEqual(list((self.home / "left").iterdir()), [])


class Signing(SafetyTest):
    def setUp(self):
        super().setUp()
        self.call(0, "-q", "-t", "ed25519", "-N", "", "-f", "key", program="ssh-keygen")
        (self.home / "signers").write_text("nightly " + (self.home / "key.pub").read_text())
        (self.home / ".kilint.yaml").write_text("signers: signers\n")

    def test_only_what_the_command_wrote_is_signed(self):
        self.add()
        planted = self.home / self.rerun(0, "--out=records/reruns")["run"]["directory"]
        written = self.home / self.rerun(0, "--out=records/reruns", "--sign=key")["run"]["directory"]
        self.assertEqual(list(self.home.rglob("*.sig")), [written / "verification.json.sig"])
        self.assertNotEqual(planted, written)
        ranking = self.call(0, "--cohorts", "records", program=BUILD / "bin" / "kicompare")
        self.assertIn("reproduced (time only)", ranking)

    def test_a_verification_states_the_three_versions(self):
        self.add(source=module(), mean=2e7)
        spec = self.evidence(self.rerun(0, "--out=out")["run"], "verification.json")["spec"]
        versions = (spec["device"]["driver"], spec["cudaVersion"], spec["frameworkVersion"])
        self.assertEqual(versions, ("580.65.06", "12.8", "2.9.0+standin"))

    def test_a_key_that_cannot_serve_fails_before_any_measuring(self):
        self.add()
        self.call(0, "-q", "-t", "ecdsa", "-N", "", "-f", "other", program="ssh-keygen")
        for key, words in (("absent", "cannot sign with absent"), ("other", "no ssh-ed25519 key")):
            self.assertEqual(self.call(2, *RERUN, "--out=out", f"--sign={key}"), "")
            self.assertIn(words, self.stderr)
        self.call(2, *RERUN, "--sign=key")
        self.assertIn("--sign needs --rerun and --out", self.stderr)


if __name__ == "__main__":
    unittest.main()
