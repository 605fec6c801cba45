"""No skip goes unseen: the real ki_script_test and ctest, on a small project of tests that skip."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CASES = """import unittest
import neighbour
class Cases(unittest.TestCase):
    def test_first(self): {}
    def test_second(self): {}
unittest.main()
"""
NO_CORPUS = "self.skipTest('KITOOLS_CORPUS is not set')"
SCRIPTS = {
    "passes": CASES.format("pass", "pass"),
    "listed_case": CASES.format("pass", NO_CORPUS),
    "all_cases": CASES.format(NO_CORPUS, NO_CORPUS),
    "fails": CASES.format("self.fail()", NO_CORPUS),
    # Unless it is told otherwise, ctest keeps only the first kilobyte of what a test that passed has printed.
    "unlisted_case": CASES.format("print('x' * 5000)", "self.skipTest('zsh is not installed')"),
    "reason_of_another_test": CASES.format("pass", "self.skipTest('this machine has a driver')"),
    "whole_script": "print('skipped: git is not installed'); raise SystemExit(77)",
    "silent": "raise SystemExit(77)",
    "googletest": r"print('a.cpp:4: Skipped\nno card\n\n[  SKIPPED ] Timer.Spins (0 ms)\n[  SKIPPED ] 1')",
}


class Skips(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.top = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.top / "tests").mkdir()
        (cls.top / "tests/support").symlink_to(ROOT / "tests/support")
        (cls.top / "tests/neighbour.py").touch()
        lines = ["cmake_minimum_required(VERSION 3.22)", "project(skips NONE)", "enable_testing()"]
        lines += [f'include("{ROOT}/cmake/Targets.cmake")', "ki_keep_test_output()"]
        for name, script in SCRIPTS.items():
            (cls.top / f"tests/{name}.py").write_text(script)
            lines.append(f"ki_script_test({name} {name}.py)")
        (cls.top / "CMakeLists.txt").write_text("\n".join(lines))
        configure = ["cmake", "-S.", "-Bbuild", "-GNinja", f"-DPython3_EXECUTABLE={sys.executable}"]
        subprocess.run(configure, cwd=cls.top, check=True, capture_output=True)

    def ctest(self, name):
        command = ["ctest", "-R", f"^{name}$", "--output-junit", "results.xml"]
        return subprocess.run(command, cwd=self.top / "build", capture_output=True, text=True).stdout

    def check(self, ci):
        command = [
            sys.executable,
            "-B",
            ROOT / "tests/support/check_skips.py",
            self.top / "build/results.xml",
        ]
        done = subprocess.run(command, env=os.environ | {"CI": ci}, stdout=subprocess.PIPE, text=True)
        return done.returncode, done.stdout.splitlines()

    def test_nothing_is_said_of_a_test_that_ran_whole(self):
        self.assertRegex(self.ctest("passes"), r"passes \.+ +Passed")
        self.assertEqual(self.check("true"), (0, []))

    def test_a_listed_skip_is_reported_and_passes(self):
        self.assertRegex(self.ctest("listed_case"), r"listed_case \.+ +Passed")
        line = "Skipped: listed_case (Cases.test_second): KITOOLS_CORPUS is not set"
        self.assertEqual(self.check("true"), (0, [line]))

    def test_a_script_with_no_case_left_is_skipped_and_a_skip_hides_no_failure(self):
        self.assertRegex(self.ctest("all_cases"), r"all_cases \.+\*+Skipped")
        self.assertRegex(self.ctest("fails"), r"fails \.+\*+Failed")

    def test_any_other_skip_is_reported_and_fails_only_under_ci(self):
        for name, words in {
            "unlisted_case": " (Cases.test_second): zsh is not installed",
            "reason_of_another_test": " (Cases.test_second): this machine has a driver",
            "whole_script": ": git is not installed",
            "silent": ": it gave no reason",
            "googletest": " (Timer.Spins): no card",
        }.items():
            with self.subTest(name):
                self.ctest(name)
                for ci in ("", "OFF"):
                    self.assertEqual(self.check(ci), (0, [f"Skipped: {name}{words}"]))
                status, lines = self.check("true")
                self.assertEqual((status, lines[0]), (1, f"FAILED, because it was skipped: {name}{words}"))


if __name__ == "__main__":
    unittest.main()
