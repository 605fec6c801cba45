"""A run with an error that spoils its rank is ranked by no tool."""

import json

from sandbox import Sandbox, edited, faster, main, timed


class Eligibility(Sandbox):
    def setUp(self):
        super().setUp()
        self.write(".kilint.yaml", "records: [records/**]\n")
        self.write("records/a.yaml", self.sealed())
        self.commit()

    def cohort(self, *arguments):
        output = self.call("kicompare", "--cohorts", "--format=json", *arguments).stdout
        return [(run["name"], run["rank"]) for run in json.loads(output)["ranking"]]

    def ranks(self, *arguments):
        report = json.loads(self.call("kireport", "--format=json", *arguments).stdout)
        return {run["name"]: run["rank"] for run in report["runs"]}

    def assert_unranked_everywhere(self, text, rule):
        self.write("records/b.yaml", text)
        self.assertEqual(self.cohort("records"), [("tiled-run", 1)])
        self.assertIn("left out 1 run with an error", self.call("kicompare", "--cohorts", "records").stderr)
        self.assertEqual(self.ranks("records"), {"tiled-run": 1, "spoilt": None})
        self.assertIn("spoils its rank", self.call("kireport", "records", "--run=spoilt").stdout)
        pair = self.call("kicompare", "records/a.yaml", "records/b.yaml", "--format=json", status=1)
        (finding,) = json.loads(pair.stdout)["findings"]
        self.assertIn(f"spoilt fails {rule} at records/b.yaml", finding["message"])
        (added,) = self.lint("--base=main", status=1)["summary"]["newRuns"]
        self.assertEqual((added["rank"], added["displaces"]), (None, []))

        # Neither a catalog nor a rule that is switched off is a way back into the ranking.
        catalog = ("records/a.yaml", "--catalog=records/b.yaml")
        self.assertEqual(self.cohort(*catalog), [("tiled-run", 1)])
        self.assertEqual(self.ranks(*catalog), {"tiled-run": 1})
        self.assertIn("spoilt is not ranked", self.call("kicompare", "spoilt", *catalog, status=1).stdout)
        self.write(".kilint.yaml", f'rules: {{{rule}: "off"}}\n')
        self.assertEqual(self.ranks("records"), {"tiled-run": 1, "spoilt": None})

    def test_a_time_of_zero(self):
        self.assert_unranked_everywhere(self.sealed(*timed("spoilt", 0)), "primary-value-missing")

    def test_an_environment_that_was_edited_after_sealing(self):
        text = edited(self.sealed(*faster("spoilt")), ("vendor: nvidia", "vendor: amd"))
        self.assert_unranked_everywhere(text, "digest-mismatch")

    def test_a_tampered_copy_in_a_catalog_does_not_unrank_a_checked_run(self):
        self.write("copy.yaml", edited(self.sealed(), ("vendor: nvidia", "vendor: amd")))
        self.assertEqual(self.cohort("records", "--catalog=copy.yaml"), [("tiled-run", 1)])

    def test_another_error_keeps_the_rank(self):
        self.write("records/b.yaml", self.sealed(*faster("quick"), ("14400", "1")))
        self.assertEqual(self.cohort("records"), [("quick", 1), ("tiled-run", 2)])


main()
