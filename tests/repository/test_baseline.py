import json

from sandbox import INTERVAL, Sandbox, faster, main

WRONG = (INTERVAL, "[1590001, 1609999]")


class Baseline(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("old/a.yaml", self.sealed(WRONG))
        self.write(".kilint.yaml", "baseline: known.json\n")
        self.call("kilint", "--write-baseline", "known.json")

    def entries(self):
        return json.loads(self.read("known.json"))["findings"]

    def test_lists_findings_by_rule_and_subject(self):
        entry = {"rule": "ci-mismatch", "subject": self.run_digest("old/a.yaml"), "reason": ""}
        self.assertEqual(self.read("known.json").splitlines()[3].strip(), json.dumps(entry))
        self.assertIn("The baseline hid 1 finding.\nNo new findings.", self.call("kilint").stdout)

    def test_follows_a_record_that_moves_and_hides_no_other(self):
        self.write("moved.yaml", "# Reformatted.\n" + self.read("old/a.yaml"))
        (self.top / "old/a.yaml").unlink()
        self.assertEqual(self.assert_finds([])["summary"]["baselined"], 1)
        self.write("b.yaml", self.sealed(*faster("b")[:2], (INTERVAL, "[1580001, 1599999]")))
        self.assertEqual(self.assert_finds(["ci-mismatch"])["findings"][0]["path"], "b.yaml")

    def test_a_rewrite_keeps_reasons_and_what_it_did_not_judge(self):
        self.edit("known.json", ('"reason": ""', r'"reason": "\"wide\" ±\n"'))
        before = self.entries()
        self.write("new/b.yaml", self.sealed(*faster("b")))
        for arguments in ([], ["--select", "schema"], ["new"]):
            self.call("kilint", "--write-baseline", "known.json", *arguments)
            self.assertEqual(self.entries(), before)
        (self.top / "old/a.yaml").unlink()
        self.call("kilint", "--write-baseline", "known.json")
        self.assertEqual(self.entries(), [])

    def test_with_no_records_one_is_started_but_not_emptied(self):
        (self.top / "old/a.yaml").unlink()
        self.assert_refuses("found no records", "--write-baseline", "known.json")
        (self.top / "known.json").unlink()
        self.call("kilint", "--write-baseline", "known.json")
        self.assertEqual(self.entries(), [])

    def test_a_finding_without_a_subject_stays(self):
        self.write("broken.json", "{")
        self.assert_finds(["syntax"], "--write-baseline", "known.json")
        self.assertEqual(len(self.entries()), 1)

    def test_an_entry_is_unused_only_if_it_was_judged(self):
        self.edit("known.json", ("ci-mismatch", "imprecise-mean"))
        unused = self.assert_finds(["ci-mismatch", "unused-baseline-entry"])["findings"][0]
        self.assertEqual((unused["path"], unused["line"]), ("known.json", 4))
        self.assert_finds(["ci-mismatch"], "--ignore", "imprecise-mean")
        self.write("b.yaml", self.sealed(*faster("b")))
        self.assert_finds([], "b.yaml")

    def test_a_bad_one_is_refused_and_never_overwritten(self):
        good = self.read("known.json")
        for text, message in {
            good.replace("ci-mismatch", "ci-mismach"): 'known.json:4:14: there is no rule "ci-mismach"',
            good.replace('"version": 1', '"version": 2'): "known.json:2:14: ",
            good.replace("sha256:", ""): "known.json:4:40: ",
            good[:-8]: "known.json:",
            "\n": "the baseline is empty",
        }.items():
            with self.subTest(message):
                self.write("known.json", text)
                self.assert_refuses(message)
        record = self.read("old/a.yaml")
        self.assert_refuses("old/a.yaml, which holds records", "--write-baseline", "old/a.yaml")
        self.assertEqual(self.read("old/a.yaml"), record)


main()
