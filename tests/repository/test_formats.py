import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

from sandbox import INTERVAL, Sandbox, faster, main

NAME = "-a b,c:d%0A|<é>.json"
HOSTILE = "\n::error::x\r##[error]\x1b[2J]]><a>&\uffff|[l](//h)`{0}"


class Formats(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("records/a.yaml", self.sealed())
        self.commit()
        self.write("records/b.yaml", self.sealed(*faster("quick")))
        self.write("records/c.yaml", self.sealed(("tiled-run", "wide"), (INTERVAL, "[1590001, 1609999]")))
        manifest = {"apiVersion": "kernelindex.dev/v1alpha1", "kind": "SoftwareProject", HOSTILE: 1}
        manifest |= {"metadata": {"name": "p"}, "spec": {"name": "😀"}}
        self.write(f"records/{NAME}", "\ufeff" + json.dumps(manifest))
        self.write(".kilint.yaml", "{}")

    def output(self, name, *arguments, **options):
        arguments = ("--format", name, "--base", "main", *arguments)
        return self.call("kilint", *arguments, status=1, cwd=self.top / "records", **options).stdout

    def test_annotations(self):
        text = self.output("github", "--color", "always")
        commands = [line for line in re.split("[\r\n]", text) if line.lstrip().startswith("::")]
        self.assertEqual(
            [command.split("::")[1] for command in commands],
            [
                "error file=records/-a b%2Cc%3Ad%250A|<é>.json,line=1,col=71,title=schema",
                "error file=records/c.yaml,line=67,col=27,title=ci-mismatch",
                "warning file=.kilint.yaml,line=1,col=1,title=gate-changed",
            ],
        )
        self.assertIn("%0Ahelp: write [1597178, 1602822]", commands[1])
        self.assertNotRegex(text, r"##\[|\x1b")

    def test_step_summary(self):
        path = self.write(self.home / "summary.md", "An earlier step.\n")
        self.output("github", env={"GITHUB_STEP_SUMMARY": str(path)})
        text = path.read_text()
        self.assertTrue(text.startswith("An earlier step.\n## kilint\n"))
        self.assertRegex(text, r"\| quick \| 1.59 ms \| 1 of 3 \| 1.01× \| .* \| displaces tiled-run ")
        bars = [line.count("|") for line in text.splitlines() if "|" in line]
        self.assertEqual(bars, [6] * 5 + [9] * 4 + [2] * 3)
        self.assertNotRegex(text, r"[<`\[\x1b]")
        self.assertIn("&#60;a&#62;", text)

    def test_sarif(self):
        self.assertEqual(self.output("sarif", "--output", self.home / "log"), "")
        run = json.loads((self.home / "log").read_text())["runs"][0]
        rules = run["tool"]["driver"]["rules"]
        for rule in rules:
            self.assertTrue(rule["shortDescription"]["text"] and rule["help"]["text"])
            self.assertIn(len(rule["fullDescription"]["text"]), range(1, 1025))
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        self.assertEqual(
            [(rules[result["ruleIndex"]]["id"], result["level"]) for result in run["results"]],
            [("schema", "error"), ("ci-mismatch", "error"), ("gate-changed", "warning")],
        )
        place = run["results"][0]["locations"][0]["physicalLocation"]
        self.assertRegex(place["artifactLocation"]["uri"], r"^[\w./%-]+$")
        self.assertEqual(unquote(place["artifactLocation"]["uri"]), f"records/{NAME}")
        self.assertNotIn("](", run["results"][0]["message"]["text"])
        region = run["results"][1]["locations"][0]["physicalLocation"]["region"]
        line = self.read("records/c.yaml").splitlines()[region["startLine"] - 1]
        self.assertEqual(line[region["startColumn"] - 1 : region["endColumn"] - 1], "[1590001, 1609999]")

    def test_junit(self):
        for arguments, failures in (([], 2), (["--strict"], 3)):
            suite = ElementTree.fromstring(self.output("junit", *arguments))[0]
            self.assertEqual(len(suite.findall("testcase/failure")), failures)
            self.assertEqual(int(suite.get("failures")), failures)
            self.assertEqual(int(suite.get("tests")), len(suite.findall("testcase")))
            self.assertEqual(int(suite.get("skipped")), len(suite.findall("testcase/skipped")))
        case = suite.find("testcase[@classname='kilint.schema']")
        self.assertEqual(case.get("file"), NAME)
        self.assertIn("]]><a>&", case[0].text)

    def test_a_failed_write_is_trouble(self):
        self.assert_refuses("cannot write .kilint.yaml/log", "--format=sarif", "--output=.kilint.yaml/log")
        self.call("kilint", "--format", "github", status=2, env={"GITHUB_STEP_SUMMARY": "gone/summary"})


main()
