from sandbox import INTERVAL, Sandbox, main


class Configuration(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("records/bad.yaml", self.sealed((INTERVAL, "[1590001, 1609999]")))

    def test_sets_severities_and_flags_win(self):
        self.write(".kilint.yaml", "rules: {ci-mismatch: warning}\n")
        self.assertEqual(self.lint()["summary"]["warnings"], 1)
        self.assert_finds([], "--ignore", "ci-mismatch")
        self.write(".kilint.yaml", "version: 1\nrules: {ci-mismatch: off}\n")
        self.assert_finds([])
        self.assert_finds(["ci-mismatch"], "--select", "ci-mismatch")
        self.write("other.conf", "# Nothing is set.\n")
        self.assert_finds(["ci-mismatch"], "--config", "other.conf")

    def test_is_found_up_to_the_root_and_no_further(self):
        self.write(self.home / ".kilint.yaml", "rules: {ci-mismatch: off}\n")
        self.assert_finds(["ci-mismatch"], cwd=self.top / "records")
        self.write(".kilint.yaml", "records: [records/*.dat]\nrules: {ci-mismatch: off}\n")
        self.write("records/a.dat", "{}")
        report = self.assert_finds(["unrecognized-document"], cwd=self.top / "records")
        self.assertEqual(report["findings"][0]["path"], "a.dat")

    def test_every_file_under_records_must_be_one(self):
        self.write(".kilint.yaml", "records: [records/**]\nexclude: ['**/README.md', tsconfig.json]\n")
        (self.top / "records/bad.yaml").rename(self.top / "records/bad.dat")
        self.write("records/README.md", "Records.\n")
        self.write("records/.gitkeep", "")
        self.write("tsconfig.json", "{ not JSON")
        self.write("package.json", "{}")
        self.write("records/stray.json", "{}")
        self.assert_finds(["ci-mismatch", "unrecognized-document"])
        self.assert_finds(["syntax"], "tsconfig.json")

    def test_a_record_cannot_hide_behind_a_dot_or_a_link(self):
        self.write(".kilint.yaml", "records: [records]\n")
        (self.top / "records/.old").mkdir()
        (self.top / "records/bad.yaml").rename(self.top / "records/.old/bad.yaml")
        (self.top / "records/outside.yaml").symlink_to(self.home / "draft.yaml")
        (self.top / "records/loop").symlink_to(self.top)
        self.assert_finds(["ci-mismatch", "unrecognized-document", "unrecognized-document"])

    def test_a_catalog_resolves_references_and_is_not_checked(self):
        self.write_split("new")
        (self.top / "new/workload.yaml").unlink()
        self.write(".kilint.yaml", "catalog: [records]\n")
        self.assert_finds([])
        self.assert_finds(["ci-mismatch"], "records")

    def test_a_fault_gives_its_place_and_cause(self):
        for text, message in {
            "exclud: [a]": '.kilint.yaml:1:1: unknown field "exclud"',
            "rules:\n  ci-mismach: off": ':2:3: there is no rule "ci-mismach"; did you mean "ci-mismatch"?',
            "rules: {schema: warn}": ".kilint.yaml:1:17: ",
            "records: records/**": ".kilint.yaml:1:10: ",
            "records: [a": ".kilint.yaml:",
            "version: 2": ".kilint.yaml:1:10: ",
            "baseline: a\nbaseline: b": ".kilint.yaml:2:1: ",
            "{}\n---\n{}": ".kilint.yaml:",
            "exclude: ['!keep']": "cannot be negated",
            "records: ['a/*.{json,yaml}']": "braces are not expanded",
            "records: ['records\\**']": "separate directories with /",
            "records: [../x]": "cannot leave",
            "retracted: [{digest: abc, reason: x}]": ".kilint.yaml:1:22: ",
            "catalog: [gone.jsonl]": "cannot read gone.jsonl",
            "baseline: gone.json": "kilint --write-baseline gone.json",
        }.items():
            with self.subTest(text):
                self.write(".kilint.yaml", text + "\n")
                self.assert_refuses(message)
        self.assert_refuses("cannot read gone.yaml", "--config", "gone.yaml")
        (self.top / ".kilint.yaml").rename(self.top / ".kilint.yml")
        self.assert_refuses("rename it to .kilint.yaml")

    def test_no_git_is_started_without_a_flag_that_needs_it(self):
        self.write(".kilint.yaml", "records: [records]\n")
        self.assert_finds(["ci-mismatch"], env=self.program("git", 'touch "$HOME/started"'))
        self.assertFalse((self.home / "started").exists())


main()
