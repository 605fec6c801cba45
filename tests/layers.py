"""Holds the code to its layout. Its argument is the build directory."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIB = ROOT / "lib"
BUILD = Path(sys.argv.pop()) if len(sys.argv) > 1 else ROOT / "build"
ORDER = [
    *("base", "document", "schema", "identity", "model", "authoring", "catalog", "analysis", "git"),
    *("sources", "rules", "lint", "fix", "gate", "survey", "timer"),
    *(f"rerun/{name}" for name in ("verdict", "job", "launch", "measure", "runners", "audit", "forms")),
    *(f"rerun/{name}" for name in ("plan", "judge", "verify", "record")),
    "rerun/worker",
    *(
        f"report/{name}"
        for name in ("common", "kilint", "kidigest", "kicompare", "kiimport", "kireport", "kiverify")
    ),
]
# Tests of whole programs, and what tests share.
OTHER_TESTS = "bench|cli|corpus|docs|fuzz|gpu|kiverify|repository|robustness|standin|support"


def code_in(*folders):
    for folder in folders:
        for path in folder.rglob("*"):
            if path.suffix in (".h", ".cpp", ".cu", ".py"):
                yield path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")


def layer_of(path):
    return next((folder for folder in ORDER if path.startswith(f"{folder}/")), None)


def includes(text):
    return re.findall(r'#include "(.+)"', text)


class Layers(unittest.TestCase):
    def test_every_file_has_a_place(self):
        self.assertEqual({layer_of(name.removeprefix("lib/")) for name, _ in code_in(LIB)}, set(ORDER))

    def test_no_folder_uses_a_later_one(self):
        for index, folder in enumerate(ORDER):
            allowed = {"timer"} if folder == "timer" else set(ORDER[: index + 1])
            for name, text in code_in(LIB / folder):
                self.assertEqual(
                    {layer_of(path) for path in includes(text) if "/" in path} - allowed, set(), name
                )

    def test_tests_mirror_lib(self):
        for name, _ in code_in(ROOT / "tests"):
            folder = Path(name).relative_to("tests").parent
            if folder.parts and not re.fullmatch(OTHER_TESTS, folder.parts[0]):
                self.assertTrue((LIB / folder).is_dir(), name)

    def test_a_source_or_a_runner_is_known_only_through_its_table(self):
        for name, text in code_in(LIB, ROOT / "tools"):
            for path in includes(text):
                own = re.match(r"(sources|rerun/runners)/(?!timing_files/)\w+/", path)
                # The native worker makes the CUDA runner's tensors.
                if own and not name.startswith("lib/rerun/worker/"):
                    self.assertTrue(name.startswith(f"lib/{own[0]}"), f"{name} includes {path}")

    def test_only_kiverify_needs_more_than_posix(self):
        calls = "prctl|memfd_create|sched_[gs]etaffinity|flock|pipe2|execvpe|mkostemp|renameat2|jthread"
        linux = rf"\b({calls})\b|/proc/"
        for name, text in code_in(LIB, ROOT / "tools"):
            if not re.search("/(rerun|timer|kiverify)/", name):
                self.assertNotRegex(text, linux, name)
        for script in ROOT.glob("integrations/*"):
            self.assertNotRegex(script.read_text(), r"\b(flock|nproc)\b", script.name)

    def test_only_tables_and_help_texts_name_kernelbench(self):
        for name, text in code_in(LIB, ROOT / "tools"):
            if name.startswith(("lib/sources/kernelbench/", "lib/sources/sources.cpp")):
                continue
            if name.startswith("lib/rules/"):
                text = re.sub(r"extern const Rule \w+ = .*", "", text, flags=re.S)
            if name.startswith("tools/"):
                text = re.sub(r'kExamples = R"\(.*?\)";|\bcommand(\.\w+)?\(.*?\);\n', "", text, flags=re.S)
            # Records spell the name of an interface so.
            self.assertNotIn("kernelbench", text.lower().replace('"kernelbench_solution"', ""), name)

    def test_a_rules_name_stands_only_in_its_own_file(self):
        homes = {}
        for name, text in code_in(LIB / "rules"):
            homes |= dict.fromkeys(re.findall(r'const Rule \w+ = \{\s*"(\w+-[\w-]+)"', text), name)
        self.assertIn("ci-mismatch", homes)
        for name, text in code_in(LIB, ROOT / "tools"):
            # Some of kiverify's reasons are spelt as rules are.
            if name != "lib/rerun/verdict/outcome.cpp":
                self.assertEqual(
                    [rule for rule in homes if f'"{rule}"' in text and homes[rule] != name], [], name
                )

    def test_reports_write_nothing(self):
        for name, text in code_in(LIB / "report"):
            self.assertNotRegex(text, r"base/file\.h|<fstream>|<cstdio>|writeFile|writeAll", name)

    def test_kilint_is_built_without_rerun(self):
        if not (BUILD / "build.ninja").exists():
            self.skipTest("only Ninja lists a target's commands")
        commands = subprocess.check_output(["ninja", "-C", BUILD, "-t", "commands", "kilint"], text=True)
        self.assertIn("ki_rules", commands)
        self.assertNotRegex(commands, "ki_rerun|ki_report_kiverify|lib/timer")


if __name__ == "__main__":
    unittest.main()
