"""Honest code and honest mistakes, with real PyTorch and real Triton."""

import os
import shutil
import unittest

from harness import ROOT
from real_torch import RealTorch, main, real_module, real_solution

DOUBLE = real_module("return x * 2")


class Honest(RealTorch):
    def test_the_example_solution_in_half_precision(self):
        problem, code = (ROOT / "fixtures/solution" / name for name in ("problem.py", "fused_rmsnorm.py"))
        small = problem.read_text().replace("4096", "64")
        result = self.solve(3, code.read_text(), small, "--precision=bf16")
        self.expect_audit(result, "passed")
        self.assertGreater(self.report["comparisons"][0]["measuredSpeedup"], 0)

    def test_integers_several_outputs_and_work_in_place_with_the_solutions_own_inputs_ignored(self):
        forward = "assert x.dtype == torch.int64; return x.add_(1), (x / 2, x.argmax())"
        own = "def get_inputs(): raise SystemExit"
        problem = real_module(forward, "torch.randint(99, (4, 8))")
        self.expect_audit(self.solve(3, real_solution(forward) + own, problem, "--precision=fp16"), "passed")

    def test_dropout_is_judged_by_its_distribution_if_it_has_enough_elements(self):
        forward, other = "return torch.nn.functional.dropout(x)", "return 2 * x * (torch.randn_like(x) > 0)"
        small, large = real_module(forward), real_module(forward, "torch.rand(64, 256)")
        self.expect_audit(self.solve(3, real_solution(forward), small), "passed")
        self.expect_audit(self.check(3, real_solution(other), small), "unavailable", "random-reference")
        self.expect_audit(self.solve(3, real_solution(other), large), "passed", None, "its distribution")
        self.expect_audit(self.check(1, real_solution("return x * 1"), large), "failed", "wrong-output")

    def test_a_model_with_state_gets_the_same_calls_as_its_reference_also_when_it_is_timed(self):
        problem = real_module("self.calls = self.calls / 2 + x; return self.calls")
        code = real_solution("self.calls = x + 0.5 * self.calls; return self.calls")
        self.expect_audit(self.solve(3, code, problem), "passed")
        self.expect_audit(self.check(1, real_solution("return x * 1"), problem), "failed", "wrong-output")

    @unittest.skipUnless(os.environ.get("KITOOLS_TRITON"), "KITOOLS_TRITON is not set")
    def test_the_example_triton_kernel_and_a_broken_copy(self):
        self.environment["PYTHONPATH"] = os.environ["KITOOLS_TRITON"]
        kernels = shutil.copytree(ROOT / "fixtures/kernels", self.home / "kernels")
        workload, code = kernels / "workload.yaml", kernels / "rmsnorm_triton.py"
        workload.write_text(workload.read_text().replace("4096", "20"))
        flags = (f"--solution={code}", f"--workload={workload}", "--trials=2")
        flags += ("--source=kernels", "--catalog=kernels/operation.yaml")
        result = self.rehearse_recording(3, *flags)
        self.expect_audit(result, "passed")
        self.assertEqual(result["interface"], "python_function")
        code.write_text(code.read_text().replace("/ columns", "/ width"))
        self.expect_audit(self.rehearse_recording(1, *flags), "failed", "wrong-output", "the output y")


class Mistakes(RealTorch):
    def refused(self, code, words, *arguments):
        result = self.solve(4, code, DOUBLE, *arguments)
        self.expect(result, "refused", "worker-failed", words)
        return result

    def test_a_failed_import_shows_its_traceback(self):
        result = self.refused("import absent\n", "importing the file raised ModuleNotFoundError")
        self.assertIn("import absent", result["log"])

    def test_another_shape(self):
        result = self.solve(1, real_solution("return (x * 2).T"), DOUBLE)
        self.expect_audit(
            result, "failed", "wrong-output", r"fp32\[8, 4\], but the reference gives fp32\[4, 8\]"
        )

    def test_no_memory(self):
        self.refused(real_solution("return torch.empty(1 << 58)"), "allocate")


if __name__ == "__main__":
    main()
