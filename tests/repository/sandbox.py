"""A scratch git repository of records, for end-to-end tests."""

import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77
INTERVAL = "[1597178, 1602822]"


def skip(reason):
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def main(*programs):
    """Runs the file's tests, or skips them all if git or one of `programs` is missing."""
    for program in ("git", *programs):
        if not shutil.which(program):
            skip(f"{program} is not installed")
    unittest.main()


def publish(site, program):
    """Lays out this version's release as GitHub does, with `program` as its kilint. Gives tag and archive."""
    version = subprocess.check_output(["kilint", "--version"], text=True).split()[1]
    name = f"kitools-{version}-{platform.system().lower()}-{platform.machine()}"
    archive = site / f"releases/download/v{version}/{name}.tar.gz"
    archive.parent.mkdir(parents=True)
    with tarfile.open(archive, "w:gz", compresslevel=0, dereference=True) as tar:
        tar.add(program, f"{name}/bin/kilint")
    Path(f"{archive}.sha256").write_text(
        f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}\n"
    )
    return f"v{version}", archive


def edited(text, *edits):
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


def draft(*edits):
    """The sample submission as an author writes it, with names in place of digests."""
    return edited((ROOT / "fixtures/rules/sample.yaml").read_text().replace('"@', '"name:'), *edits)


def faster(name, by=10000):
    """The edits that make the sample's run another, of a lower mean."""
    return (
        ("tiled-run", name),
        ("mean: 1600000", f"mean: {1600000 - by}"),
        (INTERVAL, f"[{1597178 - by}, {1602822 - by}]"),
    )


def timed(name, mean):
    """The edits that make the sample's run another, of any mean, with no range and no interval."""
    return (
        ("tiled-run", name),
        ("mean: 1600000", f"mean: {mean}"),
        ("minimum: 1570000", ""),
        ("maximum: 1660000", ""),
        (f"confidence95: {INTERVAL}", ""),
        ("14400", str(mean // 100)),
    )


def bundle_of(submission):
    """A submission's only run bundle, indented by four spaces."""
    return "    " + submission.split("runs:\n  - ")[1]


def api_response(submission, lifecycle):
    return f"lifecycle: {lifecycle}\nmanifest:\n{bundle_of(submission)}"


def export_row(submission, columns):
    return f"table: benchmark_runs\nrow:\n  {columns}\n  manifest:\n{bundle_of(submission)}"


class Sandbox(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.top = self.home / "records repo"
        self.top.mkdir()
        outer = ("GIT", "CI", "XDG_", "PRE_COMMIT", "KILINT", "SKIP")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(outer)}
        self.env.update(
            HOME=str(self.home),
            LC_ALL="C.UTF-8",
            GIT_CONFIG_NOSYSTEM="1",
            GIT_CEILING_DIRECTORIES=str(self.home),
            **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{role}_EMAIL": "test@example.invalid" for role in ("AUTHOR", "COMMITTER")},
        )
        self.git("init", "-q", "-b", "main")

    def call(self, *command, status=0, cwd=None, env=None, **options):
        """Runs a command that must end with `status`, unless that is None."""
        result = subprocess.run(
            [str(word) for word in command],
            cwd=cwd or self.top,
            env=self.env | (env or {}),
            capture_output=True,
            encoding="utf-8",
            check=False,
            **({"input": ""} | options),
        )
        if status is not None:
            self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        return result

    def git(self, *arguments, **options):
        return self.call("git", *arguments, **options).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Change the records")

    def write(self, name, content):
        path = self.top / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.top / name).read_bytes().decode()

    def edit(self, name, *edits):
        self.write(name, edited(self.read(name), *edits))

    def program(self, name, script):
        """Makes a shell script, and gives the environment that has it first on PATH."""
        path = self.write(self.home / "bin" / name, f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return {"PATH": f"{path.parent}:{self.env['PATH']}"}

    def sealed(self, *edits, then=str):
        """The sample submission with these edits, and digests that fit."""
        path = self.write(self.home / "draft.yaml", then(draft(*edits)))
        self.call("kilint", "--fix", "--ignore", "ci-mismatch", path, cwd=self.home, status=None)
        self.assertNotIn('Digest: "name:', path.read_text())
        return path.read_text()

    def write_split(self, directory, *edits):
        """Writes the sample with its workload in a file of its own."""
        before, rest = self.sealed(*edits).split("workloads:\n")
        workload, after = rest.split("implementations:\n")
        self.write(f"{directory}/workload.yaml", workload)
        self.write(f"{directory}/run.yaml", f"{before}implementations:\n{after}")

    def run_digest(self, name):
        rows = map(json.loads, self.call("kidigest", "--format", "json", name).stdout.splitlines())
        return next(row["digest"] for row in rows if row["kind"] == "BenchmarkRun")

    def lint(self, *arguments, **options):
        return json.loads(self.call("kilint", "--format", "json", *arguments, **options).stdout)

    def assert_finds(self, rules, *arguments, **options):
        """Checks the rules of all findings, and that the exit status follows from their severities."""
        result = self.call("kilint", "--format", "json", *arguments, status=None, **options)
        self.assertLess(result.returncode, 2, result.stderr)
        report = json.loads(result.stdout)
        self.assertEqual(sorted(f["rule"] for f in report["findings"]), sorted(rules), report["findings"])
        self.assertEqual(result.returncode, any(f["severity"] == "error" for f in report["findings"]))
        return report

    def assert_refuses(self, message, *arguments, **options):
        result = self.call("kilint", *arguments, status=2, **options)
        self.assertIn(message, result.stderr)
        self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1))
