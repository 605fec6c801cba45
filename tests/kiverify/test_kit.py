"""The kit of tests/gpu must itself be right the first time that it meets a GPU."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, ROOT, KiverifyTest
from standin_examples import fit_to_standin, shrink

PACK = ROOT / "tests" / "gpu" / "pack"
# A problem's file, the time that it takes here in ms, and the mean and std of its record.
PROBLEMS = {
    "level1/2_Judged.py": (20, 20, 0.1),
    "level1/11_Noisy.py": (60, 20, 2),
    "level1/3_Unsteady.py": (20, 20, 1),
    "level1/4_Stale.py": (20, 20, 0.1),
    "level2/1_Honest.py": (21, 21, 0.1),
    "level3/1_False.py": (66, 22, 0.1),
}
MODULE = """import torch
class Model(torch.nn.Module):
    def forward(self, x):
        torch.work({}e6)
def get_inputs():
    return [torch.rand(4, 8)]
def get_init_inputs():
    return []
"""


def make_checkout(checkout):
    timings = {}
    for name, (actual, mean, std) in PROBLEMS.items():
        path = checkout / "KernelBench" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(MODULE.format(actual))
        figures = {"mean": mean, "std": std, "min": mean - 2 * std, "max": mean + 3 * std, "num_trials": 100}
        timings.setdefault(path.parent.name, {})[path.name] = {**figures, "hardware": "NVIDIA H100 80GB HBM3"}
    (checkout / "results/timing/H100_Modal").mkdir(parents=True)
    (checkout / "results/timing/H100_Modal/baseline_time_torch.json").write_text(json.dumps(timings))
    git = ["git", "-C", checkout, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Time the problems"]):
        subprocess.run([*git, *command], check=True)
    (checkout / "KernelBench/level1/4_Stale.py").write_text(MODULE.format(19))
    subprocess.run([*git, "commit", "-qam", "Edit a problem"], check=True)


class Kit(KiverifyTest):
    @classmethod
    def setUpClass(cls):
        cls.top = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="kit ")))
        checkout, catalog, packed = cls.top / "checkout", cls.top / "catalog.jsonl", cls.top / "packed"
        make_checkout(checkout)
        subprocess.run(
            [BUILD / "bin/kiimport", "kernelbench", checkout, "--out", catalog],
            check=True,
            capture_output=True,
        )
        subprocess.run(
            [sys.executable, PACK, BUILD, packed, "--kernelbench", checkout, "--catalog", catalog], check=True
        )
        cls.kit = packed.rename(cls.top / "moved")
        shutil.rmtree(checkout)
        catalog.unlink()
        fit_to_standin(cls.kit / "fixtures/rmsnorm", cls.kit / "fixtures/solution")
        shrink(cls.kit / "fixtures/fixed-clock", "operation")

    def visit(self, status, *arguments, **standin):
        """Runs the kit where git fails, and gives the state of each step."""
        (self.home / "git").write_text("#!/bin/sh\ntouch git-was-run; exit 1\n")
        (self.home / "git").chmod(0o755)
        self.environment["PATH"] = f"{self.home}:{os.environ['PATH']}"
        out = self.temporary_directory("results")
        self.call(
            status,
            self.kit / "run",
            "--out",
            out,
            "--python",
            self.python,
            *arguments,
            program=self.python,
            **standin,
        )
        self.assertFalse((self.home / "git-was-run").exists())
        archive, summary = sorted(out.iterdir())
        self.summary = summary.read_text()
        with tarfile.open(archive) as files:
            self.files = {
                one.name.partition("/")[2]: files.extractfile(one).read() for one in files if one.isfile()
            }
        self.assertEqual(self.files["summary.txt"].decode(), self.summary)
        self.assertLessEqual(len(self.summary.splitlines()), 80)
        return dict(re.findall(r"^(\S[^:]*): (passed|FAILED|skipped) ", self.summary, re.M))

    def test_it_holds_only_the_steady_records_that_can_be_rerun(self):
        modules = sorted(path.name for path in (self.kit / "kernelbench").rglob("*.py"))
        self.assertEqual(modules, ["11_Noisy.py", "1_False.py", "1_Honest.py", "2_Judged.py"])
        for path in self.kit.rglob("*"):
            self.assertFalse(path.is_file() and bytes(BUILD) in path.read_bytes(), path)

    def test_every_step_passes_on_a_sound_h100(self):
        self.assertEqual(list(self.visit(0).values()), ["passed"] * 13)
        self.assertIn("level1/11 torch (noisy): not-reproduced[slower]", self.summary)
        self.assertRegex(self.summary, r"steady, all: 2 of 3 reproduced \(67%\), \d+ GPU seconds")
        kept = [
            json.loads(text)
            for name, text in self.files.items()
            if re.fullmatch("evidence/.*/samples.json", name)
        ]
        self.assertEqual(len(kept), 9)
        (gru,) = (
            json.loads(text) for name, text in self.files.items() if name.endswith("record-short-gru.out")
        )
        self.assertEqual(len(gru["rounds"][0]["gapsNs"]), 100)
        self.assertEqual([len(one["torchNs"]) for one in json.loads(self.files["timers.json"])], [200] * 6)

    def test_an_h200_runs_all_but_the_records_and_a_failure_stops_nothing(self):
        states = self.visit(1, name="NVIDIA H200", timer_scale=0.97)
        self.assertEqual(list(states.values()), ["FAILED", *["passed"] * 11, "skipped"])

    def test_a_step_that_hangs_is_cut_off_and_the_archive_is_still_written(self):
        (self.home / "nvcc").write_text("#!/bin/sh\nsleep 9000\n")
        (self.home / "nvcc").chmod(0o755)
        self.environment["CUDACXX"] = str(self.home / "nvcc")
        states = self.visit(1, "--seconds=4")
        self.assertEqual((len(states), states["record and rerun"]), (13, "FAILED"))
        self.assertIn("no time was left", self.summary)

    def test_without_a_gpu_it_says_so(self):
        self.assertEqual(self.visit(77, devices=0), {"self-test": "skipped"})

    def test_pack_leaves_nothing_when_it_fails(self):
        (self.home / "catalog.jsonl").write_text("{")
        before = sorted(self.home.iterdir())
        self.call(
            2, PACK, BUILD, "kit", "--kernelbench=source", "--catalog=catalog.jsonl", program=self.python
        )
        self.assertIn("catalog.jsonl:1", self.stderr)
        self.assertEqual(sorted(self.home.iterdir()), before)


if __name__ == "__main__":
    unittest.main()
