import json
import re
import resource

from sandbox import INTERVAL, ROOT, Sandbox, draft, faster, main


class Fix(Sandbox):
    def test_each_use_of_an_unknown_name_is_reported(self):
        self.write("mine.yaml", draft(('"name:matmul"', '"name:an-operation-that-nobody-wrote"')))
        result = self.call("kilint", "--diff", "mine.yaml", status=1)
        self.assertEqual(result.stderr.count('no operation is named "an-operation-that-nobody-wrote"'), 2)

    def test_one_fix_makes_a_hand_written_submission_valid(self):
        text = "\ufeff" + draft(
            ('"name:tiled"', "name:tiled   # plain"),
            ('"name:events"', "'name:events'"),
            ("status: passed", "status: passed  # name:h100 stays, as does größe"),
        ).replace("\n", "\r\n")
        path = self.write("-a b,é.yaml", text)
        path.chmod(0o640)
        listed = self.call("kilint", "--fix", "--", path.name).stdout
        self.assertIn("-a b,é.yaml:30: fixed workloads[0].spec.operationSpecDigest: name:matmul → ", listed)
        self.assertIn("Fixed 6 values in 1 file.", listed)
        self.assert_finds([])

        rows = map(json.loads, self.call("kidigest", "--format", "json", ".").stdout.splitlines())
        digests = {row["name"]: row["digest"] for row in rows}
        expected = re.sub(r"(Digest: ['\"]?)name:([\w-]+)", lambda m: m[1] + digests[m[2]], text)
        self.assertEqual(self.read(path), expected)
        self.assertEqual(path.stat().st_mode & 0o777, 0o640)
        before = path.stat()
        self.assertNotIn("Fixed", self.call("kilint", "--fix").stdout)
        self.assertEqual(path.stat().st_ino, before.st_ino)

    def test_the_manuals_example_becomes_valid(self):
        self.write("mine.yaml", (ROOT / "docs/submission.yaml").read_text())
        self.assert_finds([], "--fix", "mine.yaml")

    def test_a_change_cascades_across_files(self):
        self.write_split("r")
        projects, rest = self.read("r/run.yaml").split("runs:\n")
        self.write("r/a.yaml", projects + "workloads:\n" + self.read("r/workload.yaml"))
        self.write("r/run.yaml", "runs:\n" + rest)
        (self.top / "r/workload.yaml").unlink()
        self.edit("r/a.yaml", ("maximum: 65536", "maximum: 32768"))
        self.assertIn("Fixed 4 values in 2 files.", self.call("kilint", "--fix").stdout)
        self.assert_finds([])

    def test_diff_writes_nothing_and_git_applies_it(self):
        text = draft((INTERVAL, "[1, 2]")).rstrip("\n")
        names = {"a b.yaml": text, "é\t.yaml": draft(*faster("b")).replace("\n", "\r\n")}
        for name, content in names.items():
            self.write(name, content)
        self.call("kilint", "--diff", "--output", self.home / "patch", status=1)
        self.assertEqual({name: self.read(name) for name in names}, names)
        self.git("apply", self.home / "patch")
        self.assertEqual(self.read("a b.yaml"), self.sealed().rstrip("\n"))
        self.assertEqual(self.call("kilint", "--diff").stdout, "")
        self.assert_finds([])

    def test_diff_does_not_pass_what_it_cannot_mend(self):
        self.write("a.json", "{")
        self.assertIn("would mend none", self.call("kilint", "--diff", status=1).stderr)

    def test_a_diff_in_a_log_forges_nothing(self):
        text = draft(("status: passed", "status: passed # ##[error]forged"))
        patch = self.call(
            "kilint", "--diff", "-", input=text, status=1, env={"GITHUB_ACTIONS": "true"}
        ).stdout
        self.assertIn("forged", patch)
        self.assertNotIn("##[", patch)
        self.assert_refuses("--fix cannot write to standard input", "--fix", "-")

    def test_what_is_published_stays(self):
        self.write("a.yaml", self.sealed())
        self.commit()
        self.edit("a.yaml", ("PCIe", "SXM"))
        tampered = self.read("a.yaml")
        self.write("b.yaml", draft(*faster("b")))
        listed = self.call("kilint", "--fix", "--base", "main", status=1).stdout
        self.assertIn("cannot fix runs[0].run.spec.environmentDigest: the manifest is published", listed)
        self.assertEqual(self.read("a.yaml"), tampered)
        self.assertEqual(self.read("b.yaml"), self.sealed(*faster("b")))

    def test_a_catalog_and_a_baselined_run_stay(self):
        wrong = self.sealed((INTERVAL, "[1590001, 1609999]"))
        self.write("old/a.yaml", wrong)
        self.write("b.yaml", draft(*faster("b")))
        self.call("kilint", "--fix", "--catalog", "old", status=1)
        self.call("kilint", "--write-baseline", "known.json")
        self.call("kilint", "--fix", "--baseline", "known.json")
        self.assertEqual(self.read("old/a.yaml"), wrong)

    def test_a_failed_write_leaves_every_file_whole(self):
        small, large = draft(), draft(*faster("b")) + "#" * 9000
        self.write("a.yaml", small)
        self.write("b.yaml", large)

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

        self.assert_refuses("cannot write b.yaml", "--fix", preexec_fn=limit)
        self.assertIn(self.read("a.yaml"), (small, self.sealed()))
        self.assertEqual(self.read("b.yaml"), large)
        self.assertEqual(sorted(path.name for path in self.top.iterdir()), [".git", "a.yaml", "b.yaml"])
        self.call("kilint", "--fix")


main()
