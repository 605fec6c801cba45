"""What signed verifications make of a run, and what a change may do to them."""

import json
import shutil

from sandbox import faster, main
from signing import CONFIG, SignedRepository

REFUTED = "run-refuted"
UNTRUSTED = "verification-untrusted"
CHANGED = "published-record-changed"
NO = "not-reproduced"
CLAIM = (
    """{apiVersion: kitools/v1, kind: Comparison, metadata: {name: claim}, spec: {runs: [tiled-run, slow]}}"""
)


class Standings(SignedRepository):
    def test_a_change_to_some_files_is_judged_with_all_the_verdicts(self):
        self.verify("north", "not-reproduced")
        self.assert_finds(["run-refuted"], "--base", "main", "records/a.yaml")
        self.commit()
        report = self.assert_finds([], "--base", "main", "records/a.yaml")
        self.assertEqual(report["summary"]["inherited"], 1)

    def test_each_standing_in_turn(self):
        self.assert_stands("unverified")
        self.verify("north")
        self.assert_stands("reproduced")
        self.verify("south")
        self.assert_stands("replicated")
        self.verify("south", NO, day=2)
        self.assert_stands("disputed", [REFUTED], "south says not-reproduced")
        self.verify("north", NO, day=3)
        self.assert_stands("refuted", [REFUTED], "not ranked")
        self.verify("north", "inconclusive", day=4)
        self.assert_stands("refuted", [REFUTED])
        self.assertEqual(self.report()["runs"][0]["verifiedAt"], "2026-09-03T02:17:00Z")

    def test_one_party_or_one_measurement_does_not_replicate(self):
        name = self.verify("north")
        self.verify("north", day=2)
        shutil.copytree((self.top / name).parent, self.top / "records/copy")
        self.assert_stands("reproduced")
        self.verify("south")
        for line in (self.signer("south", principal="north"), self.signer("south", principal="x,n*")):
            self.write("signers", self.signer("north") + line)
            self.assert_stands("reproduced")

    def test_a_verification_that_two_have_signed_is_one_measurement(self):
        self.write("records/copy.json", self.read(self.verify("north")))
        self.sign("records/copy.json", "south")
        self.assert_stands("reproduced")

    def test_verdicts_that_are_not_firm(self):
        for verdict, fields in (
            ("reproduced", {"tolerancePercent": 5.1}),
            ("reproduced", {"audit": "failed"}),
            (NO, {"tolerancePercent": 0.1, "measuredNs": 1620000}),
        ):
            self.verify("north", verdict, **fields)
            self.assert_stands("unverified")
        self.verify("north", NO, tolerancePercent=50)
        self.assert_stands("refuted", [REFUTED])

    def test_a_verification_must_be_about_a_run_and_its_value(self):
        self.verify("north", reportedNs=1700000)
        self.assert_stands("unverified", ["claim-mismatch"])
        absent = "sha256:" + "1" * 64
        self.verify("north", runDigest=absent)
        self.assert_stands("unverified", ["unresolved-reference"])
        self.write(".kilint.yaml", f"{CONFIG}retracted: [{{digest: '{absent}', reason: wrong}}]\n")
        self.assert_stands("unverified")

    def test_a_date_in_the_future_cannot_outlast_later_verdicts_unseen(self):
        self.verify("north", observedAt="2999-01-01T00:00:00Z")
        self.assert_finds(["observed-in-future"])

    def test_no_tool_ranks_a_refuted_run(self):
        self.write("records/slow.yaml", self.sealed(*faster("slow", -20000)))
        self.verify("north")
        pair = ("kicompare", "records/a.yaml", "records/slow.yaml")
        ranking = json.loads(self.call(*pair, "--format=json").stdout)["ranking"]
        self.assertEqual([one["standing"] for one in ranking], ["reproduced", "unverified"])
        self.verify("north", NO, day=2)
        self.assertIn("refuted", self.call(*pair, status=1).stdout)
        self.assertNotIn("tiled-run", self.call("kicompare", "--cohorts", "records").stdout)
        self.assertEqual(
            {run["name"]: run["rank"] for run in self.report()["runs"]}, {"slow": 1, "tiled-run": None}
        )
        self.assertEqual(self.lint("--base=main")["summary"]["newRuns"][0]["rank"], 1)

    def test_naming_the_runs_file_alone_does_not_hide_its_refutation(self):
        self.verify("north", NO)
        self.assert_finds([REFUTED], "records/a.yaml")
        self.assertIn("refuted", self.call("kireport", "records/a.yaml").stdout)

    def test_a_signature_that_git_does_not_track_does_not_count(self):
        self.git("add", self.verify("north"))
        self.assert_finds([UNTRUSTED], "--tracked")
        self.git("add", "-A")
        self.assert_finds([], "--tracked")


class Changes(SignedRepository):
    def judge(self, rules):
        return self.assert_finds(rules, "--base", "main")

    def test_bad_news_can_merge_although_a_comparison_rests_on_the_run(self):
        self.write("records/slow.yaml", self.sealed(*faster("slow", -20000)))
        self.write("records/claim.yaml", CLAIM)
        self.commit()
        self.verify("north", NO)
        self.assertEqual({f["severity"] for f in self.judge([REFUTED] * 2)["findings"]}, {"warning"})
        self.commit()
        self.judge([])

    def test_a_retracted_run_is_not_reported_and_its_verifications_may_go(self):
        self.verify("north", NO)
        self.write(".kilint.yaml", f"{CONFIG}retracted: [{{digest: '{self.digest}', reason: wrong}}]\n")
        self.commit()
        self.assert_finds([])
        shutil.rmtree(self.top / "records/reruns")
        self.judge([])

    def test_a_change_cannot_add_its_own_key(self):
        self.verify("stranger")
        self.write("signers", self.read("signers") + self.signer("stranger"))
        self.judge(["gate-changed", UNTRUSTED])
        self.git("checkout", "signers")
        self.write("mine", self.signer("stranger"))
        self.edit(".kilint.yaml", ("signers: signers", "signers: mine"))
        self.assertIn(UNTRUSTED, [finding["rule"] for finding in self.lint("--base=main")["findings"]])

    def test_a_change_cannot_undo_a_trusted_verification(self):
        name = self.verify("north", NO)
        self.commit()

        def resign():
            self.edit(name, (NO, "inconclusive"))
            self.sign(name, "north")

        for change, others in (
            (lambda: shutil.rmtree(self.top / "records/reruns"), []),
            (lambda: (self.top / f"{name}.sig").unlink(), [UNTRUSTED]),
            (lambda: self.edit(name, (NO, "reproduced")), ["signature-invalid"]),
            (lambda: self.edit(name, ("rerun-1", "renamed")), ["signature-invalid"]),
            (lambda: self.sign(name, "stranger"), [UNTRUSTED]),
            (lambda: self.git("mv", "records/reruns", "elsewhere"), []),
            (resign, []),
        ):
            change()
            self.judge([CHANGED, *others])
            self.git("reset", "-q", "--hard")
        self.git("mv", "records/reruns", "records/moved")
        self.judge([])

    def test_a_signature_does_not_fit_another_file(self):
        signed = self.verify("north", "inconclusive")
        self.commit()
        self.write(f"{self.verify(None)}.sig", self.read(f"{signed}.sig"))
        self.judge(["signature-invalid"])
        self.assertEqual(self.standing(), "unverified")

    def test_deleting_a_line_revokes_the_key(self):
        self.verify("north")
        self.commit()
        self.write("signers", self.signer("south"))
        self.judge(["gate-changed"])
        self.commit()
        self.assert_stands("unverified", [UNTRUSTED], "is not in signers")


main("ssh-keygen")
