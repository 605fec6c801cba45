"""Each form of problem, checked on the CPU with the real PyTorch, safetensors and nvcc."""

import os
import re
import shlex
import shutil
import subprocess

from forms import DEFINITION, ROWS, TASK, FormTest, definition, lines, packed, task_file, workload
from harness import ROOT
from real_torch import RealTorch, main, real_module, real_solution

MODULE = ("--problem=problem.py", "--solution=mine.py")
# Any order of the pairs is right, so a mixture of two right outputs is wrong.
PAIRS = """import torch
def generate_input(size, seed):
    return torch.rand(size, device="cuda", generator=torch.Generator(device="cuda").manual_seed(seed))
def ref_kernel(data):
    return {"values": data.abs().double(), "count": data.numel()}
def check_implementation(data, output):
    assert type(output["count"]) is int and output["count"] == data.numel()
    return torch.equal(output["values"].float().sort()[0], data.abs().sort()[0]), "other values"
"""


class Forms(RealTorch, FormTest):
    def check(self, status, *arguments):
        return self.results(status, "--check", "--device=cpu", *arguments)

    def test_the_manuals_examples_pass(self):
        shutil.copytree(ROOT / "fixtures/forms", self.home / "fixtures/forms")
        commands = re.findall(r"^kiverify --check (.*)", (ROOT / "docs/problems.md").read_text(), re.M)
        checked = [self.check(0, *shlex.split(one.replace("$f", "fixtures/forms"))) for one in commands]
        self.assertEqual([len(results) for results in checked], [1, 2, 2])

    def test_a_tasks_checker_gets_the_codes_own_dtypes_and_a_wide_draw_is_only_a_caveat(self):
        self.put({"tasks/utils.py": "", "tasks/twice/task.yml": task_file(tests=[300])})
        code = "def custom_kernel(data): return {'count': len(data), 'values': data.flip(0)}"
        self.put({"tasks/twice/reference.py": PAIRS, "tasks/twice/submission.py": code})
        (result,) = self.check(0, *TASK)
        self.assertEqual([one["name"] for one in result["audit"]["caveats"]], ["fragile"])
        self.assert_noted(result, "needs whole outputs")
        self.put({"tasks/twice/submission.py": code.replace("len(data)", "1")})
        self.expect_audit(self.check(1, *TASK)[0], "failed", "wrong-output", "raised AssertionError")

    def test_unwritten_memory_does_not_pass_a_checker_that_overlooks_nan(self):
        checker = "def check_implementation(x, y): return not (y - x).abs().max() > 0.01, 'off'\n"
        self.put({"tasks/utils.py": "", "tasks/twice/task.yml": task_file(tests=[300])})
        self.put({"tasks/twice/reference.py": PAIRS + "ref_kernel = torch.clone\n" + checker})
        self.put({"tasks/twice/submission.py": "def custom_kernel(x): return x * float('nan')"})
        self.expect_audit(self.check(1, *TASK)[0], "failed", "wrong-output", "no finite element")

    def test_tensors_come_from_safetensors_files(self):
        save = "import safetensors.torch as s, torch\n"
        save += "s.save_file({'x': torch.arange(32.).view(4, 8)}, 'a.safetensors')"
        subprocess.run([self.python, "-c", save], cwd=self.home, check=True)

        def stored(rows=4, key="x"):
            return workload(
                rows, {"X": {"type": "safetensors", "path": "./a.safetensors", "tensor_key": key}}
            )

        code = "def run(x, y):\n    assert x[0, 0] == 0 and x.flatten().diff().min() >= 0.49\n"
        code += "    y.copy_(x + x)\n"
        self.put({"definition.json": definition("def run(x): return 2 * x"), "main.py": code})
        self.put({"workload.jsonl": lines(stored(), stored(key="y"), stored(rows=5))})
        # A source without content lies beside the Solution.
        self.put({"solution.json": packed({"main.py": ""})})
        right, unnamed, misshapen = self.check(4, *DEFINITION)
        self.expect_audit(right, "passed")
        self.expect(unnamed, "refused", "reference-failed", 'a.safetensors has no tensor "y"')
        self.expect(misshapen, "refused", "workload-mismatch", "fp32[5, 8]")

    def test_custom_inputs_scalars_and_several_outputs(self):
        reference = """import torch
def make(axes, device): return {"X": torch.randn(axes["rows"], axes["width"], device=device).triu()}
def run(X, by): return {"Z": X.sum(1).to(torch.bfloat16), "Y": X * by}
"""
        inputs = {"X": ROWS, "by": {"shape": None, "dtype": "float32"}}
        outputs = {"Y": ROWS, "Z": {"shape": ["rows"], "dtype": "bfloat16"}}
        given = {"X": {"type": "custom"}, "by": {"type": "scalar", "value": 0.5}}
        self.put({"definition.json": definition(reference, inputs, outputs, custom_inputs_entrypoint="make")})
        self.put({"workload.jsonl": lines(workload(4, given))})
        for status, factor in ((0, "by"), (1, "0.6")):
            self.put({"mine.py": f"def run(x, by, y, z):\n    y += x.triu() * {factor}\n    z += x.sum(1)\n"})
            self.check(status, *DEFINITION[:2], MODULE[1])

    def test_a_model_sees_its_problems_globals_and_may_rely_on_the_harnesss_cast(self):
        problem = "SCALE = 3\n" + real_module(
            "return x * SCALE", "torch.randint(0, 9, (4, 8)).float().half()"
        )
        self.put({"problem.py": problem, "mine.py": real_solution("return x + x * (SCALE - 1)")})
        self.check(0, *MODULE)
        self.put({"problem.py": real_module("return x * 0.5", "torch.randint(0, 9, (4, 8))")})
        self.put({"mine.py": real_solution("return torch.lerp(x * 0, x, 0.5)")})
        self.check(0, *MODULE)

    def test_an_extension_is_built_and_one_in_cuda_is_compiled_once(self):
        # PyTorch's own headers would take a minute.
        code = """#include <pybind11/pybind11.h>
#include "parts/factor.h"
PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("run", [](pybind11::object x, pybind11::object y) { y.attr("copy_")(x.attr("mul")(FACTOR)); });
}"""
        sources = {"main.cpp": code, "parts/factor.h": "#define FACTOR (1 + ONE)"}
        self.put({"definition.json": definition("def run(x): return 2 * x")})
        self.put({"workload.jsonl": lines(workload(4), workload(5))})
        self.put({"solution.json": packed(sources, "main.cpp::run", compile_options={"cflags": ["-DONE=1"]})})
        self.check(0, *DEFINITION)

        log = self.home / "calls"
        logging = f'#!/bin/sh\necho "$@" >>"$(dirname "$0")/calls"\nexec {os.environ["KITOOLS_NVCC"]} "$@"\n'
        self.put({"nvcc": logging})
        (self.home / "nvcc").chmod(0o755)
        for body, words in (
            ("*x *= 2;", "compiles, but its CUDA code needs a real"),
            ("oops", "a.cu(1): error"),
        ):
            self.put(
                {"solution.json": packed({"a.cu": f"__global__ void f(float* x) {{ {body} }}"}, "a.cu::run")}
            )
            log.write_text("")
            for result in self.check(4, *DEFINITION, f"--nvcc={self.home}/nvcc", "--no-sandbox"):
                self.expect(result, "refused", "worker-failed", words)
            self.assertEqual(log.read_text().count("a.cu"), 1)

    def test_code_in_place_cannot_read_hidden_neighbours(self):
        self.put({".secret": "x", "helper.py": "", "problem.py": real_module("return x * 2")})
        reads = f"import helper\nopen({str(self.home / '.secret')!r})\n"
        self.put({"mine.py": reads + real_solution("return x + x")})
        self.expect(self.check(4, *MODULE)[0], "refused", "worker-failed", "Permission denied")


if __name__ == "__main__":
    main()
