from sandbox import INTERVAL, Sandbox, main


class Tracked(Sandbox):
    def test_finding_nothing_is_fine(self):
        self.write("untracked.json", "{")
        self.assertEqual(self.assert_finds([], "--tracked")["summary"]["files"], 0)
        self.assert_refuses("untracked.json is not tracked by git", "--tracked", "untracked.json")

    def test_takes_names_from_the_index_and_content_from_the_working_tree(self):
        self.write("a.yaml", self.sealed())
        self.git("add", "a.yaml")
        self.edit("a.yaml", ("PCIe", "SXM"))
        self.assert_finds(["digest-mismatch"], "--tracked")

    def test_an_untracked_or_deleted_file_resolves_no_reference(self):
        self.write_split("records")
        self.git("add", "records/run.yaml")
        self.assert_finds([])
        self.assert_finds(["unresolved-reference"], "--tracked")
        self.assert_finds(["unresolved-reference"], "--tracked", "records/run.yaml", "--catalog", "records")
        self.git("add", "-A")
        self.assert_finds([], "--tracked")
        (self.top / "records/workload.yaml").unlink()
        self.assert_finds(["unresolved-reference"], "--tracked")

    def test_odd_file_names(self):
        for name in (
            "with space.yaml",
            "a,b.yaml",
            "-dash.yaml",
            "größe/測定.yaml",
            "a\nb.yaml",
            ":[*].yaml",
        ):
            with self.subTest(name):
                path = self.write(name, self.sealed((INTERVAL, "[1590001, 1609999]")))
                self.commit()
                for paths in ([], ["--", name]):
                    report = self.assert_finds(["ci-mismatch"], "--tracked", *paths)
                    self.assertEqual(report["findings"][0]["path"], name)
                    self.assert_finds([], "--base", "HEAD", *paths)
                path.unlink()

    def test_paths_narrow_it(self):
        self.write("a/good.yaml", self.sealed())
        self.write("ab/bad.json", "{")
        self.commit()
        self.assert_finds([], "--tracked", "a/")
        self.assert_finds([], "--tracked", cwd=self.top / "a")
        report = self.assert_finds(["syntax"], "--tracked", "..", cwd=self.top / "a")
        self.assertEqual(report["findings"][0]["path"], "../ab/bad.json")

    def test_what_git_cannot_list_is_refused(self):
        self.assert_refuses("--tracked needs a git repository", "--tracked", cwd=self.home)
        self.assert_refuses("is outside the repository", "--tracked", self.home)
        self.write("a/bad.json", "{")
        (self.top / "link").symlink_to("a")
        self.commit()
        self.assert_refuses("leads through a symbolic link", "--tracked", "link")


main()
