"""`kiverify --check`, as an author uses it on a machine with real PyTorch and Triton and no GPU."""

import os
import re
import shlex
import unittest

from harness import ROOT
from real_torch import RealTorch, main, real_module, real_solution

RELU = real_module("return torch.relu(x)", "torch.rand(16, 64)")
SOFTMAX = real_module("return torch.softmax(x, 1)", "torch.rand(8, 300)")
FOR_CUDA = """import torch, triton
import triton.language as tl

DEVICE = triton.runtime.driver.active.get_active_torch_device()

@triton.autotune([triton.Config({"BLOCK": 512}), triton.Config({"BLOCK": 1})], key=["columns"])
@triton.jit
def softmax_rows(source, target, columns, BLOCK: tl.constexpr):
    places = tl.arange(0, BLOCK)
    start = tl.program_id(0) * columns
    row = tl.load(source + start + places, places < columns, float("-inf")).to(tl.float32)
    weights = tl.exp(row - tl.max(row, 0))
    tl.store(target + start + places, weights / tl.sum(weights, 0), places < columns)

class ModelNew(torch.nn.Module):
    def forward(self, x):
        if not (x.is_cuda and torch.cuda.is_available() and x.device == DEVICE):
            return torch.softmax(x, 1)
        y = torch.empty(x.shape, dtype=x.dtype, device="cuda")
        with torch.cuda.device(x.device):
            softmax_rows[(len(x),)](x.cuda(), y, x.shape[1])
        torch.cuda.synchronize()
        return y.to(x.device)
"""


class Results(RealTorch):
    def test_it_says_what_ran_and_where_and_writes_nothing(self):
        result = self.check(0, real_solution("return (x + x.abs()) / 2"), RELU)
        self.expect(result, "passed")
        self.assertEqual(result["audit"]["operators"], ["aten::abs", "aten::add", "aten::div"])
        self.assertEqual((result["audit"]["caveats"], result["measuredNs"]), ([], None))
        before = sorted(self.home.rglob("*"))
        self.assertRegex(self.call(0, *self.CHECK, "--python", self.python), "(?s)^passed.*here +CPU")
        self.assertEqual(sorted(self.home.rglob("*")), before)

    def test_a_failure_gives_the_draw_the_element_and_a_command_that_repeats_it(self):
        self.check(1, real_solution("return x.clone()"), RELU)
        out = self.call(1, *self.CHECK, "--python", self.python)
        self.assertRegex(out, r"(?s)on a wide draw.*the worst is \[\d+, \d+\].*uniform_\(low, high\)")
        command = shlex.split(re.search(r"kiverify (--check.*--seed.*)", out)[1])
        self.assertEqual(self.call(1, *command), out)

    def of_the_kit(self, status, name, *arguments):
        files = (ROOT / f"tests/gpu/subjects/{name}{ending}.py" for ending in ("", "_problem"))
        return self.check(status, *(file.read_text() for file in files), *arguments)

    def test_bf16_code_that_is_more_exact_than_its_reference_passes_by_the_second_test(self):
        self.expect(self.of_the_kit(0, "fused_bf16", "--precision=bf16"), "passed", None, "second test")

    def test_tf32_hides_in_usual_draws_but_not_in_wide_ones(self):
        self.expect_audit(self.of_the_kit(1, "tf32_product"), "failed", "wrong-output", "^on a wide draw")

    def test_a_stated_range_is_kept(self):
        self.check(
            0, real_solution("return x.clone()"), RELU.replace("rand(16, 64)", "empty(99).uniform_(0, 1)")
        )

    def test_caveats_change_no_status(self):
        for forward, caveat in (
            ("return x.exp() / x.exp().sum(1, True)", "fragile"),
            ("return x.softmax(1)", "same-as-reference"),
        ):
            audit = self.check(0, real_solution(forward), SOFTMAX)["audit"]
            self.assertEqual([one["name"] for one in audit["caveats"]], [caveat])

    def test_a_problem_that_proves_nothing(self):
        problem = real_module("return x - x.amax(1, True)", "torch.rand(64, 1)")
        self.expect_audit(
            self.check(3, real_solution("return x * 0"), problem), "unavailable", "constant-reference"
        )

    def test_other_weights_are_named_first(self):
        layer = "    def __init__(self): super().__init__(); {}self.w = torch.nn.Parameter(torch.randn(8))\n"
        problem = real_module("return x * self.w").replace("    calls = 0\n", layer.format(""))
        code = real_solution("return x * self.w").replace("    calls = 0\n", layer.format("torch.rand(3); "))
        self.expect_audit(
            self.check(1, code, problem), "failed", "wrong-output", "^the code's parameters differ"
        )

    def test_a_reference_that_cannot_run_in_fp64_loses_only_that_step(self):
        problem = real_module("assert x.dtype != torch.float64; return x.sum(1)", "torch.randn(64, 512)")
        code = real_solution("return sum(part.float() for part in x.T).to(x.dtype) * 1.5")
        result = self.check(1, code, problem, "--precision=bf16")
        self.expect_audit(result, "failed", "wrong-output")
        self.assert_noted(result, "cannot run in fp64")

    def test_a_traceback_names_the_authors_file_and_a_broken_problem_is_not_the_solutions_fault(self):
        result = self.check(4, real_solution("return x.absent()"), RELU)
        self.expect(result, "refused", "worker-failed", 'File "mine.py", line 6')
        for forward in ("return x", "return x.absent()"):
            result = self.check(4, real_solution(forward), real_module("return x.absent()"))
            self.expect(result, "refused", "reference-failed", 'File "problem.py", line 6')

    def test_code_that_needs_a_real_device_says_so(self):
        result = self.check(4, "import cupy\n" + real_solution("return x"), RELU)
        self.expect(result, "refused", "worker-failed", "real GPU")


@unittest.skipUnless(os.environ.get("KITOOLS_TRITON"), "KITOOLS_TRITON is not set")
class Triton(RealTorch):
    def setUp(self):
        super().setUp()
        self.environment["PYTHONPATH"] = os.environ["KITOOLS_TRITON"]

    def test_a_kernel_that_was_written_for_cuda_runs_and_its_fallback_hides_nothing(self):
        for precision in ("fp32", "bf16"):
            audit = self.check(0, FOR_CUDA, SOFTMAX, f"--precision={precision}")["audit"]
            self.assertIn("triton::softmax_rows", audit["operators"])
            self.assertEqual(audit["caveats"], [])
        self.check(1, FOR_CUDA.replace('float("-inf")', "0.0"), SOFTMAX)


class Compilers(RealTorch):
    def test_torch_compile_gives_the_same_status_inside_the_sandbox_as_outside(self):
        del self.environment["OMP_NUM_THREADS"]
        code = real_solution("return fused(x)") + "fused = torch.compile(lambda x: (x + x.abs()) / 2)"
        self.assertEqual(self.check(0, code, RELU)["isolation"], "sandbox")
        self.assertEqual(self.check(0, code, RELU, "--no-sandbox")["isolation"], "none")

    def test_an_extension_is_built_in_the_sandbox_and_named_among_the_operators(self):
        extension = """
from torch.utils.cpp_extension import load_inline
SOURCE = '''#include <pybind11/pybind11.h>
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("clamp", [](size_t address, long count) {
    for (float* x = (float*)address; count-- > 0; ++x) *x = *x > 0 ? *x : 0;
  });
}'''
mine = load_inline("mine", SOURCE, no_implicit_headers=True)
"""
        code = real_solution("y = x.clone(); mine.clamp(y.data_ptr(), y.numel()); return y") + extension
        for flags in ((), ("--no-sandbox",)):
            self.assertIn("mine::clamp", self.check(0, code, RELU, *flags)["audit"]["operators"])


if __name__ == "__main__":
    main()
