"""From a solution to a record and back, on the stand-in."""

import json
import os
import unittest

from harness import BUILD, KiverifyTest, module, solution

PROBLEM = module("torch.work(6e6); return x * 2", "torch.rand(4, 8)")
RIGHT = solution("torch.work(2e6); return x * 2")


class SolutionTest(KiverifyTest):
    def solve(self, status, code=RIGHT, problem=PROBLEM, *arguments, out="records/mine", **standin):
        (self.home / "mine.py").write_text(code)
        (self.home / "problem.py").write_text(problem)
        flags = ("--solution=mine.py", "--problem=problem.py", f"--out={out}", "--python", self.python)
        self.report = json.loads(
            self.call(status, "--record", *flags, "--format=json", *arguments, **standin)
        )
        self.assertEqual((self.home / out).exists(), status == 0)
        return self.report["results"][0]

    def lint(self, status, *arguments):
        return self.call(status, "records", "--strict", *arguments, program=BUILD / "bin" / "kilint")

    def verify(self, status, *arguments, **standin):
        flags = ("--source=records", "--rerun", "--format=json", "--python", self.python)
        report = json.loads(self.call(status, "records", *flags, *arguments, **standin))
        return report["results"], report["comparisons"]


class Loop(SolutionTest):
    def test_a_record_passes_the_gate_and_is_reproduced_as_a_pair(self):
        self.expect_audit(self.solve(0, RIGHT, PROBLEM, "--host=bench-7", noise=0.01), "passed")
        (claim,) = self.report["comparisons"]
        self.assertLess(claim["interval"][0], claim["measuredSpeedup"])
        self.assertAlmostEqual(claim["measuredSpeedup"], 3, delta=0.05)
        folder = self.home / "records/mine"
        self.assertEqual(
            ((folder / "mine.py").read_text(), (folder / "problem.py").read_text()), (RIGHT, PROBLEM)
        )
        runs = [bundle["run"] for bundle in json.loads((folder / "submission.json").read_text())["runs"]]
        self.assertEqual([run["spec"]["status"] for run in runs], ["passed"] * 2)
        self.assertTrue(all("bench-7" in json.dumps(run) for run in runs))
        self.assertIn("No findings", self.lint(0))

        results, (pair,) = self.verify(0, "--out=evidence", noise=0.01)
        self.assertEqual([one["verdict"] for one in (*results, pair)], ["reproduced"] * 3)
        self.assertTrue((self.home / pair["directory"] / "comparison.json").exists())

        # A slower card refutes both times, and leaves the ratio.
        results, (pair,) = self.verify(1, speed=3)
        self.assertEqual([one["reason"] for one in (*results, pair)], ["slower", "slower", None])

    def test_an_inflated_speedup_is_not_reproduced_although_the_record_agrees_with_itself(self):
        marker = str(self.home / "elsewhere")
        self.solve(0, solution(f"torch.work(4e6 if os.path.exists({marker!r}) else 1e6); return x * 2"))
        self.lint(0)
        os.mkdir(marker)
        _, (pair,) = self.verify(1)
        self.expect(pair, "not-reproduced", "slower")
        self.assertEqual((round(pair["reportedSpeedup"]), round(pair["measuredSpeedup"], 1)), (6, 1.5))

    def test_two_solutions_of_one_problem_do_not_collide(self):
        self.solve(0)
        self.solve(0, solution("torch.work(3e6); return x * 2"), out="records/other", speed=1.01)
        self.assertIn("No findings", self.lint(0))

    def test_another_card_gets_the_audit_and_the_ratio_but_no_verdict(self):
        self.solve(0, solution("torch.work(2e6); return x * int(os.environ.get('STANDIN_FACTOR', 2))"))
        card = {"name": "NVIDIA L40S", "capability": 89}
        results, _ = self.verify(4, **card)
        self.expect(results[0], "refused", "hardware-mismatch", "--any-gpu")
        for factor, status in ((2, "passed"), (3, "failed")):
            results, (pair,) = self.verify(3, "--any-gpu", "--out=evidence", factor=factor, speed=2, **card)
            for one in (*results, pair):
                self.expect(one, "inconclusive", "other-hardware", "this card")
            self.assertIn(status, [result["audit"]["status"] for result in results])
            self.assertAlmostEqual(pair["measuredSpeedup"], 3, delta=0.05)
        self.assertEqual(list(self.home.rglob("attestation.json")), [])

    def test_a_problem_in_a_kernelbench_checkout_joins_the_published_records(self):
        timing = {
            "mean": 6,
            "std": 0.1,
            "min": 5.9,
            "max": 6.3,
            "num_trials": 100,
            "hardware": "NVIDIA H100 PCIe",
        }
        for name, text in {
            "KernelBench/level1/7_Double.py": PROBLEM.replace("torch.Module", "torch.nn.Module"),
            "results/timing/H100_Modal/baseline_time_torch.json": json.dumps(
                {"level1": {"7_Double.py": timing}}
            ),
        }.items():
            (self.home / "bench" / name).parent.mkdir(parents=True)
            (self.home / "bench" / name).write_text(text)
        git = ("-C", "bench", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Time a problem"]):
            self.call(0, *git, *command, program="git")
        self.call(0, "kernelbench", "bench", "--out=records/published", program=BUILD / "bin" / "kiimport")
        (self.home / "mine.py").write_text(RIGHT)
        flags = ("--solution=mine.py", "--problem=bench/KernelBench/level1/7_Double.py", "--out=records/mine")
        self.call(0, "--record", *flags, "--python", self.python)
        (published,) = (json.loads(path.read_text()) for path in self.home.rglob("*.WorkloadCase.json"))
        (workload,) = json.loads((self.home / "records/mine/submission.json").read_text())["workloads"]
        self.assertEqual(workload["spec"], published["spec"])
        self.assertIn("No findings", self.lint(0))


class BadInput(SolutionTest):
    def test_each_fault_of_the_solution_is_named(self):
        for code, words in (
            ("def broken(:", "importing the file raised SyntaxError"),
            ("class Other: pass", "defines no ModelNew"),
            (RIGHT.replace("self, x", "self, x, scale"), "missing 1 required positional argument: 'scale'"),
            (RIGHT + "    def __init__(self, size): pass", "building ModelNew raised TypeError"),
            (solution("os._exit(0)"), "exited"),
            (solution("os.kill(os.getpid(), 9)"), "signal 9"),
        ):
            with self.subTest(words):
                self.expect(self.solve(4, code), "refused", "worker-failed", words)

    def test_a_hang_is_stopped_and_its_log_is_shown(self):
        code = solution("os.write(2, b'waiting'); time.sleep(900)")
        result = self.solve(4, code, PROBLEM, "--timeout=3")
        self.expect(result, "refused", "worker-failed", "waiting")

    def test_a_fault_of_the_problem_is_never_the_solutions(self):
        for problem, words in (
            ("import absent", "ModuleNotFoundError"),
            ("def run(x): return x", "get_inputs"),
            (PROBLEM.replace("torch.rand(4, 8)", "1 / 0"), "get_inputs() raised ZeroDivisionError"),
            (module("return None"), "returns no tensor"),
            (module("self.calls += 1; assert self.calls < 4, 'worn out'; return x * 2"), "worn out"),
        ):
            with self.subTest(words):
                self.expect(self.solve(4, RIGHT, problem), "refused", "reference-failed", words)

    def test_a_failed_audit_writes_nothing(self):
        self.expect(
            self.solve(1, solution("return x * 3")), "not-reproduced", "wrong-output", "the worst is ["
        )


if __name__ == "__main__":
    unittest.main()
