"""The PyTorch worker with the real PyTorch of KITOOLS_PYTHON, on the CPU."""

import os
import unittest

from harness import KiverifyTest, module, skip_all


def real_module(forward, inputs="torch.rand(4, 8)"):
    return module(forward, inputs, base="torch.nn.Module")


class RealTorch(KiverifyTest):
    python = os.environ.get("KITOOLS_PYTHON")

    def setUp(self):
        super().setUp()
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            del self.environment[name]
        # Inductor cannot cope with the quote in the tests' directory.
        self.environment["TMPDIR"] = str(self.temporary_directory("torch"))

    def test_eager_and_compiled_modules_rehearse(self):
        checks = (
            "assert self.training and not torch.is_grad_enabled(); "
            "assert x.equal(torch.rand(4, 8, generator=torch.Generator().manual_seed(42)))"
        )
        self.add("eager", real_module(checks))
        self.add("compiled", real_module("return torch.relu(x) + 1")).compiled()
        results = self.rerun(3, "--device", "cpu", "--trials", "2")
        for result in results.values():
            self.expect(result, "inconclusive", "cpu-rehearsal")
            self.assertGreater(result["measuredNs"], 0)
            self.assertRegex(result["torch"]["local"], r"^2\.")
        self.assertEqual(
            (results["eager"]["compiledGraphs"], results["compiled"]["compiledGraphs"]), (None, 1)
        )

    def test_failures_are_named(self):
        self.add("no-memory", real_module("return torch.empty(1 << 58)"))
        self.add("dtype", real_module("return x", "torch.rand(4, 8).bfloat16()"))
        results = self.rerun(4, "--device", "cpu")
        self.expect(results["no-memory"], "refused", "worker-failed", "allocate")
        self.expect(results["dtype"], "refused", "workload-mismatch", "builds bf16[4, 8]")

    def test_a_torch_without_cuda_cannot_use_the_card(self):
        self.add(source=real_module("return x"))
        self.expect(self.rerun(4)["run"], "refused", "no-runtime", "cannot use CUDA")


if __name__ == "__main__":
    if not RealTorch.python:
        skip_all("KITOOLS_PYTHON names no Python with PyTorch; .ci/install-torch installs one")
    unittest.main()
