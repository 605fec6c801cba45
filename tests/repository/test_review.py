"""What the gate says of a change besides its new runs, and the changes that must not pass in silence."""

import json
import re
import shutil
from xml.etree import ElementTree

from contest import CARD, REFERENCE, Contest
from sandbox import ROOT, Sandbox, main
from signing import CONFIG

CHANGED = "published-record-changed"
RENAMED = "published-record-renamed"
REPEATED = "refuted-claim-repeated"
LIMITS = "maxAbsoluteError: 0.01, maxRelativeError: 0.02"
NEW_DATE = ("2026-03-05", "2026-04-01")


def operation(name):
    """The edits that give the sample another operation."""
    return [
        ("maximum: 65536", "maximum: 32768"),
        ("name: matmul}", f"name: {name}}}"),
        ('"name:matmul"', f'"name:{name}"'),
    ]


class Review(Contest):
    def setUp(self):
        super().setUp()
        self.enter("old", 2)
        self.commit()

    def judge(self, rules, *arguments):
        self.git("add", "-A")
        return self.assert_finds(rules, "--tracked", "--base=main", *arguments)["summary"]

    def undo(self):
        self.git("reset", "-q", "--hard")

    def test_a_deleted_signer_returns_a_refuted_run_and_every_format_says_so(self):
        self.measure("old", 4)
        (move,) = self.judge(["run-refuted"])["standingChanges"]
        self.assertEqual((move["after"], move["isRanked"]), ("refuted", False))
        self.commit()
        self.write("signers", self.signer("south"))
        summary = self.judge(["gate-changed"])
        self.assertRegex(
            summary["standingChanges"][0]["reason"], "north says.*no longer counts.*not in signers"
        )
        self.assertEqual(
            [(one["kind"], bool(one["after"])) for one in summary["firstPlaces"]],
            [("board", False), ("cohort", True)],
        )
        words = "old goes from refuted to unverified and returns to the rankings"
        step = {"GITHUB_STEP_SUMMARY": str(self.home / "step")}
        for name in ("text", "github", "sarif", "junit"):
            shown = self.call("kilint", "--base=main", f"--format={name}", env=step).stdout
            self.assertIn(words, shown, name)
        self.assertIn(words, ElementTree.fromstring(shown).findtext("testsuite/system-out"))
        self.assertIn(words, (self.home / "step").read_text())

    def test_other_edits_of_the_configuration_show_their_effect(self):
        self.measure("old", 4)
        self.commit()
        for config in (CONFIG + "exclude: [records/reruns]\n", "records: [records/**]\n"):
            self.write(".kilint.yaml", config)
            self.assertTrue(self.lint("--base=main")["summary"]["standingChanges"][0]["isRanked"])
        self.retract("old")
        self.assertEqual(
            self.judge(["gate-changed"])["standingChanges"][0]["reason"], "it is retracted (a wrong file)"
        )

    def test_first_places_and_regressions(self):
        self.measure("old", 2)
        self.commit()
        self.enter("slower", 3, NEW_DATE, ('"580.1"', '"570.1"'), project="old")
        self.enter("stranger", 3)
        self.enter("faster", 1.5)
        self.measure("faster", 1.5)
        summary = self.judge([])
        (regression,) = summary["regressions"]
        self.assertEqual(
            (regression["run"]["name"], regression["last"]["name"], regression["slowdown"]),
            ("slower", "old", 1.5),
        )
        self.assertEqual(
            [(one["kind"], one["before"]["name"], one["after"]["name"]) for one in summary["firstPlaces"]],
            [("board", "old", "faster"), ("cohort", "old", "faster")],
        )
        self.assertEqual((summary["novelties"], summary["standingChanges"]), ([], []))

    def test_new_problems_and_tolerances_are_named(self):
        for edits, kinds in (
            ([("0.02}", "0.015}")], ["workload", "tolerance"]),
            ([("Sample harness", "Another")], ["protocol"]),
            (operation("product"), ["operation", "workload"]),
        ):
            self.enter("new", 2, *edits)
            self.assertEqual([one["kind"] for one in self.judge([])["novelties"]], kinds)

    def test_a_refuted_claim_gets_no_rank_by_being_made_again(self):
        self.measure("old", 3)
        self.commit()
        for claim, edits, code, is_repeat in (
            (2, [NEW_DATE], "# old\n", True),
            (2.01, [('"580.1"', '"570.1"'), ('"1.0"', '"1.1"')], "# old\n", True),
            (1.5, [], "# old\n", True),
            (2.9, [], "# old\n", False),
            (2, [], "# other\n", False),
            (2, [("PCIe", "SXM")], "# old\n", False),
        ):
            with self.subTest(claim=claim, edits=edits):
                self.enter("second", claim, *edits, code=code, project="old")
                (run,) = self.judge([REPEATED] if is_repeat else [])["newRuns"]
                self.assertEqual(run["rank"] is None, is_repeat)
        self.enter("second", 2, NEW_DATE, code="# old\n", project="old")
        self.measure("second", 2)
        self.assertEqual(self.judge([])["newRuns"][0]["rank"], 1)

    def test_looser_limits(self):
        another = operation("product")
        for edits, is_loose in (
            ([(LIMITS, "maxAbsoluteError: 0.1, maxRelativeError: 0.001")], True),
            ([(LIMITS, LIMITS + ", nanPolicy: ignore")], True),
            ([(", " + LIMITS, "")], True),
            ([(LIMITS, "maxAbsoluteError: 0.01")], False),
            ([*another, (LIMITS, "maxAbsoluteError: 0.1")], False),
            ([*another, (LIMITS, "maxAbsoluteError: 1e9")], True),
            ([*another, (LIMITS, "maxRelativeError: 1")], True),
        ):
            with self.subTest(edits):
                self.enter("new", 2, *edits)
                self.judge(["loose-tolerance"] if is_loose else [])

    def test_an_imported_runs_id_with_other_figures(self):
        native = (
            "  observedAt:",
            "  sourceNative: {source: elsewhere, externalId: one}\n        observedAt:",
        )
        self.enter("imported", 2, native)
        self.commit()
        self.enter("same", 2, native, NEW_DATE)
        self.judge([])
        self.undo()
        self.retract("imported")
        self.enter("forged", 1.5, native)
        self.judge(["external-id-reused", "gate-changed"])
        self.git("commit", "-qm", "Retract", ".kilint.yaml")
        self.judge([])

    def test_the_code_and_the_reference_of_a_published_run_must_stay(self):
        code = "records/old/kernel.py"
        self.write("src/kernel.py", self.read(code))
        self.commit()
        for change, others in (
            ((self.top / code).unlink, []),
            (lambda: self.write(code, "# faster\n"), ["syntax"]),
            (lambda: self.git("mv", code, "records/old/other.py"), []),
            ((self.top / "records/reference.py").unlink, ["artifact-mismatch"]),
        ):
            change()
            self.git("add", "-A")
            found = self.lint("--tracked", "--base=main", status=1)["findings"]
            self.assertIn((CHANGED, "error"), [(one["rule"], one["severity"]) for one in found])
            self.assertLessEqual(len(found), 1 + len(others))
            self.undo()
        self.git("mv", "records/old", "records/moved")
        self.write("src/kernel.py", "# work goes on\n")
        self.judge([])

    def test_code_that_is_worked_on_elsewhere_gets_only_a_warning(self):
        self.enter("pinned", 2, ('version: "1.0"', f"commit: '{'a' * 40}'"))
        for name in ("old", "pinned"):
            self.write(f"src/{name}/kernel.py", self.read(f"records/{name}/kernel.py"))
            (self.top / f"records/{name}/kernel.py").unlink()
        self.commit()
        shutil.rmtree(self.top / "src")
        (finding,) = self.lint("--base=main")["findings"]
        self.assertEqual((finding["severity"], finding["path"]), ("warning", "src/old/kernel.py"))

    def test_so_does_pinned_code_that_is_worked_on_beside_its_record(self):
        self.write(".kilint.yaml", CONFIG + 'exclude: ["**/*.py"]\n')
        self.enter("pinned", 2, ('version: "1.0"', f"commit: '{'a' * 40}'"))
        self.commit()
        self.write("records/pinned/kernel.py", "# work goes on\n")
        (finding,) = self.lint("--base=main")["findings"]
        self.assertEqual((finding["rule"], finding["severity"]), (CHANGED, "warning"))

    def test_another_name_or_project(self):
        for pattern, new in (
            (r"name: old}\n      spec:\n        impl", "name: mine}\n      spec:\n        impl"),
            (r"name: code-\w+", "name: mine"),
        ):
            self.write("records/old/run.yaml", re.sub(pattern, new, self.read("records/old/run.yaml")))
            self.judge([RENAMED])
            self.undo()
        self.enter("thief", 2.5, code="# old\n")
        self.judge([RENAMED])

    def test_a_time_that_only_the_operations_name_excuses_is_marked(self):
        self.enter("new", 0.1, *operation("sparse-matmul"))
        self.assertAlmostEqual(self.judge([])["newRuns"][0]["excusedByName"], 3.6, 1)
        self.assertRegex(self.call("kilint", "--base=main").stdout, r"! new .*\n.*3.64× too fast")

    def test_code_that_is_nowhere_is_no_evidence(self):
        self.write(".kilint.yaml", CONFIG + "require: [source]\n")
        self.commit()
        self.enter("new", 2)
        self.assertIn("source", self.judge([])["newRuns"][0]["evidence"])
        (self.top / "records/new/kernel.py").unlink()
        self.assertNotIn("source", self.judge(["evidence-missing"])["newRuns"][0]["evidence"])
        self.enter("new", 2, ('version: "1.0"', f"commit: '{'a' * 40}'"))
        (self.top / "records/new/kernel.py").unlink()
        self.judge([])

    def test_a_comparison_lapses_with_a_retraction_and_the_run_may_go(self):
        self.enter("plain", 4, code=REFERENCE)
        spec = {"runs": [self.claims[name][0] for name in ("old", "plain")], "speedup": 2}
        claim = {
            "apiVersion": "kitools/v1",
            "kind": "Comparison",
            "metadata": {"name": "claim"},
            "spec": spec,
        }
        self.write("records/claim.json", json.dumps(claim))
        self.retract("old")
        self.commit()
        self.assert_finds([], "--tracked")
        for arguments in (
            ("kireport", "records"),
            ("kireport", "records", "--run=old", "--format=json"),
            ("kicompare", "old", "plain", "--catalog=records"),
        ):
            self.assertIn("retracted (a wrong file)", self.call(*arguments, status=None).stdout)
        self.write("records/second.json", json.dumps(claim | {"spec": spec | {"speedup": 2.01}}))
        self.judge(["incomparable-runs"])
        self.undo()
        shutil.rmtree(self.top / "records/old")
        self.judge([])
        self.assert_finds([], "--tracked")


class Outside(Sandbox):
    def test_after_init_of_a_directory_other_files_do_not_fail_the_hook(self):
        self.write("timings/a.yaml", self.sealed())
        self.write("examples/invalid.yaml", self.sealed().replace("status: passed", "status: 1"))
        self.call("kilint", "--init", "timings")
        self.commit()
        self.assertEqual(self.assert_finds([], "--tracked")["summary"]["runs"], 1)
        self.assert_finds(["schema"], "examples")
        self.git("mv", "timings/a.yaml", "examples")
        self.assert_finds([CHANGED], "--tracked", "--base=main")


class Keys(Contest):
    """The manual's steps. The run is refuted after each of them."""

    def setUp(self):
        super().setUp()
        self.enter("boast", 2)
        self.measure("boast", 4)
        self.commit()

    def merge(self):
        moves = self.lint("--base=main")["summary"]["standingChanges"]
        self.assertEqual((moves, self.report()["runs"][0]["rank"]), ([], None))
        self.commit()

    def test_rotating_a_key_or_replacing_a_lost_one(self):
        (lines,) = re.findall(r"```\n(nightly .*?)```", (ROOT / "docs/reruns.md").read_text(), re.S)
        for mark, key in (("OLD…", "north"), ("NEW…", "fresh")):
            lines = lines.replace(mark, self.key(key).with_suffix(".key.pub").read_text().split()[1])
        self.write("signers", lines)
        self.merge()
        self.measure("boast", 4, "fresh", observedAt="2026-10-02T00:00:00Z")
        self.merge()
        self.assertEqual((self.boards()[0]["signer"], self.ranks()), ("nightly", {"boast": 1}))

    def test_revoking_a_stolen_key(self):
        self.write("signers", self.signer("north") + self.signer("fresh", principal="north"))
        self.merge()
        self.measure("boast", 4, "fresh", device=CARD)
        self.merge()
        self.write("signers", self.signer("fresh", principal="north"))
        self.merge()


main("ssh-keygen")
