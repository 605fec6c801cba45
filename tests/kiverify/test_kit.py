"""The kit of tests/gpu must itself be right the first time that it meets a GPU."""

import ctypes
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

from harness import BUILD, ROOT, STANDIN, KiverifyTest
from standin_examples import fit_forms_to_standin, fit_to_standin, shrink

sys.path.insert(0, str(ROOT / "tests" / "gpu"))
from steps import CALL_SECONDS, PARTS, SELF_TEST
from visit import GRACE_SECONDS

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
        fit_forms_to_standin(cls.kit / "fixtures/forms")
        shrink(cls.kit / "fixtures/fixed-clock", "operation")

    def script(self, name, text):
        (self.home / name).write_text(f"#!/bin/sh\n{text}\n")
        (self.home / name).chmod(0o755)
        return str(self.home / name)

    def visit(self, status, *arguments, **standin):
        """Runs the kit where git fails, and gives the state of each step."""
        self.script("git", "touch git-was-run; exit 1")
        self.environment |= {"PATH": f"{self.home}:{os.environ['PATH']}", "KIVERIFY_ENV": "STANDIN_*"}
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
        return dict(re.findall(r"^(\S[^:]*): (passed|FAILED|skipped|not run) ", self.summary, re.M))

    def test_it_holds_only_the_steady_records_that_can_be_rerun(self):
        modules = sorted(path.name for path in (self.kit / "kernelbench").rglob("*.py"))
        self.assertEqual(modules, ["11_Noisy.py", "1_False.py", "1_Honest.py", "2_Judged.py"])
        for path in self.kit.rglob("*"):
            self.assertFalse(path.is_file() and bytes(BUILD) in path.read_bytes(), path)

    def pass_part(self, part, skipped=()):
        """Gives the names of its steps, in the order in which they ran."""
        # Each process that runs a record's code opens this file, which in the sandbox it can only read.
        counter = self.temporary_directory("counter") / "counter"
        counter.touch()
        self.environment["STANDIN_COUNTER"] = str(counter)
        self.environment["LD_LIBRARY_PATH"] += f":{counter.parent}"
        system, opening_and_closing, bytes_of_both = ctypes.CDLL(None), 0x30, 32
        with open(system.inotify_init(), "rb", 0) as events:
            system.inotify_add_watch(events.fileno(), bytes(counter), opening_and_closing)
            states = self.visit(0, f"--part={part}")
            counted = len(events.read(1 << 20)) // bytes_of_both
        self.assertEqual(
            states, {name: "skipped" if name in skipped else "passed" for name in states}, self.summary
        )
        self.assertLessEqual(counted, sum(step.processes for step in PARTS[part]))
        return list(states)

    def evidence_count(self):
        return sum(bool(re.fullmatch("evidence/.*/samples.json", name)) for name in self.files)

    def test_the_first_part_passes_on_a_sound_h100(self):
        names = self.pass_part(1)
        self.assertEqual(names[:3], ["self-test", "sandbox", "timer against torch.cuda.Event"])
        self.assertEqual((len(names), self.evidence_count()), (9, 3))
        timers = json.loads(self.files["timers.json"])
        self.assertEqual([len(samples) for samples in timers["torchAfterNs"].values()], [100] * 6)
        # The stand-in takes a nanosecond for 50,000 operations.
        self.assertAlmostEqual(
            timers["kiverifyMedianNs"]["products-long-warm"] / (30 * 2 * 2048**3 / 5e4), 1, delta=0.01
        )

    def test_the_second_part_passes_on_a_sound_h100(self):
        names = self.pass_part(2)
        self.assertEqual((names[0], names[-1]), ("self-test", "KernelBench's problem 11"))
        self.assertEqual((len(names), self.evidence_count()), (7, 6))
        self.assertIn("level1/11 torch: not-reproduced[slower]", self.summary)
        self.assertRegex(self.summary, r"all: 1 of 2 reproduced \(50%\), \d+ GPU seconds")

    def test_the_third_part_tries_the_audit_and_records_each_form(self):
        # The stand-in does not round, so test_check.py shows what the two harder cases do in real PyTorch.
        names = self.pass_part(3, skipped=["bf16 and the second test"])
        self.assertEqual((len(names), names[-3:]), (8, ["several files", "Definition", "GPU MODE task"]))

    def test_what_the_sandbox_denies_is_logged(self):
        needed, packages = self.home / "needed", self.temporary_directory("packages")
        needed.touch()
        needy = f"cuda.set_device = lambda device: (open({str(needed)!r}), _set_device(device))\n"
        (packages / "torch.py").write_text((STANDIN / "python/torch.py").read_text() + needy)
        self.environment["PYTHONPATH"] = str(packages)
        self.assertEqual(self.visit(1, "--only", "sandbox", "--patience=9")["sandbox"], "FAILED")
        (log,) = (text for name, text in self.files.items() if name.endswith("denials.out"))
        self.assertIn(f"({needed}): Permission denied", log.decode())

    def test_each_part_fits_its_call_as_the_manual_says(self):
        page = (ROOT / "docs/gpu-kit.md").read_text()
        self.assertLess(CALL_SECONDS + GRACE_SECONDS, 8 * 60)
        for part, steps in PARTS.items():
            steps = (SELF_TEST, *steps)
            seconds = sum(step.seconds() for step in steps)
            self.assertLess(seconds, CALL_SECONDS)
            counts = (
                sum(getattr(step, kind) for step in steps) for kind in ("processes", "imports", "builds")
            )
            self.assertIn("| {} | {} | {} | {} | {:.0f} s |".format(part, *counts, seconds), page)

    def test_an_h200_skips_the_records_and_a_failure_stops_nothing(self):
        steps = ("cuBLAS", "KernelBench's problem 2")
        states = self.visit(1, "--only", *steps, name="NVIDIA H200", timer_scale=0.97)
        self.assertEqual(list(states.values()), ["FAILED", "passed", "skipped"])

    def test_timers_that_disagree_fail_their_step(self):
        # Only the process that uses torch.cuda.Event finds the card slower.
        self.python = self.script(
            "python", f'case $2 in *event_timer.py) export STANDIN_SPEED=1.03; esac; exec {self.python} "$@"'
        )
        self.assertEqual(
            list(self.visit(1, "--only", "timer against torch.cuda.Event").values()), ["passed", "FAILED"]
        )
        missed = re.findall(r"products-(\w+)-.*MISSED", self.summary)
        self.assertEqual(missed, ["long", "long", "medium", "medium"])

    def test_steps_with_no_time_left_are_not_run_and_do_not_fail(self):
        self.environment["CUDACXX"] = self.script("nvcc", "sleep 9000")
        states = self.visit(0, "--only", "wgmma and TMA", "cuBLAS", "--seconds=5")
        self.assertEqual(list(states.values()), ["passed", "not run", "not run"])
        self.assertIn("no time was left", self.summary)

    def test_a_step_that_hangs_fails_and_the_next_one_starts(self):
        self.environment["CUDACXX"] = self.script("nvcc", "sleep 9000")
        states = self.visit(1, "--only", "cuBLAS", "pair", "--patience=0.4")
        self.assertEqual(list(states.values()), ["passed", "FAILED", "skipped"])
        self.assertIn("it took over 0.4 times its estimate", self.summary)

    def test_without_a_gpu_it_says_so(self):
        self.assertEqual(self.visit(77, "--part=2", devices=0), {"self-test": "skipped"})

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
