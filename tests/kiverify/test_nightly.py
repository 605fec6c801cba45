"""Reruns that count: the nightly example's own scripts, on the stand-in, with real git and ssh-keygen."""

import json
import re
import shutil
import textwrap
import unittest

from harness import BUILD, ROOT, KiverifyTest, kernel, module, skip_all, solution

WORKFLOW = (ROOT / "docs/workflows/nightly-rerun.yml").read_text()
SCRIPTS = {
    name: textwrap.dedent(text.removeprefix("|\n"))
    for name, text in re.findall(r"- name: (.*)\n(?: {8}.*\n)*? {8}run: (.*\n(?: {10}.*\n|\n)*)", WORKFLOW)
}


class Nightly(KiverifyTest):
    def setUp(self):
        super().setUp()
        self.outside = self.temporary_directory("runner")
        self.environment |= {
            "PATH": f"{self.outside}:{BUILD / 'bin'}:{self.environment['PATH']}",
            "KIVERIFY_ENV": "STANDIN_*",
            **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{role}_EMAIL": "test@example.invalid" for role in ("AUTHOR", "COMMITTER")},
        }
        (self.outside / "gh").write_text('#!/bin/sh\necho "gh $*"\n')
        (self.outside / "gh").chmod(0o755)
        (self.home / ".kilint.yaml").write_text("records: [records/**]\nsigners: signers\n")
        self.environment["OUTSIDE"] = str(self.outside)
        self.shell("""for name in north south; do
                ssh-keygen -q -t ed25519 -N '' -f "$OUTSIDE/$name"; echo "$name $(cat "$OUTSIDE/$name.pub")"
            done > signers
            git init -q -b main; git init -q --bare "$OUTSIDE/origin"; git remote add origin "$OUTSIDE/origin"
            """)
        self.nights = 0

    def shell(self, script, status=0, **standin):
        return self.call(status, "-ec", script, program="bash", **standin)

    def commit(self):
        self.shell("git add .kilint.yaml signers records; git commit -qm Records")

    def runs(self, field):
        report = json.loads(self.call(0, "records", "--format=json", program="kireport"))
        return {run["name"]: run[field] for run in report["runs"]}

    def measure(self, signer="north", status=0, due=20, sources="source", **standin):
        """Runs the first job. Gives what its main step printed, and whether the second job would start."""
        self.nights += 1
        temp = self.temporary_directory("night")
        self.environment |= {"RUNNER_TEMP": str(temp), "GITHUB_RUN_ID": str(self.nights), "SOURCES": sources}
        for name in ("GITHUB_ENV", "GITHUB_OUTPUT"):
            self.environment[name] = str(temp / name)
            (temp / name).touch()
        self.shell(SCRIPTS["Check the card"])
        self.environment["SIGNING_KEY"] = (self.outside / signer).read_text()
        self.shell(SCRIPTS["Give the key to an agent"])
        del self.environment["SIGNING_KEY"]
        self.environment |= dict(line.split("=") for line in (temp / "GITHUB_ENV").read_text().splitlines())
        try:
            rerun = SCRIPTS["Rerun what is due"].replace("--due 20", f"--due {due} --python '{self.python}'")
            printed = self.shell(rerun, status, **standin) + self.stderr
        finally:
            self.shell(SCRIPTS["Stop the agent"])
        return printed, (temp / "GITHUB_OUTPUT").read_text() == "signed=true\n"

    def night(self, signer="north", **options):
        """Runs the workflow, has the gate judge its pull request, merges it, and gives the verifications."""
        self.printed, has_signed = self.measure(signer, **options)
        self.assertTrue(has_signed, self.printed)
        self.assertIn("gh pr create", self.shell(SCRIPTS["Open a pull request"]))
        self.findings = json.loads(self.shell("kilint --tracked --base main --format json"))["findings"]
        self.shell(f"git switch -q main; git merge -q reruns-{self.nights}")
        files = self.home.glob(f"records/reruns/{self.nights}/*/verification.json")
        return [json.loads(path.read_text())["spec"] for path in files]

    def test_these_tests_know_every_script_of_the_workflow(self):
        self.assertEqual((len(SCRIPTS), WORKFLOW.count(" run: ")), (5, 5))

    def test_from_a_solution_to_each_standing(self):
        (self.home / "mine.py").write_text(solution("torch.work(2e6); return x * 2"))
        (self.home / "problem.py").write_text(module("torch.work(6e6); return x * 2", "torch.rand(4, 8)"))
        flags = ("--solution=mine.py", "--problem=problem.py", "--out=records/mine", "--python", self.python)
        self.call(0, "--record", *flags)
        self.commit()
        for signer, speed, standing in (
            ("north", 1, "reproduced"),
            ("south", 1, "replicated"),
            ("south", 2, "disputed"),
            ("north", 2, "refuted"),
        ):
            self.night(signer, sources="", speed=speed)
            self.assertEqual(list(self.runs("standing").values()), [standing] * 2)
            self.assertEqual({f["rule"] for f in self.findings}, {"run-refuted"} if speed > 1 else set())
        self.assertEqual(list(self.runs("rank").values()), [None] * 2)

    def test_three_nights_cover_different_runs_and_first_places_first(self):
        for cohort in "ab":
            for place in (1, 2, 3):
                body = f"/* {cohort} */ standinWork(arguments->stream, {place}e6);"
                record = self.add(f"{cohort}{place}", kernel(body), place * 1e6)
                record.operation["metadata"]["name"] = cohort
                record.operation["spec"]["inputs"][0]["name"] = cohort
                record.workload["spec"]["tensors"] = {cohort: record.workload["spec"]["tensors"]["x"]}
                record.run["metadata"]["labels"] = {"host": "bench"}
        self.commit()
        names = {digest: name for name, digest in self.runs("digest").items()}
        nights = [sorted(names[one["runDigest"]] for one in self.night("north", due=2)) for _ in range(4)]
        self.assertEqual(nights, [["a1", "b1"], ["a2", "b2"], ["a3", "b3"], ["a1", "b1"]])

    def test_code_that_fails_does_not_fail_the_night_or_stay_first_in_line(self):
        self.add("broken", kernel("this is no C++;"), 1e6)
        self.add("crashing", kernel("__builtin_trap();"), 1e6)
        self.add("sound")
        self.commit()
        verdicts = sorted(one["verdict"] for one in self.night())
        self.assertEqual(verdicts, ["inconclusive", "inconclusive", "reproduced"])
        self.assertIn("::warning::", self.printed)
        self.assertEqual(self.runs("standing")["sound"], "reproduced")

    def test_code_is_found_in_each_of_several_folders(self):
        self.add("kernel")
        self.add("module", module(), 2e7)
        self.commit()
        (self.outside / "more code").mkdir()
        shutil.move(self.home / "source/module.py", self.outside / "more code")
        verifications = self.night(sources=f"source\r\n\r\n{self.outside}/more code")
        self.assertEqual([one["verdict"] for one in verifications], ["reproduced"] * 2)

    def test_a_verification_that_a_contributor_planted_is_not_signed(self):
        self.add("planted", kernel("standinWork(arguments->stream, 6e6);"))
        self.rerun(0, "--out=records/reruns/1", speed=1 / 3)
        (planted,) = self.home.rglob("verification.json")
        planted = planted.parent.rename(planted.parent.with_name("planted")) / planted.name
        self.commit()
        self.night()
        self.assertEqual(list(planted.parent.glob("*.sig")), [])
        self.assertEqual(self.runs("standing"), {"planted": "refuted"})

    def test_a_night_with_nothing_to_do_passes_and_proposes_nothing(self):
        (self.home / "records").rmdir()
        printed, has_signed = self.measure()
        self.assertEqual((has_signed, "found no" in printed), (False, True))

        record = self.add()
        (self.home / "records/project.json").write_text(json.dumps(record.project))
        self.records.clear()
        printed, has_signed = self.measure()
        self.assertEqual((has_signed, "found no runs" in printed), (False, True))

        self.add()
        printed, has_signed = self.measure(name="NVIDIA L40S", capability=89)
        self.assertEqual((has_signed, "hardware-mismatch" in printed), (False, True))

    def test_a_fault_of_the_machine_fails_the_night(self):
        self.add()
        self.shell(SCRIPTS["Check the card"], 4, devices=0)
        printed, has_signed = self.measure(status=2, sources="unmounted")
        self.assertEqual((has_signed, "unmounted" in printed), (False, True))

    def test_a_rehearsal_and_another_card_write_no_verification(self):
        self.add()
        self.rerun(3, "--trials=2", "--out=evidence")
        self.rerun(3, "--any-gpu", "--out=evidence", name="NVIDIA L40S", capability=89)
        self.assertEqual(len(list(self.home.rglob("result.json"))), 2)
        self.assertEqual(list(self.home.rglob("verification.json")), [])

    def test_a_whole_folder_of_evidence_may_lie_among_the_records(self):
        self.add()
        self.rerun(0, "--out=records/reruns", f"--sign={self.outside}/north")
        self.assertIn("1 reproduced", self.shell("kilint"))


if __name__ == "__main__":
    if not shutil.which("ssh-keygen"):
        skip_all("ssh-keygen is not installed")
    unittest.main()
