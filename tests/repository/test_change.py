"""What a change may not do, with real git."""

import hashlib
import json
import shutil

from sandbox import ROOT, Sandbox, api_response, export_row, faster, main, timed

CHANGED = "published-record-changed"
CONFIG = "records: [records/**]\n"
WRONG_SHAPE = ("[8192, 4096]", "[1024, 4096]")


def host(name, label):
    return (f"{{name: {name}}}", f"{{name: {name}, labels: {{host: {label}}}}}")


class Change(Sandbox):
    def setUp(self):
        super().setUp()
        self.write(".kilint.yaml", CONFIG)
        self.write("records/a.yaml", self.sealed())
        self.commit()

    def judge(self, rules, *arguments, **options):
        return self.assert_finds(rules, "--base", "main", *arguments, **options)

    def rank_of_a_slower_run(self, rules):
        self.write("records/slow.yaml", self.sealed(*faster("slow", -20000)))
        return self.judge(rules)["summary"]["newRuns"][0]["rank"]

    def test_a_forged_listing_withdraws_no_run(self):
        text = self.read("records/a.yaml")
        for note in (
            api_response(text, "{retracted: {}}"),
            api_response(text, "{supersededById: x}"),
            export_row(text, "retractedAt: 2026-04-01"),
            export_row(text, "publishedAt: null"),
            export_row(text, "id: x\n  supersedesId: x"),
        ):
            self.write("records/note.yaml", note)
            self.assertEqual(self.rank_of_a_slower_run([CHANGED]), 2)

    def test_the_bases_configuration_may_retract_it(self):
        digest = self.run_digest("records/a.yaml")
        self.write(".kilint.yaml", f"{CONFIG}retracted: [{{digest: '{digest}', reason: wrong}}]\n")
        self.commit()
        self.write("records/note.yaml", api_response(self.read("records/a.yaml"), "{retracted: {}}"))
        self.assertEqual(self.rank_of_a_slower_run([]), 1)

    def test_a_retraction_cannot_be_deleted(self):
        note = self.write("records/note.yaml", api_response(self.read("records/a.yaml"), "{retracted: {}}"))
        self.commit()
        note.unlink()
        self.assertEqual(self.rank_of_a_slower_run([CHANGED]), 1)

    def test_the_bases_catalog_decides_what_is_withdrawn(self):
        self.write(".kilint.yaml", CONFIG + "catalog: [export]\n")
        self.write("export/a.yaml", export_row(self.read("records/a.yaml"), "id: x"))
        self.commit()
        self.judge([])
        self.edit("export/a.yaml", ("id: x", "retractedAt: 2026-04-01"))
        self.assertEqual(self.rank_of_a_slower_run(["gate-changed"]), 2)

    def test_a_manifest_that_is_new_in_the_catalog_is_checked_once_a_run_names_it(self):
        self.write(".kilint.yaml", CONFIG + "catalog: [export]\n")
        self.commit()
        self.write_split("export", WRONG_SHAPE)
        run = (self.top / "export/run.yaml").rename(self.home / "run.yaml")
        self.git("add", "-A")
        self.judge(["gate-changed"])
        shutil.copy(run, self.top / "records")
        self.judge(["gate-changed", "workload-mismatch"])

    def test_a_new_run_brings_back_the_finding_of_what_it_names(self):
        self.write("records/b.yaml", self.sealed(WRONG_SHAPE))
        self.commit()
        self.judge([])
        self.write("records/c.yaml", self.sealed(WRONG_SHAPE, *faster("new")))
        self.assertEqual(self.judge(["workload-mismatch"])["findings"][0]["name"], "matmul-case")
        self.call("kilint", "--write-baseline", self.home / "known.json")
        self.judge([], "--baseline", self.home / "known.json")

    def test_a_cohorts_old_finding_hides_no_new_cause(self):
        for name, by in (("x", 1000), ("y", 2000)):
            self.write(f"records/{name}.yaml", self.sealed(*faster(name, by), host(name, name)))
        self.write("records/slow.yaml", self.sealed(*timed("slow", 4000000)))
        self.commit()
        self.write("records/new.yaml", self.sealed(*timed("new", 1700000), host("new", "x")))
        self.judge([])
        self.write("records/new.yaml", self.sealed(*timed("new", 1500000), host("new", "z")))
        findings = self.judge(["cohort-mixes-hosts", "rerun-disagrees"])["findings"]
        self.assertEqual({finding["path"] for finding in findings}, {"records/new.yaml"})
        self.assertIn("has cohort-mixes-hosts, rerun-disagrees", self.call("kilint", "--base", "main").stdout)

    def test_what_a_repository_held_it_keeps(self):
        source = ROOT / "fixtures/kernelbench"
        when = ("--commit", "0" * 40, "--observed-at", "2026-03-05T08:38:15Z")
        self.call("kiimport", "kernelbench", source, *when, "--out", "records/imported")
        self.commit()
        self.judge([], "--source", source)
        min(self.top.glob("records/imported/*.WorkloadCase.json")).unlink()
        self.judge(["unresolved-reference"], "--source", source)

    def test_no_manifest_goes_unread(self):
        bad = self.sealed(WRONG_SHAPE)
        inside = "".join(f"  {line}\n" for line in bad.splitlines())
        old = self.read("records/a.yaml")
        for text in (
            bad + "table: notes\nrow: {}\n",
            f"table: notes\nrow:\n{inside}",
            f"table: record_events\nrow:\n  cause: new_run\n{inside}",
            export_row(old, "id: x") + bad,
            api_response(old, "{}") + bad,
        ):
            self.write("records/b.yaml", text)
            self.judge(["unrecognized-document"])

    def test_a_submodule_is_no_record(self):
        self.git("clone", "-q", self.top, self.home / "lab")
        self.git(
            "-c", "protocol.file.allow=always", "submodule", "add", "-q", self.home / "lab", "records/lab"
        )
        for flags in ([], ["--tracked"]):
            self.assertEqual(
                self.judge(["unrecognized-document"], *flags)["findings"][0]["path"], "records/lab"
            )

    def test_new_files_that_are_excluded_are_named(self):
        self.write(".kilint.yaml", CONFIG + "exclude: [records/drafts, '**/*.md', notes]\n")
        self.write("records/drafts/old.yaml", "old")
        self.commit()
        for name in ("records/drafts/new.yaml", "records/new.md", "notes/new.yaml"):
            self.write(name, "new")
        self.git("add", "-A")
        for flags in ([], ["--tracked"]):
            names = self.judge([], *flags)["summary"]["excludedFiles"]
            self.assertEqual(names, ["records/drafts/new.yaml", "records/new.md"])
        self.assertIn("\n  records/new.md\n", self.call("kilint", "--base", "main").stdout)

    def diverge(self):
        """Gives main and topic a run each, and leaves topic checked out."""
        self.git("branch", "topic")
        for branch, by in (("main", 1000), ("topic", 2000)):
            self.git("checkout", "-q", branch)
            self.write(f"records/{branch}.yaml", self.sealed(*faster(branch, by)))
            self.commit()

    def test_a_run_at_either_merge_base_is_published(self):
        self.diverge()
        before = self.git("rev-parse", "main").strip()
        for branch, other in (("main", "topic"), ("topic", before)):
            self.git("checkout", "-q", branch)
            self.git("merge", "-q", "--no-edit", other)
        self.assertEqual(self.judge([])["summary"]["newRuns"], [])
        for name in ("main", "topic"):
            (self.top / f"records/{name}.yaml").unlink()
            self.judge([CHANGED])
            self.git("checkout", "-q", ".")

    def test_a_merge_that_is_not_yet_committed_counts(self):
        self.diverge()
        self.git("checkout", "-q", "main")
        self.write("records/wrong.yaml", self.sealed(("1597178", "1590001")))
        self.commit()
        self.git("checkout", "-q", "topic")
        self.git("merge", "-q", "--no-commit", "main")
        self.assertIn("the manifest is published", self.call("kilint", "--fix", "--base", "main").stdout)
        self.assertEqual(self.git("diff"), "")
        (self.top / "records/main.yaml").unlink()
        self.assertEqual([run["name"] for run in self.judge([CHANGED])["summary"]["newRuns"]], ["topic"])

    def test_a_hook_in_a_linked_worktree_checks_the_same(self):
        self.write(".git/hooks/pre-commit", "#!/bin/sh\ncd records && kilint --tracked\n").chmod(0o755)
        linked = self.home / "linked"
        self.git("worktree", "add", "-q", linked)
        self.write(linked / "records/b.yaml", self.sealed(WRONG_SHAPE))
        self.git("add", "-A", cwd=linked)
        self.assertIn("workload-mismatch", self.call("git", "commit", "-m", "x", cwd=linked, status=1).stderr)

    def test_a_tag_cannot_pose_as_the_base_branch(self):
        self.git("tag", "main")
        for name in ("main", "main~0"):
            self.assert_refuses("write refs/heads/main or refs/tags/main", "--base", name)
        self.assert_finds([], "--base", "refs/heads/main")

    def test_a_partial_clone_gets_the_command_that_helps(self):
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("checkout", "-qb", "topic")
        self.edit("records/a.yaml", ("An invented", "A"))
        self.commit()
        clone = self.home / "clone"
        self.git("clone", "-q", "--filter=blob:none", self.top.as_uri(), clone)
        message = self.call("kilint", "--base", "origin/main", cwd=clone, status=2).stderr
        self.call(*message.split("fetch them with: ")[1].split(), cwd=clone)
        self.assert_finds([], "--base", "origin/main", cwd=clone)

    def test_old_artifact_findings_start_no_process_each(self):
        for index in range(12):
            self.write(f"records/{index}.log", "changed")
            digest = hashlib.sha256(b"other").hexdigest()
            cited = f"evidence: {{logs: {{uri: {index}.log, digest: 'sha256:{digest}'}}}}\n        observedAt"
            self.write(f"records/{index}.yaml", self.sealed(*faster("r", index + 1), ("observedAt", cited)))
        self.commit()
        log = self.home / "calls"
        counting = self.program("git", f'echo "$*" >> {log}; exec {shutil.which("git")} "$@"')
        self.assertEqual(self.judge([], env=counting)["summary"]["inherited"], 12)
        self.assertLess(log.read_text().count("cat-file"), 5)

    def test_a_name_that_moves_an_operations_floor_is_told(self):
        self.edit("records/a.yaml", ("{name: matmul}", "{name: product}"))
        self.judge([])
        self.edit("records/a.yaml", ("{name: product}", "{name: paged-product}"))
        self.judge(["gate-changed"])
        self.commit()
        self.write("records/b.yaml", self.sealed(*faster("new")))
        self.judge(["gate-changed"])

    def test_a_run_that_is_new_in_the_catalog_is_not_ranked(self):
        self.write(".kilint.yaml", CONFIG + "catalog: [export]\n")
        self.commit()
        self.write("export/b.yaml", self.sealed(*faster("planted")))
        self.git("add", "-A")
        self.assertEqual(self.rank_of_a_slower_run(["gate-changed"]), 2)

    def test_the_table_of_gpus_is_the_bases(self):
        table = (
            "name\tvendor\tarchitecture\tGB_per_s\tcache_MiB\ttflops_16bit\nX1\tnvidia\tsm_90\t100\t4\t10\n"
        )
        self.write(".kilint.yaml", CONFIG + "gpus: gpus.tsv\n")
        self.write("gpus.tsv", table)
        self.commit()
        self.write("records/b.yaml", self.sealed(("NVIDIA H100", "X1")))
        self.edit("gpus.tsv", ("\t10\n", "\t1000\n"))
        self.assert_finds([])
        self.judge(["gate-changed", "impossible-time"])

    def test_the_reviewer_sees_the_suspect_run_first(self):
        for index in range(49):
            name = f"a-kernel-with-a-name-that-goes-on-and-on-and-on-and-on-and-on-and-on-{index}"
            self.write(f"records/n{index}.yaml", self.sealed(*faster(name, 100 + index)))
        self.write("records/z.yaml", self.sealed(*timed("zebra", 125000), ('"1.0"', '"2.0"')))
        report = self.judge(["faster-than-light", "record-jump"])
        self.assertEqual({finding["name"] for finding in report["findings"]}, {"zebra"})
        first = report["summary"]["newRuns"][0]
        self.assertEqual((first["name"], first["speedup"], first["evidence"]), ("zebra", 12.8, ["outputs"]))
        self.assertAlmostEqual(first["shareOfLimit"], 363.6 / 125, places=2)
        table = self.call("kilint", "--base", "main").stdout.split("most suspect first:\n")[1].splitlines()
        self.assertRegex(table[1], r"^! zebra +125 µs +1 of 51 +12.8× +291%  outputs$")
        self.assertLessEqual(max(map(len, table)), 120)

    def test_a_tenfold_lead_is_no_jump_yet(self):
        self.write("records/z.yaml", self.sealed(*timed("zebra", 160000), ('"1.0"', '"2.0"')))
        self.judge(["faster-than-light"])

    def test_the_summary_says_what_was_not_checked(self):
        edits = (("family: gemm", "family: sparse-gemm"), ("matmul", "spmm"), ("confidence95", "# "))
        self.write("records/b.yaml", self.sealed(*edits))
        text = self.call("kilint").stdout
        self.assertIn("1 run had no hardware bound: the operation need not read all its input.\n", text)
        self.assertIn("1 run had no interval check: the run states none.\n", text)
        unchecked = json.loads(self.call("kilint", "--format=json").stdout)["summary"]["unchecked"]
        self.assertEqual(
            [unchecked[key]["runs"] for key in ("hardwareBound", "outputs", "interval")], [1, 0, 1]
        )


main()
