"""kilint --init, and what the configuration tells every tool."""

import hashlib
import os
import shutil
import unittest

from sandbox import ROOT, Sandbox, draft, faster, main, timed

TABLE = "name\tvendor\tarchitecture\tGB_per_s\tcache_MiB\ttflops_16bit\nAcme X1\tnvidia\tsm_90\t100\t4\t10\n"
WORKFLOWS = [".github/workflows/leaderboard.yml", ".github/workflows/records.yml"]
FILES = [".gitattributes", *WORKFLOWS, ".kilint.yaml", ".pre-commit-config.yaml"]


class Init(Sandbox):
    def test_an_empty_repository_gets_all_the_files(self):
        (self.top / "docs").mkdir()
        self.call("kilint", "--init", cwd=self.top / "docs")
        self.commit()
        self.assertEqual(self.git("ls-files").split(), [*FILES, "known-findings.json"])
        self.assertIn("text: unset", self.git("check-attr", "text", "records/a/samples.json"))
        self.write("records/junk.yaml", "hello: 1")
        self.assert_finds(["unrecognized-document"])

    def test_published_findings_go_into_the_baseline(self):
        self.write("my runs/a.yaml", self.sealed(("1597178", "1590001")))
        self.assertIn("Wrote 1 entry", self.call("kilint", "--init", "my runs").stdout)
        self.assertEqual(self.assert_finds([])["summary"]["baselined"], 1)
        self.assertIn("text: unset", self.git("check-attr", "text", "my runs/a.yaml"))

    def test_the_attributes_follow_a_configuration_that_is_there(self):
        self.write(".kilint.yaml", "records: [data/**/*.yaml, more]\n")
        self.call("kilint", "--init")
        self.assertEqual(self.read(".gitattributes").splitlines()[1:], ["data/** -text", "more/** -text"])

    def test_nothing_is_overwritten(self):
        texts = dict.fromkeys(FILES, "# Mine.\n") | {"known-findings.json": '{"version": 1, "findings": []}'}
        for name, text in texts.items():
            self.write(name, text)
        self.assertIn("Add this to it:\nrecords/** -text\n", self.call("kilint", "--init").stdout)
        self.assertEqual({name: self.read(name) for name in texts}, texts)

    @unittest.skipUnless(shutil.which("pre-commit"), "pre-commit is not installed")
    def test_the_hook_stops_a_bad_record(self):
        self.call("kilint", "--init")
        self.call("pre-commit", "install")
        self.commit()
        self.write("records/a.yaml", self.sealed(*timed("new", 1000)))
        self.git("add", "-A")
        self.assertIn("impossible-time", self.call("git", "commit", "-m", "x", status=1).stderr)


class Configuration(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("records/a.yaml", self.sealed())

    def test_a_pattern_that_matches_nothing_gets_a_note(self):
        self.write(".kilint.yaml", "records: [records/**, record/**]\n")
        for path in (".", "records"):
            note = 'kilint: note: the pattern "record/**" under "records" matches no file\n'
            self.assertEqual(self.call("kilint", path).stderr, note)

    def test_a_cited_file_needs_no_exclude(self):
        self.write(".kilint.yaml", "records: [records/**]\n")
        digest = hashlib.sha256(self.write("records/run.log", "a: [").read_bytes()).hexdigest()
        self.assert_finds(["syntax"])
        cited = f"evidence: {{rawSamples: {{uri: run.log, digest: 'sha256:{digest}'}}}}\n        observedAt"
        self.write("records/a.yaml", self.sealed(("observedAt", cited)))
        self.assertEqual(self.assert_finds([])["summary"]["unchecked"]["rawSamples"], 1)

    def test_require_asks_every_run(self):
        self.write(".kilint.yaml", "require: [outputs, raw-samples, source, host]\n")
        message = self.assert_finds(["evidence-missing"])["findings"][0]["message"]
        self.assertRegex(message, "lacks raw samples; and a content digest or commit of its code; and a host")
        shutil.copy(ROOT / "fixtures/records/regnet.json", self.top)
        (finding,) = self.assert_finds(["evidence-missing"], "regnet.json")["findings"]
        self.assertIn("a check of its outputs", finding["message"])

    def test_malformed_settings_name_their_line(self):
        self.write(".kilint.yaml", "require:\n  - outputs\n  - raw_samples\n")
        self.assert_refuses(".kilint.yaml:3:5")
        self.write(".kilint.yaml", "gpus: gpus.tsv\n")
        self.write("gpus.tsv", TABLE.replace("100", "fast"))
        self.assert_refuses('gpus.tsv:2: GB_per_s is "fast"')

    def test_a_baseline_entry_for_the_milder_rule_covers_an_impossible_time(self):
        self.write("records/a.yaml", self.sealed(*timed("new", 1000)))
        self.call("kilint", "--ignore", "impossible-time", "--write-baseline", "known.json")
        self.assertIn("faster-than-light", self.read("known.json"))
        self.assert_finds([], "--baseline", "known.json", "records")

    def test_a_large_submission_is_more_than_the_registry_takes(self):
        text = self.read("records/a.yaml")
        for size, rules in ((262144, []), (262145, ["registry-would-refuse"])):
            self.write("records/a.yaml", text + "#" * (size - len(text)))
            self.assert_finds(rules)

    def test_a_baseline_entry_for_one_large_submission_covers_no_other(self):
        padding = "#" * 262144
        self.write("records/a.yaml", self.read("records/a.yaml") + padding)
        self.call("kilint", "--write-baseline", "known.json")
        self.write("records/b.yaml", self.sealed(*faster("fast")) + padding)
        self.assert_finds(["registry-would-refuse"], "--baseline", "known.json", "records")

    def test_kicompare_heeds_the_catalog_and_the_retractions(self):
        self.write("records/b.yaml", self.sealed(*faster("fast")))
        self.write(".kilint.yaml", "catalog: [records]\n")
        self.call("kicompare", "fast", "tiled-run")
        digest = self.run_digest("records/b.yaml")
        self.write(".kilint.yaml", f"catalog: [records]\nretracted: [{{digest: '{digest}', reason: x}}]\n")
        self.assertIn("it is retracted", self.call("kicompare", "fast", "tiled-run", status=1).stdout)
        self.assertNotIn("fast", self.call("kicompare", "--cohorts", "records").stdout)

    @unittest.skipUnless(shutil.which("kiverify"), "kiverify is not built")
    def test_kiverify_draws_no_retracted_run(self):
        self.write("records/b.yaml", self.sealed(*faster("fast")))
        self.write(
            ".kilint.yaml", f"retracted: [{{digest: '{self.run_digest('records/b.yaml')}', reason: x}}]\n"
        )
        result = self.call("kiverify", "records", status=4)
        self.assertEqual(("fast" in result.stdout, "tiled-run" in result.stdout), (False, True))
        self.assertIn("left out 1 retracted run", result.stderr)

    def test_kiimport_takes_a_users_card(self):
        source = shutil.copytree(ROOT / "fixtures/kernelbench", self.home / "source")
        for path in source.glob("results/**/*.json"):
            path.write_text(path.read_text().replace("NVIDIA H100 PCIe", "Acme X1"))
        command = ("kiimport", "kernelbench", source, "--commit", "0" * 40, "--out", "out.jsonl", "--force")
        command += ("--observed-at", "2026-03-05T08:38:15Z")
        self.assertIn("--gpus FILE", self.call(*command, status=None).stdout)
        self.call(*command, "--gpus", self.write("gpus.tsv", TABLE))
        self.assertIn('"product":"Acme X1"', self.read("out.jsonl"))


class Fix(Sandbox):
    def test_a_name_is_found_among_the_configurations_records(self):
        self.write(".kilint.yaml", "records: [records/**]\n")
        self.write_split("records")
        before, rest = draft(*faster("new")).split("operations:\n")
        self.write("records/new.yaml", before + rest[rest.index("runs:\n") :])
        self.assertIn("No findings.", self.call("kilint", "--fix", "records/new.yaml").stdout)

    def test_a_mended_digest_reaches_every_checked_file(self):
        self.write("a.yaml", self.sealed())
        other = self.sealed(*faster("other"))
        self.write("b.yaml", other[other.index("runs:\n") :])
        runs = f"['{self.run_digest('a.yaml')}', '{self.run_digest('b.yaml')}']"
        self.write(
            "c.yaml",
            f"{{apiVersion: kitools/v1, kind: Comparison, metadata: {{name: c}}, spec: {{runs: {runs}}}}}",
        )
        self.edit("a.yaml", ("maxAbsoluteError: 0.01", "maxAbsoluteError: 0.03"))
        self.assertIn("No findings.", self.call("kilint", "--fix").stdout)

    def test_a_duration_becomes_whole_nanoseconds(self):
        for written in ("4.02 ms", '"4.02 ms"'):
            self.write("a.yaml", draft(*timed("new", 4020000), ("mean: 4020000", f"mean: {written}")))
            self.call("kilint", "--fix")
            self.assertIn("mean: 4020000\n", self.read("a.yaml"))

    def test_a_bootstrap_interval_is_left_alone(self):
        samples = str([1600000] * 99 + [1700000])
        cited = f"{{uri: s.json, digest: 'sha256:{hashlib.sha256(samples.encode()).hexdigest()}'}}"
        self.write("s.json", samples)
        edits = [("mean: 1600000", "mean: 1601000"), ("1570000", "1600000"), ("1660000", "1700000")]
        edits += [("1597178, 1602822", "1600000, 1603001"), ("14400", "10000")]
        self.write(
            "a.yaml", draft(*edits, ("samples: 100\n", f"samples: 100\n          rawSamples: {cited}\n"))
        )
        self.assertIn("No findings.", self.call("kilint", "--fix").stdout)
        self.assertIn("[1600000, 1603001]", self.read("a.yaml"))

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_stays_and_a_split_link_is_told(self):
        path = self.write("a.yaml", draft())
        os.link(path, self.home / "link")
        os.chown(path, 12345, 12345)
        self.assertIn("another hard link", self.call("kilint", "--fix").stderr)
        self.assertEqual((path.stat().st_uid, path.stat().st_gid), (12345, 12345))


main()
