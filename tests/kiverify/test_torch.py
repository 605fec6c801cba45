"""The PyTorch worker with the real PyTorch of KITOOLS_PYTHON, on the CPU."""

import os
import sys

from harness import BUILD, PARTS, ROOT
from real_torch import RealTorch, main, real_module

sys.path.insert(0, str(ROOT / "tests" / "gpu"))
from subjects import all_subjects

EXTENSION = """
from torch.utils.cpp_extension import load_inline
load_inline("tiny", "int tiny() { return 1; }", is_python_module=False, no_implicit_headers=True)
"""


class Modules(RealTorch):
    def test_eager_and_compiled_modules_rehearse(self):
        checks = (
            "assert self.training and not torch.is_grad_enabled(); "
            "self.calls += 1; seeded = torch.Generator().manual_seed(42); "
            "assert self.calls > 3 or x.equal(torch.rand(4, 8, generator=seeded))"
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
        self.assertEqual(os.listdir(self.environment["TMPDIR"]), [])

    def rehearse(self, status, *arguments):
        return self.rerun(status, "--device=cpu", "--trials=3", *arguments)

    def test_the_precision_is_torchs_default_unless_the_record_or_the_module_says_otherwise(self):
        variable = {"TORCH_ALLOW_TF32_CUBLAS_OVERRIDE": "1"}
        self.environment |= variable
        self.add("default", real_module("assert not torch.backends.cuda.matmul.allow_tf32"))
        stated = self.add("stated", real_module("assert torch.backends.cuda.matmul.allow_tf32"))
        stated.environment["spec"]["settings"] = {"environmentVariables": variable}
        self.add("changed", real_module("return x") + "torch.backends.cuda.matmul.fp32_precision = 'tf32'")
        results = self.rehearse(3)
        self.assertEqual({result["reason"] for result in results.values()}, {"cpu-rehearsal"})
        self.assertEqual(results["default"]["precision"]["before"], results["default"]["precision"]["after"])
        self.assertEqual(results["stated"]["precision"]["before"]["cuda.matmul.allow_tf32"], "true")
        self.assert_noted(results["changed"], "cuda.matmul.fp32_precision from none to tf32")

    def test_a_stopped_build_leaves_no_lock(self):
        # The compiler of the first module kills its worker, which then holds torch's lock.
        compiler = self.temporary_directory("compiler") / "g++"
        compiler.write_text(
            '#!/bin/sh\ncase "$*" in *" -c "*) kill -9 "$WORKER"; exit 1;; esac\nexec g++ "$@"\n'
        )
        compiler.chmod(0o755)
        stopped = f"os.environ.update(CXX={str(compiler)!r}, WORKER=str(os.getpid()))"
        self.add("a", real_module("return x") + stopped + EXTENSION)
        self.add("b", real_module("return x") + EXTENSION)
        results = self.rehearse(3, "--timeout=120", "--no-sandbox")
        self.expect(results["a"], "refused", "worker-failed", "signal 9")
        self.expect(results["b"], "inconclusive", "cpu-rehearsal")
        self.assertEqual(list(self.home.rglob("tiny*")), [])

    def test_each_sample_gets_new_inputs(self):
        record = self.add(source=real_module("print(x.sum().item(), file=open('sums', 'a'))"))
        record.measurement["inputRegeneration"] = "per_sample"
        self.expect(self.rehearse(3, "--no-sandbox")["run"], "inconclusive", "cpu-rehearsal")
        sums = (self.home / "sums").read_text().split()[-6:]
        self.assertEqual((len(set(sums[:3])), len(set(sums[2:]))), (1, 4))

    def test_the_kits_recurrent_network_runs(self):
        all_subjects()["short-gru"].write(self.home / "gru", BUILD / "bin" / "kilint")
        flags = [f"--{part}=gru/{part}.yaml" for part in PARTS] + [
            "--catalog=gru",
            "--source=gru",
            "--out=records",
        ]
        self.assertIn(
            "cpu-rehearsal", self.call(3, "--record", *flags, "--device=cpu", "--python", self.python)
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
    main()
