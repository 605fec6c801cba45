import hashlib
import re

from sandbox import INTERVAL, Sandbox, faster, main

WRONG = (("tiled-run", "wrong"), (INTERVAL, "[1590001, 1609999]"))
CHANGED = ["published-record-changed"]


class Base(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("records/a.yaml", self.sealed())
        self.commit()

    def judge(self, rules, **options):
        """Judges the working tree as a branch off main."""
        return self.assert_finds(rules, "--base", "main", **options)

    def test_an_edit_with_resealed_digests_is_blocked(self):
        digest = self.run_digest("records/a.yaml")
        for edits in (faster("tiled-run"), [("PCIe", "SXM")]):
            self.write("records/a.yaml", self.sealed(*edits))
            self.assert_finds([])
            finding = self.judge(CHANGED)["findings"][0]
            self.assertEqual((finding["subject"], finding["pointer"]), (digest, "/runs/0/run/spec"))

    def test_a_record_that_is_renamed_out_of_sight_is_blocked(self):
        for name in ("a.txt", ".a.yaml"):
            self.git("mv", "records/a.yaml", f"records/{name}")
            self.assertEqual(self.judge(CHANGED)["findings"][0]["path"], "records/a.yaml")
            self.git("reset", "-q", "--hard")

    def test_a_move_and_new_metadata_are_fine(self):
        self.git("mv", "records", "else where")
        self.edit("else where/a.yaml", ("{name: tiled-run}", "{name: tiled-run, title: Tiled}  # Clearer."))
        self.assertEqual(self.judge([])["summary"]["newRuns"], [])

    def test_a_record_cannot_move_behind_a_linked_directory(self):
        (self.top / ".store").mkdir()
        self.git("mv", "records/a.yaml", ".store/a")
        (self.top / "link").symlink_to(".store")
        (self.top / "records").mkdir(exist_ok=True)
        (self.top / "records/a.yaml").symlink_to("../link/a")
        self.git("add", "--all")
        self.assert_finds(CHANGED, "--tracked", "--base", "main")

    def test_a_sparse_checkout_is_not_taken_for_a_removal(self):
        self.git("update-index", "--skip-worktree", "records/a.yaml")
        (self.top / "records/a.yaml").unlink()
        self.assert_refuses("sparse checkout", "--tracked", "--base", "main")

    def test_an_old_finding_does_not_cover_another_about_the_same_run(self):
        self.write("records/b.yaml", self.sealed().replace("PCIe", "SXM"))
        self.commit()
        self.write("records/c.yaml", self.sealed().replace("PCIe", "NVL"))
        self.assertEqual(self.judge(["digest-mismatch"])["findings"][0]["path"], "records/c.yaml")

    def test_a_baseline_does_not_cover_a_new_run_of_a_missing_workload(self):
        def write_lost(name, by):
            text = re.sub(
                r"(workloadDigest: \W?sha256:)\w+", r"\g<1>" + "1" * 64, self.sealed(*faster(name, by))
            )
            self.write(f"records/{name}.yaml", text)

        write_lost("b", 10000)
        self.write(".kilint.yaml", "baseline: known.json\n")
        self.lint("--write-baseline", "known.json")
        self.commit()
        self.judge([])
        write_lost("c", 20000)
        self.judge(["unresolved-reference"])

    def test_a_report_does_not_replace_the_settings(self):
        self.write(".kilint.yaml", "exclude: []\n")
        self.assert_refuses("would overwrite", "--output", ".kilint.yaml")

    def test_a_copy_in_a_catalog_does_not_excuse_an_edit(self):
        export = self.write(self.home / "export.yaml", self.read("records/a.yaml"))
        self.write("records/a.yaml", self.sealed(*faster("tiled-run")))
        self.assert_finds(CHANGED, "--base", "main", "--catalog", export)

    def test_a_link_that_a_walk_passes_over_is_not_taken_for_a_removal(self):
        self.write("elsewhere.yaml", self.sealed(*faster("b")))
        (self.top / "records/b.yaml").symlink_to("../elsewhere.yaml")
        self.commit()
        self.assert_finds([], "--base", "main", "records")

    def test_an_old_line_is_not_blamed_on_the_next(self):
        self.write("stream.jsonl", '{"broken"\n')
        self.commit()
        self.write("stream.jsonl", '{"new"\n{"broken"\n')
        self.assertEqual(self.judge(["syntax"])["findings"][0]["line"], 1)

    def test_a_new_host_label_is_blocked(self):
        self.edit("records/a.yaml", ("{name: tiled-run}", "{name: tiled-run, labels: {host: other}}"))
        self.assertIn('was none, and is now "other"', self.judge(CHANGED)["findings"][0]["message"])

    def test_an_old_finding_is_not_blamed(self):
        self.write("records/wrong.yaml", self.sealed(*WRONG))
        self.write("broken.json", "{")
        self.commit()
        self.git("mv", "broken.json", "moved.json")
        self.write("records/b.yaml", self.sealed(*faster("b")))
        self.assertEqual(self.judge([])["summary"]["inherited"], 2)
        self.write("moved.json", "[")
        self.judge(["syntax"])

    def test_an_old_error_does_not_cover_a_new_broken_reference(self):
        self.write("records/old.yaml", "apiVersion: kernelindex.dev/v1alpha1\nkind: WorkloadCase\n")
        self.commit()
        self.judge([])
        self.write_split("new")
        (self.top / "new/workload.yaml").unlink()
        self.edit("new/run.yaml", ('workloadDigest: "', f'workloadDigest: "sha256:{"0" * 64}" # '))
        self.lint("--base", "main", status=1)

    def test_an_old_error_does_not_cover_a_new_comparison_of_no_run(self):
        self.write("records/old.yaml", "")
        self.commit()
        head = "apiVersion: kitools/v1\nkind: Comparison\nmetadata: {name: x}\n"
        self.write("records/claim.yaml", head + "spec: {runs: [tiled-run, no-such-run], speedup: 50}\n")
        self.judge(["unresolved-reference"])

    def test_an_old_error_does_not_cover_a_new_run_whose_operation_is_missing(self):
        def without_operation(text):
            return re.sub(r"(?s)operations:\n.*?(?=workloads:\n)", "", text)

        self.write("records/a.yaml", without_operation(self.sealed()))
        self.write("records/old.yaml", "apiVersion: kernelindex.dev/v1alpha1\nkind: OperationSpec\nspec: [\n")
        self.commit()
        self.judge([])
        self.write("records/b.yaml", without_operation(self.sealed(*faster("b"))))
        self.judge(["syntax"])

    def test_an_invalid_file_may_move_but_not_multiply(self):
        invalid = self.sealed().replace("mean: 1600000", "mean: x")
        self.write("records/old.yaml", invalid)
        self.commit()
        self.git("mv", "records/old.yaml", "records/moved.yaml")
        self.judge([])
        self.write("records/copy.yaml", invalid)
        self.judge(["schema", "schema"])

    def test_a_catalog_may_be_a_pipe(self):
        self.write_split("split", ("tiled-run", "other"))
        (self.top / "split/workload.yaml").rename(self.home / "workload.yaml")
        self.call("bash", "-c", "kilint split --base main --catalog <(cat ~/workload.yaml)")

    def test_an_old_missing_digest_does_not_cover_a_new_run(self):
        self.write_split("records")
        for name in ("a", "workload"):
            (self.top / f"records/{name}.yaml").unlink()
        self.commit()
        self.judge([])
        self.write("records/b.yaml", self.read("records/run.yaml").replace("08:38:15", "09:00:00"))
        self.judge(["unresolved-reference"])

    def test_a_changed_artifact_is_blamed_and_an_old_one_is_not(self):
        logs = f'evidence: {{logs: {{uri: log, digest: "sha256:{"0" * 64}"}}}}\n        observedAt:'
        self.write("records/b.yaml", self.sealed(*faster("b"), ("observedAt:", logs)))
        self.write("records/log", "old")
        self.commit()
        self.assert_finds(["artifact-mismatch"])
        self.judge([])
        self.write("records/log", "new")
        self.judge(["artifact-mismatch"])

    def test_a_change_cannot_loosen_its_gate(self):
        self.write("records/wrong.yaml", self.sealed(*WRONG))
        for config in ("rules: {ci-mismatch: off, gate-changed: off}", "exclude: [records/wrong.yaml]"):
            self.write(".kilint.yaml", config)
            self.assert_finds([])
            self.judge(["ci-mismatch", "gate-changed"])
            self.assert_finds(["ci-mismatch", "gate-changed"], "--base", "main", "--config", ".kilint.yaml")

    def test_a_change_cannot_extend_its_baseline(self):
        self.write(".kilint.yaml", "baseline: known.json\n")
        self.call("kilint", "--write-baseline", "known.json")
        self.commit()
        self.write("records/wrong.yaml", self.sealed(*WRONG))
        self.call("kilint", "--write-baseline", "known.json")
        self.assert_finds([])
        self.assertEqual(self.judge(["ci-mismatch", "gate-changed"])["findings"][0]["path"], "known.json")
        self.write("known.json", "{")
        self.assert_refuses("known.json:1:", "--base", "main")

    def test_a_linked_configuration_is_read_from_the_base_too(self):
        self.write("ci/lint.conf", "{}\n")
        (self.top / ".kilint.yaml").symlink_to("ci/lint.conf")
        self.commit()
        self.judge([])
        self.write("ci/lint.conf", "rules: {published-record-changed: off}\n")
        (self.top / "records/a.yaml").unlink()
        self.judge([*CHANGED, "gate-changed"])

    def test_a_retraction_is_two_changes(self):
        self.write(
            ".kilint.yaml", f"retracted: [{{digest: '{self.run_digest('records/a.yaml')}', reason: x}}]"
        )
        self.write("records/b.yaml", self.sealed(*faster("slower", by=-5000)))
        self.git("rm", "-q", "records/a.yaml")
        self.judge([*CHANGED, "gate-changed"])
        self.git("checkout", "-q", "HEAD", "--", "records/a.yaml")
        self.git("add", ".kilint.yaml")
        self.git("commit", "-qm", "Retract a run")
        self.assertEqual(self.judge([])["summary"]["newRuns"][0]["rank"], 1)
        (self.top / "records/a.yaml").unlink()
        self.judge([])

    def test_a_branch_behind_main_is_not_blamed_and_nothing_is_touched(self):
        self.git("branch", "topic")
        self.write("records/newer.yaml", self.sealed(*faster("newer")))
        self.commit()
        self.git("checkout", "-q", "topic")
        self.write("records/b.yaml", self.sealed(*faster("b", by=5000)))
        self.commit()
        before = {path: path.read_bytes() for path in self.top.rglob("*") if path.is_file()}
        self.judge([])
        self.assert_finds([], "--tracked", "--base", "main", cwd=self.top / "records")
        self.assertEqual({path: path.read_bytes() for path in self.top.rglob("*") if path.is_file()}, before)

    def test_lists_new_runs_with_their_ranks(self):
        self.write("records/b.yaml", self.sealed(*faster("quick")))
        self.write("records/c.yaml", self.sealed(*faster("slow", by=-10000)))
        runs = self.judge([])["summary"]["newRuns"]
        self.assertEqual(
            [(r["name"], r["rank"], r["cohortSize"], [d["name"] for d in r["displaces"]]) for r in runs],
            [("quick", 1, 3, ["tiled-run"]), ("slow", 3, 3, [])],
        )
        text = self.call("kilint", "--base", "main").stdout
        self.assertRegex(text, r"2 new runs since \w{12}, most suspect first:\n.*\n  quick .* 1 of 3 ")
        self.assertIn("displaces tiled-run (1.6 ms, was rank 1)", text)

    def test_a_large_tie_of_displaced_runs_is_counted(self):
        for index in range(25):
            self.write(f"records/{index}.yaml", self.sealed(("08:38:15Z", f"09:00:{index:02}Z")))
        self.commit()
        self.write("records/quick.yaml", self.sealed(*faster("quick")))
        (run,) = self.lint("--base", "HEAD")["summary"]["newRuns"]
        self.assertEqual((len(run["displaces"]), run["displacedCount"]), (20, 26))
        self.assertIn("and 23 more", self.call("kilint", "--base", "HEAD").stdout)

    def test_a_record_in_git_lfs_is_protected(self):
        content = self.read("records/a.yaml")
        oid = hashlib.sha256(content.encode()).hexdigest()
        self.write(
            "records/a.yaml", f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize 1\n"
        )
        self.commit()
        self.write("records/a.yaml", content)
        self.assertEqual(self.judge([])["summary"]["newRuns"], [])
        self.write("records/a.yaml", self.sealed(*faster("tiled-run")))
        self.assert_refuses("git lfs fetch", "--base", "main")
        self.write(f".git/lfs/objects/{oid[:2]}/{oid[2:4]}/{oid}", content)
        self.judge(CHANGED)

    def test_missing_history_gives_the_remedy(self):
        self.assert_refuses('"mian" is no commit', "--base", "mian")
        self.assert_refuses("is no commit", "--base=--output=x")
        self.assert_refuses("--base needs a git repository", "--base", "main", cwd=self.home)
        self.git("checkout", "-qb", "topic")
        self.write("records/b.yaml", self.sealed(*faster("b")))
        self.commit()
        self.git("clone", "-q", "--depth=1", "--no-single-branch", self.top.as_uri(), self.home / "shallow")
        for revision in ("origin/main", "HEAD~1"):
            self.assert_refuses("fetch-depth: 0", "--base", revision, cwd=self.home / "shallow")
        self.git("checkout", "-q", "--orphan", "unrelated")
        self.assert_refuses("this branch has none", "--base", "main")
        self.commit()
        self.assert_refuses("no commit in common", "--base", "main")


main()
