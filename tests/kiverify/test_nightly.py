"""Reruns that count: the nightly example's own scripts, on the stand-in, with real git and ssh-keygen."""

import json
import re
import shutil
import textwrap
import unittest

from harness import BUILD, ROOT, KiverifyTest, kernel, module, skip_all, solution

WORKFLOW = (ROOT / "docs/workflows/nightly-rerun.yml").read_text()
SCRIPTS = [textwrap.dedent(text) for text in re.findall(r"run: \|\n((?: {10}.*\n)+)", WORKFLOW)]


class Nightly(KiverifyTest):
    def setUp(self):
        super().setUp()
        self.outside = self.temporary_directory("runner")
        self.environment |= {
            "PATH": f"{self.outside}:{BUILD / 'bin'}:{self.environment['PATH']}",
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

    def shell(self, script, **standin):
        return self.call(0, "-ec", script, program="bash", **standin)

    def commit(self):
        self.shell("git add .kilint.yaml signers records; git commit -qm Records")

    def runs(self, field):
        report = json.loads(self.call(0, "records", "--format=json", program="kireport"))
        return {run["name"]: run[field] for run in report["runs"]}

    def night(self, signer, due=20, source="source", **standin):
        """Runs the workflow, has the gate judge its pull request, merges it, and gives the verifications."""
        self.nights += 1
        self.environment |= {
            "SOURCE": source,
            "RUNNER_TEMP": str(self.temporary_directory("night")),
            "GITHUB_RUN_ID": str(self.nights),
            "SIGNING_KEY": (self.outside / signer).read_text(),
        }
        rerun, sign, propose = SCRIPTS
        self.shell(rerun.replace("--due 20", f"--due {due} --python '{self.python}'"), **standin)
        self.shell(sign)
        self.assertIn("gh pr create", self.shell(propose))
        self.findings = json.loads(self.shell("kilint --tracked --base main --format json"))["findings"]
        self.shell(f"git switch -q main; git merge -q reruns-{self.nights}")
        files = self.home.glob(f"records/reruns/{self.nights}/*/verification.json")
        return [json.loads(path.read_text())["spec"] for path in files]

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
            self.night(signer, source="records", speed=speed)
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

    def test_code_that_fails_does_not_stay_first_in_line(self):
        self.add("broken", kernel("this is no C++;"), 1e6)
        self.add("sound")
        self.shell("kiverify records --source source --rerun --due 2 --out records/reruns || true")
        verdicts = [json.loads(path.read_text())["spec"] for path in self.home.rglob("verification.json")]
        self.assertEqual(sorted(one["verdict"] for one in verdicts), ["inconclusive", "reproduced"])

    def test_a_rehearsal_and_another_card_write_no_verification(self):
        self.add()
        self.rerun(3, "--trials=2", "--out=evidence")
        self.rerun(3, "--any-gpu", "--out=evidence", name="NVIDIA L40S", capability=89)
        self.assertEqual(len(list(self.home.rglob("result.json"))), 2)
        self.assertEqual(list(self.home.rglob("verification.json")), [])

    def test_a_whole_folder_of_evidence_may_lie_among_the_records(self):
        self.add()
        self.rerun(0, "--out=records/reruns")
        self.shell(
            f"ssh-keygen -Y sign -f {self.outside}/north -n kitools records/reruns/*/verification.json"
        )
        self.assertIn("1 reproduced", self.shell("kilint"))


if __name__ == "__main__":
    if not shutil.which("ssh-keygen"):
        skip_all("ssh-keygen is not installed")
    unittest.main()
