"""Files as editors, git and other countries save them."""

import json
import shutil
import unittest

from sandbox import INTERVAL, ROOT, Sandbox, edited, main

BOM = "\ufeff"
RECORD = json.loads((ROOT / "fixtures/records/regnet.json").read_text())
INDENTED = json.dumps(RECORD, indent=2) + "\n"
LINE = json.dumps(RECORD) + "\n"


def crlf(text):
    return text.replace("\n", "\r\n")


class SameResult(Sandbox):
    def outcome(self, directory, **options):
        """All that the tools say of a directory, but for where."""
        report = self.lint(directory, status=None, **options)
        digests = self.call("kidigest", "--format=json", directory, **options).stdout.splitlines()
        self.assertTrue(digests)
        return (
            [(f["rule"], f["subject"], f["message"]) for f in report["findings"]],
            report["summary"],
            [json.loads(row)["digest"] for row in digests],
        )

    def assert_like(self, clean, variants):
        self.write(f"clean/{clean[0]}", clean[1])
        expected = self.outcome("clean")
        for index, (name, text) in enumerate(variants):
            with self.subTest(index=index, name=name):
                self.write(f"{index}/{name}", text)
                self.assertEqual(self.outcome(str(index)), expected)

    def faulty(self):
        return self.sealed((INTERVAL, "[1590001, 1609999]"))

    def test_json(self):
        texts = [BOM + INDENTED, crlf(INDENTED), json.dumps(RECORD, indent="\t"), f"\n\n{LINE}\n \n"]
        names = ["R.JSON", "r.Json", "mesuré à Zürich/re\u0301sultat 1.json"]
        self.assert_like(
            ("r.json", INDENTED), [("r.json", t) for t in texts] + [(n, INDENTED) for n in names]
        )

    def test_json_lines(self):
        texts = [BOM + LINE, crlf(LINE), LINE.rstrip(), f"\n \t\n{LINE}\n\n", crlf(f"{BOM}\n{LINE}\n")]
        self.assert_like(("r.jsonl", LINE), [("r.jsonl", text) for text in texts] + [("R.JSONL", LINE)])

    def test_yaml(self):
        text = self.faulty()
        texts = [
            BOM + text,
            crlf(text),
            text.replace("mean: ", "mean:\t"),
            text.replace("\n", " \n").rstrip(),
        ]
        self.assert_like(
            ("r.yaml", text), [("r.yaml", t) for t in texts] + [("R.YAML", text), ("é.YML", text)]
        )

    def assert_unchanged_by(self, *environments):
        self.write("in/é.yaml", self.faulty())
        commands = (["kilint", "in"], ["kilint", "--format=json", "in"], ["kicompare", "--cohorts", "in"])
        for command in (*commands, ["kidigest", "--canonical", "in"]):
            expected = self.call(*command, status=None).stdout
            self.assertTrue(expected)
            for environment in environments:
                self.assertEqual(self.call(*command, status=None, env=environment).stdout, expected)

    def test_time_zones_and_missing_locales(self):
        self.assert_unchanged_by(
            {"TZ": "AAA-14"}, {"TZ": "BBB+9:30"}, {"LC_ALL": "C"}, {"LC_ALL": "xx_XX.none"}
        )

    @unittest.skipUnless(shutil.which("localedef"), "localedef is not installed")
    def test_a_locale_with_a_decimal_comma_and_a_dotless_i(self):
        if self.call("localedef", "-i", "tr_TR", "-f", "UTF-8", self.home / "tr", status=None).returncode:
            self.skipTest("the package locales is not installed")
        turkish = {"LOCPATH": str(self.home), "LC_ALL": "tr"}
        self.assertEqual(self.call("locale", "decimal_point", env=turkish).stdout, ",\n")
        self.assert_unchanged_by(turkish)


class NamedCause(Sandbox):
    def assert_names(self, cause, name, content):
        with self.subTest(cause=cause, name=name):
            path = self.write(f"in/{name}", content)
            findings = self.lint("in", status=1)["findings"]
            path.unlink()
            self.assertIn(cause, "".join(f["message"] + f["help"] for f in findings))

    def test_what_is_not_a_utf8_record(self):
        for name, text in (("r.json", INDENTED), ("r.jsonl", LINE), ("r.yaml", self.sealed())):
            for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
                self.assert_names("not UTF-8", name, text.encode(encoding))
            self.assert_names("not UTF-8", name, text.replace("NVIDIA", "NVIDIÄ").encode("latin-1"))
            pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
            self.assert_names("Git LFS pointer", name, pointer)
            self.assert_names("merge-conflict", name, f"<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n")

    def test_values_in_a_local_style(self):
        text = self.sealed()
        for cause, old, new in (
            ("decimal comma", "mean: 1600000", "mean: 1600000,5"),
            ("decimal comma", "mean: 1600000", "mean: 1,6 ms"),
            ("decimal comma", "maxAbsoluteError: 0.01", "maxAbsoluteError: 0,01"),
            ("offset", "08:38:15Z", "09:38:15+01:00"),
        ):
            self.assert_names(cause, "r.yaml", edited(text, (old, new)))
        self.assert_names("decimal comma", "r.json", edited(INDENTED, ('"samples": 100', '"samples": 100,5')))


if __name__ == "__main__":
    main()
