"""What .ci/run and the GitHub workflows run, and that each job installs what it needs."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Each Debian library's name on Fedora, and in Homebrew unless only Linux needs it.
LIBRARIES = {
    "libboost-dev": ("boost-devel", "boost"),
    "libcli11-dev": ("cli11-devel", "cli11"),
    "libcsv-dev": ("libcsv-devel", "libcsv"),
    "libexpected-dev": ("expected-devel", "tl-expected"),
    "libfmt-dev": ("fmt-devel", "fmt"),
    "libseccomp-dev": ("libseccomp-devel",),
    "libssl-dev": ("openssl-devel", "openssl@3"),
    "libyaml-dev": ("libyaml-devel", "libyaml"),
    "libzstd-dev": ("libzstd-devel", "zstd"),
    "rapidjson-dev": ("rapidjson-devel", "rapidjson"),
}


def jobs(workflow):
    text = (ROOT / ".github/workflows" / workflow).read_text().partition("\njobs:\n")[2]
    return dict(re.findall(r"^  (\w+):\n((?:    .*\n)+)", text, re.M))


class Workflows(unittest.TestCase):
    def test_a_job_that_lints_or_may_skip_nothing_first_gets_micromamba(self):
        strict = []
        for name, job in (jobs("ci.yml") | jobs("release.yml")).items():
            if step := re.search(r"run: (?!CI=OFF).*\./dev (test|lint|sanitize)", job):
                self.assertIn("uses: ./.github/actions/test-tools", job[: step.start()], name)
                strict.append(name)
        self.assertEqual(strict, ["check", "packages"])

    def test_fedora_and_macos_get_every_library(self):
        for library in (ROOT / "cmake/debian-libraries.txt").read_text().split():
            for job, name in zip(("systems", "macos"), LIBRARIES[library]):
                self.assertIn(name, jobs("ci.yml")[job].split())

    def test_the_hook_names_every_library_of_homebrew(self):
        named = re.search(r'brew install (.*)"', (ROOT / "integrations/get-kilint").read_text())[1].split()
        self.assertEqual(
            [name for _, *names in LIBRARIES.values() for name in names if name not in named], []
        )

    def test_examples_pin_this_version(self):
        version = re.search(r"project\(kitools VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
        texts = [path.read_text() for path in (*ROOT.glob("docs/*.md"), *ROOT.glob("docs/workflows/*.yml"))]
        self.assertEqual(set(re.findall(r"(?:kitools@|rev: )v([\d.]+)", "".join(texts))), {version})

    def test_each_action_has_one_version(self):
        files = [*ROOT.glob(".github/**/*.yml"), *ROOT.glob("docs/workflows/*.yml")]
        uses = {use for path in files for use in re.findall(r"uses: (\S+)@(\S+)", path.read_text())}
        self.assertEqual(len(uses), len(dict(uses)), uses)


class Run(unittest.TestCase):
    def run_ci(self, failing=None):
        """Runs .ci/run beside scripts that only log. Gives its status and each call of ./dev."""
        top = Path(self.enterContext(tempfile.TemporaryDirectory())) / "checkout"
        (top / ".ci").mkdir(parents=True)
        shutil.copy(ROOT / ".ci/run", top / ".ci")
        scripts = {f".ci/install-{name}": f"echo {name}" for name in ("torch", "triton", "nvml")}
        scripts["dev"] = "echo $1 $CI $KITOOLS_NVML_INCLUDE $KITOOLS_PYTHON $KITOOLS_TRITON"
        for name, script in scripts.items():
            (top / name).write_text(f'#!/bin/sh\n{script}\n[ "${{1:-{name}}}" != "{failing}" ]\n')
            (top / name).chmod(0o755)
        done = subprocess.run(
            top / ".ci/run", env={"PATH": os.environ["PATH"]}, capture_output=True, text=True
        )
        return done.returncode, done.stdout.splitlines()

    def test_it_runs_every_check_with_all_that_the_tests_need(self):
        checks = [f"{check} true nvml torch triton" for check in ("test", "lint", "sanitize-quick")]
        self.assertEqual(self.run_ci(), (0, ["build true nvml", *checks]))

    def test_any_failure_is_its_failure(self):
        for failing in (".ci/install-torch", ".ci/install-triton", "build", "test", "lint", "sanitize-quick"):
            self.assertEqual(self.run_ci(failing)[0], 1, failing)


if __name__ == "__main__":
    unittest.main()
