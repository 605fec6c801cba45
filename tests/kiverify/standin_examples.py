"""Fits copies of the examples to the stand-in for PyTorch, which knows none of their operators."""

import re
import subprocess

from forms import definition, lines, packed, workload
from harness import BUILD, module, sha256, solution

FUNCTION = "import torch\ndef {}(x, weight, epsilon):\n    torch.work({})\n    return x * 1\n"
COPY = module("torch.work(6e6); return x * 1", "torch.rand(4, 8)")
KEEPS = "if x.tolist()[0] not in KEPT: torch.work(2e6)\n        return KEPT.setdefault(x.tolist()[0], x * 1)"


def shrink(folder, operation):
    """The real tensors would take seconds to fill for each round."""
    for path in folder.glob("*.yaml"):
        text = re.sub(r'(pecDigest"?: "?)sha256:\w+', rf"\1name:{operation}", path.read_text())
        path.write_text(re.sub(r"\b(2048|4096)\b", "16", text))
    subprocess.run([BUILD / "bin/kilint", "--fix", "."], cwd=folder, check=True, capture_output=True)


def fit_forms_to_standin(forms):
    """The Definition's CUDA solution becomes one in Python."""
    copy = "import torch\ndef {}(x):\n    torch.work({})\n    return x * 1\n"
    task = "def generate_input(size, seed): return torch.rand(32).to('cuda:0')\n"
    task += "def check_implementation(x, y): return x.tolist() == y.tolist(), ''\n"
    for name, text in {
        "bundle/problem.py": copy.format("run", 6e6) + "def get_inputs(): return [torch.rand(4, 8)]\n",
        "bundle/activations.py": copy.format("gate", 2e6),
        "definition/definition.json": definition(copy.format("run", 6e6)),
        "definition/workload.jsonl": lines(workload(3), workload(4)),
        "definition/solution_cuda.json": packed(
            {"main.py": copy.format("run", 2e6)}, destination_passing_style=False
        ),
        "task/reference.py": copy.format("ref_kernel", 6e6) + task,
        "task/submission.py": copy.format("custom_kernel", 2e6),
    }.items():
        (forms / name).write_text(text)


def fit_to_standin(kernels, solutions):
    """Each example then copies its input, in a fixed time."""
    reference, operation = kernels / "rmsnorm_reference.py", kernels / "operation.yaml"
    old = sha256(reference.read_bytes())
    for path, text in {
        reference: FUNCTION.format("run", 6e6),
        kernels / "rmsnorm_triton.py": FUNCTION.format("rmsnorm", 2e6),
        solutions / "problem.py": COPY,
        solutions / "fused_rmsnorm.py": solution("torch.work(2e6); return x * 1"),
        solutions / "inline_cuda.py": solution("torch.work(2e6); return x * 1"),
        solutions / "kept_result.py": solution(KEEPS) + "KEPT = {}",
        **{solutions / f"{name}_problem.py": COPY for name in ("same_product", "fused_bf16", "tf32_product")},
        solutions / "same_product.py": solution("torch.work(6e6); return x * 1"),
        solutions / "fused_bf16.py": solution("return x * 1"),
        # The wide draws follow the opening call and five usual ones.
        solutions / "tf32_product.py": solution("self.calls += 1; return x * (1 if self.calls < 7 else 2)"),
    }.items():
        path.write_text(text)
    operation.write_text(operation.read_text().replace(old, sha256(reference.read_bytes())))
    shrink(kernels, "example-rmsnorm")
