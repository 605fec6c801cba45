"""The gate on code in several files."""

import hashlib

from sandbox import Sandbox, main

FILES = {
    "kernel.py": "from ops import helper\n",
    "ops/helper.py": "FACTOR = 2\n",
    "tuned.json": '{"warps": 4}',
}


def digits(text):
    return hashlib.sha256(text.encode()).hexdigest()


def checksums(files):
    return "".join(f"{digits(text)}  {name}\n" for name, text in sorted(files.items()))


class Bundles(Sandbox):
    def record(self, listed):
        self.folder = f"records/bundle-{digits(listed)}"
        self.write(
            "records/run.yaml", self.sealed(('version: "1.0"', f'treeDigest: "sha256:{digits(listed)}"'))
        )
        for name, text in (FILES | {"SHA256SUMS": listed}).items():
            self.write(f"{self.folder}/{name}", text)

    def setUp(self):
        super().setUp()
        self.write(".kilint.yaml", "records: [records]\n")
        self.commit()

    def test_its_files_are_accepted_among_the_records_and_no_others(self):
        self.record(checksums(FILES))
        self.assert_finds([], ".", "--base", "main")
        self.write(f"{self.folder}/extra.py", "FACTOR = 3\n")
        self.assert_finds(["unrecognized-document"], ".")

    def test_a_changed_or_missing_helper_is_stopped(self):
        self.record(checksums(FILES))
        self.commit()
        self.assert_finds([], ".", "--tracked", "--base", "main")
        helper = self.write(f"{self.folder}/ops/helper.py", "FACTOR = 3\n")
        for flags in ([], ["--base", "main"]):
            (finding,) = self.assert_finds(["artifact-mismatch"], ".", *flags)["findings"]
            self.assertIn('"ops/helper.py" in bundle-', finding["message"])
        helper.unlink()
        self.assert_finds(["artifact-mismatch"], ".", "--base", "main")

    def test_the_list_cannot_follow_the_change_or_be_removed(self):
        self.record(checksums(FILES))
        (self.top / ".kilint.yaml").unlink()
        listed = self.write(f"{self.folder}/SHA256SUMS", checksums(FILES | {"ops/helper.py": ""}))
        self.write(f"{self.folder}/ops/helper.py", "")
        self.assert_finds(["artifact-mismatch"], "records")
        listed.unlink()
        self.assert_finds(["artifact-mismatch"], "records")

    def test_a_list_that_leads_out_of_its_folder_exempts_nothing(self):
        self.record(checksums(FILES | {"../notes.txt": "text"}))
        self.write("records/notes.txt", "text")
        self.assert_finds(["unrecognized-document"] * 4, ".")

    def test_a_tree_that_is_kept_elsewhere_is_no_finding(self):
        self.write("records/run.yaml", self.sealed(('version: "1.0"', f'treeDigest: "sha256:{digits("")}"')))
        self.assert_finds([], ".")


if __name__ == "__main__":
    main()
