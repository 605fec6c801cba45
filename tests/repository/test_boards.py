"""kicompare --board, with verifications that the real ssh-keygen has signed."""

import random
import re
import shutil

from contest import CARD, REFERENCE, Contest
from sandbox import ROOT, main

OTHER_DRIVER = ('"580.1"', '"570.9"')


class Boards(Contest):
    def reasons(self):
        return {row["name"]: row["reason"] for board in self.boards() for row in board["unranked"]}

    def test_rows_stand_at_their_measured_times_whatever_they_claim(self):
        self.enter("plain", 6, code=REFERENCE)
        self.enter("again", 6.1, OTHER_DRIVER, code=REFERENCE, project="plain")
        self.enter("boast", 1, ("formFactor: PCIe", "formFactor: pcie"))
        self.enter("honest", 2, OTHER_DRIVER)
        self.enter("later", 1.5)
        for name, took in (("plain", 6), ("boast", 3), ("honest", 9), ("honest", 2)):
            self.measure(name, took)
        (board,) = self.boards()
        self.assertEqual((board["gpu"], board["signer"]), ("NVIDIA H100 PCIe", "north"))
        fields = ("rank", "name", "project", "measuredNs", "reportedNs", "speedup", "standing")
        self.assertEqual(
            [tuple(row[field] for field in fields) for row in board["ranking"]],
            [
                (1, "honest", "honest", 2e6, 2e6, 3, "reproduced"),
                (2, "boast", "boast", 3e6, 1e6, 2, "refuted"),
                (3, "plain", "plain", 6e6, 6e6, 1, "reproduced"),
            ],
        )
        self.assertEqual(self.reasons(), {"later": "it has not been rerun"})
        (example,) = re.findall(
            r"```\n(rank +measured.*?)```", (ROOT / "docs/comparing.md").read_text(), re.S
        )
        self.assertIn(example, self.call("kicompare", "--board", "records").stdout)
        for command in (("kicompare", "--board"), ("kireport", "--format=markdown")):
            shown = self.call(*command, "records").stdout
            self.assertRegex(shown, r"(?s)matmul-case on NVIDIA H100 PCIe.*honest.*boast.*3× the time.*later")

    def test_the_references_file_with_other_files_or_another_entry_point_is_other_code(self):
        self.enter("plain", 6, code=REFERENCE)
        self.enter("bundled", 2, ('version: "1.0"', f"treeDigest: 'sha256:{'a' * 64}'"), code=REFERENCE)
        self.enter("beside", 3, ("{language: cuda}", "{language: cuda, symbol: fast}"), code=REFERENCE)
        for name, took in (("plain", 6), ("bundled", 2), ("beside", 3)):
            self.measure(name, took)
        self.assertEqual([row["speedup"] for row in self.boards()[0]["ranking"]], [3, 2, 1])

    def test_a_copy_of_a_rows_code_neither_takes_it_nor_marks_it(self):
        own = ('version: "1.0"', 'version: "2.0"')
        for name, claim, project, *edits in (
            ("first", 2, "first"),
            ("boast", 1, "first"),
            ("thief", 2, "thief", own),
        ):
            self.enter(name, claim, *edits, code="# first\n", project=project)
            self.measure(name, 2)
        (row,) = self.boards()[0]["ranking"]
        self.assertEqual((row["name"], row["project"], row["caveats"]), ("first", "first", []))

    def test_rows_within_two_percent_of_their_groups_first_share_a_rank(self):
        for name, took in (("a", 2), ("b", 2.039), ("c", 2.05), ("d", 2.09)):
            self.enter(name, took)
            self.measure(name, took)
        self.assertEqual(self.ranks(), {"a": 1, "b": 1, "c": 2, "d": 2})

    def test_verifications_that_put_nothing_on_a_board(self):
        self.enter("a", 2)
        doubtful = {"verdict": "inconclusive"}
        for fields, words in (
            ({"measuredNs": 0, **doubtful}, "gave no time"),
            ({"device": {"name": "NVIDIA H100 80GB HBM3"}}, "another card"),
            ({"signer": "stranger"}, "not signed by a trusted key"),
            ({"signer": None}, "not signed by a trusted key"),
            ({"audit": "failed"}, "failed the audit"),
            ({"reportedNs": 5}, "not about this run's value"),
            ({"audit": "unavailable", "verdict": "not-reproduced", "reason": "slower"}, "did not compare"),
            *(
                ({"reason": reason, **doubtful}, reason)
                for reason in (
                    "throttled",
                    "other-process",
                    "unsteady-device",
                    "conditions-differ",
                    "unheard-of",
                )
            ),
        ):
            with self.subTest(fields):
                self.measure("a", 2, **fields)
                self.assertEqual(self.ranks(), {})
                self.assertIn(words, self.reasons()["a"])
            shutil.rmtree(self.top / "records/reruns")

    def test_a_disturbed_rerun_leaves_the_older_time_and_a_failed_audit_takes_it(self):
        self.enter("a", 2)
        self.measure("a", 2)
        self.measure("a", 1, verdict="inconclusive", reason="throttled")
        self.assertEqual(self.boards()[0]["ranking"][0]["measuredNs"], 2e6)
        for fault in (
            {"verdict": "not-reproduced", "reason": "wrong-output", "audit": "failed"},
            {"verdict": "inconclusive", "reason": "escaped-work"},
        ):
            self.measure("a", 2, **fault)
            self.assertEqual(self.ranks(), {})
            self.measure("a", 2)
            self.assertEqual(self.ranks(), {"a": 1})

    def test_signers_are_never_mixed(self):
        for name in "abc":
            self.enter(name, 2)
        for name, took, signer in (("a", 1, "north"), ("b", 3, "south"), ("c", 2, "south")):
            self.measure(name, took, signer)
        self.assertEqual(self.ranks(), {"c": 1, "b": 2})
        self.assertIn("not by south", self.reasons()["a"])
        self.assertEqual(self.ranks("--signer=north"), {"a": 1})
        refusal = self.call("kicompare", "--board", "records", "--signer=west", status=2).stderr
        self.assertIn("lists north and south", refusal)

    def test_a_row_of_older_software_is_marked(self):
        software = {"frameworkVersion": "2.8", "cudaVersion": "12.8"}
        for took, (name, fields) in enumerate(
            {
                "driver": software | {"device": CARD | {"driver": "570.9"}},
                "torch": software | {"frameworkVersion": "2.7"},
                "cuda": software | {"cudaVersion": "12.6"},
                "nvcc": {"cudaVersion": "13.0"},
                "newest": software,
            }.items(),
            start=2,
        ):
            self.enter(name, took)
            self.measure(name, took, **fields)
        self.assertEqual([row["outdated"] for row in self.boards()[0]["ranking"]], [True] * 3 + [False] * 2)

    def test_a_retracted_run_has_no_row_and_a_spoilt_one_no_rank(self):
        for name in "ab":
            self.enter(name, 2)
            self.measure(name, 2)
        self.retract("a")
        self.edit("records/b/run.yaml", ("timer: cuda_events", "timer: wall_clock"))
        self.assertEqual((self.ranks(), self.reasons()), ({}, {"b": "it has an error that spoils its rank"}))

    def test_a_rerun_settles_which_variant_a_card_is(self):
        self.enter("vague", 2, (", formFactor: PCIe", ""))
        self.enter("exact", 3)
        self.measure("vague", 2)
        self.measure("exact", 3)
        self.assertEqual(self.ranks(), {"vague": 1, "exact": 2})

    def test_without_signers_it_lists_the_claims_and_says_what_to_do(self):
        self.enter("a", 2)
        self.write(".kilint.yaml", "records: [records/**]\n")
        self.assertRegex(
            self.call("kicompare", "--board", "records").stdout, r'(?s)2 ms +a +a .*"signers".*--sign'
        )
        self.assertIsNone(self.boards()[0]["signer"])

    def test_a_records_text_stays_text(self):
        self.enter("a", 2)
        self.measure("a", 2, device=CARD | {"driver": "\x1b[31m<b>|\n::error::"})
        self.assertNotRegex(self.call("kicompare", "--board", "records").stdout, "\x1b|\n::")
        self.assertNotRegex(self.call("kireport", "records", "--format=markdown").stdout, "\x1b|\n::|<b>")

    def test_no_edit_and_no_copy_moves_a_row_up(self):
        chance = random.Random(28)
        entrants = {f"e{index}": (chance.uniform(1, 5), chance.uniform(1, 5)) for index in range(5)}
        for name, (claim, took) in entrants.items():
            self.enter(name, claim)
            self.measure(name, took)
        self.commit()

        def rows():
            return [(row["measuredNs"], row["rank"]) for board in self.boards() for row in board["ranking"]]

        before = rows()
        self.assertEqual(len(before), len(entrants))
        for trial in range(40):
            name = chance.choice(list(entrants))
            claim, took = entrants[name]
            changes = [
                ("2026-03-05", f"20{chance.randint(20, 26)}-01-01"),
                ('"580.1"', f'"{chance.randint(400, 700)}.1"'),
                chance.choice([("PCIe", "SXM"), ("PCIe", "pcie"), (", formFactor: PCIe", "")]),
                ('version: "1.0"', f'version: "2.{trial}"'),
            ]
            edits = chance.sample(changes, chance.randint(0, 2))
            alias, is_copy = chance.choice(["a-first", name + "-copy", "z-last"]), chance.random() < 0.5
            if not is_copy:
                shutil.rmtree(self.top / "records" / name)
            self.enter(alias, chance.choice([claim, claim / 2, 0.8]), *edits, code=f"# {name}\n")
            if chance.random() < 0.3:
                self.measure(alias, 0.7, signer=chance.choice([None, "stranger"]))
            after = rows()
            with self.subTest(trial=trial, name=name, edits=edits, is_copy=is_copy):
                # An edit that breaks the run's digest takes its row off the board. Nothing else may happen.
                others = [time for time, _ in before if time != round(took * 1e6)]
                self.assertTrue(
                    after == before or (not is_copy and [time for time, _ in after] == others), after
                )
            self.git("checkout", "-q", ".")
            self.git("clean", "-fdq")


main("ssh-keygen")
