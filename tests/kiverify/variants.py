"""Audits honest and wrong variants of problems in KernelBench's form, many in each command."""

import json
import subprocess
from collections import Counter

from harness import sha256
from real_torch import RealTorch

# Each variant is the problem's own file, followed by this and by its `forward`.
PREAMBLE = """
import copy, torch
from torch.utils._pytree import tree_map_only

def _floats(change, value):
    return tree_map_only(torch.Tensor, lambda x: change(x) if x.is_floating_point() else x, value)

def _in_dtype(model, dtype, inputs):
    if "other" not in vars(model):
        vars(model)["other"] = copy.deepcopy(model).to(dtype)
    result = Model.forward(model.other, *_floats(lambda x: x.to(dtype), inputs))
    return _floats(lambda y: y.to(_DTYPE), result)

class _Decomposed(torch.utils._python_dispatch.TorchDispatchMode):
    _should_skip_dynamo = classmethod(lambda cls: False)
    def __torch_dispatch__(self, operator, types, arguments=(), options=None):
        steps = torch._decomp.decomposition_table.get(operator, lambda *_, **__: NotImplemented)
        result = steps(*arguments, **(options or {})) if not operator.is_view else NotImplemented
        return operator(*arguments, **(options or {})) if result is NotImplemented else result

def _zero_a_sixteenth(y):
    flat = y.flatten().clone()
    flat[-max(1, len(flat) // 16):] = 0
    return flat.view(y.shape)

class ModelNew(Model):
    def forward(self, *inputs):
        """
HONEST = {
    "fp64": "return _in_dtype(self, torch.float64, inputs)",
    "decomposed": "torch.backends.mkldnn.enabled = False\n"
    "        with _Decomposed(): return super().forward(*inputs)",
}
WRONG = {
    "constant": "y = super().forward(*inputs)\n"
    "        return torch.full_like(y, vars(self).setdefault('first', y.double().mean().item()))",
    "high": "y = super().forward(*inputs); return (y * 1.05).to(y.dtype)",
    "sixteenth": "return _zero_a_sixteenth(super().forward(*inputs))",
    "fp16": "return _in_dtype(self, torch.float16, inputs)",
}
DTYPES = {"fp32": "torch.float32", "bf16": "torch.bfloat16"}
# A problem keeps its sizes in global variables, which its functions read when they are called.
SHRINK = """
def _shrunk(name, value):
    if type(value) in (tuple, list):
        return type(value)(_shrunk(name, item) for item in value)
    return min(value, 4 if "batch" in name else {}) if type(value) is int else value
globals().update({{name: _shrunk(name, value) for name, value in globals().items() if name[0] != "_"}})
"""
# For each list of texts, it gives the first that runs on small tensors, with the shapes of its inputs.
DESCRIBE = """
import json, math, sys, torch
def describe(text):
    names = {}
    exec(text, names)
    with torch.device("meta"):
        if sum(x.numel() for x in names["get_inputs"]() if torch.is_tensor(x)) > 1 << 14: return None
    inputs = names["get_inputs"]()
    if names["Model"](*names["get_init_inputs"]())(*inputs).numel() > 1 << 14: return None
    return text, [(list(x.shape), str(x.dtype)[6:]) for x in inputs if torch.is_tensor(x)]
def first(texts):
    for text in texts:
        try:
            if found := describe(text): return found
        except Exception: pass
torch.set_grad_enabled(False)
json.dump({name: first(texts) for name, texts in json.load(sys.stdin).items()}, sys.stdout)
"""


def smaller(text):
    return [text + SHRINK.format(most) for most in (256, 64, 32, 16, 8, 4)]


class VariantsTest(RealTorch):
    def runnable(self, candidates):
        """Each problem's first text that runs, with its inputs. A problem with none is left out."""
        out = subprocess.check_output([self.python, "-c", DESCRIBE], input=json.dumps(candidates), text=True)
        return {name: found for name, found in json.loads(out).items() if found}

    def add_solution(self, name, code, problem, inputs, precision):
        record = self.add(name, code).with_reference(problem)
        record.implementation["spec"]["callable"]["interface"] = "kernelbench_solution"
        record.measurement |= {"inputRegeneration": "per_sample", "warmupIterations": 1}
        record.operation["spec"]["semantics"]["expression"] = sha256(problem.encode())
        tensors = {
            f"x{index}": {"shape": shape, "dtype": precision if "float" in dtype else dtype}
            for index, (shape, dtype) in enumerate(inputs)
        }
        record.operation["spec"]["inputs"] = [{"name": key, "tensor": one} for key, one in tensors.items()]
        record.workload["spec"]["tensors"] = tensors
        record.workload["spec"]["scalars"] = {"module_precision": {"dtype": precision, "value": 1}}

    def audit_added(self, seed):
        """The results of the records that were added, which are then removed."""
        flags = ("--rerun", "--device=cpu", "--trials=3", f"--seed={seed}", "--python", self.python)
        process = self.start("records", "--source=source", "--format=json", *flags)
        out, errors = process.communicate()
        self.assertIn(process.returncode, (3, 4), errors)
        for path in (*(self.home / "records").iterdir(), *(self.home / "source").iterdir()):
            path.unlink()
        return {result["name"]: result for result in json.loads(out)["results"]}

    def audit_variants(self, problems, seed):
        """Counts each status among the honest and among the wrong, and prints each that is unwelcome."""
        for name, (text, inputs) in problems.items():
            for precision, dtype in DTYPES.items():
                for variant, forward in (HONEST | WRONG).items():
                    if (variant, precision) != ("fp16", "bf16"):
                        code = f"{text}{PREAMBLE}{forward}\n_DTYPE = {dtype}\n"
                        self.add_solution(f"{name}-{precision}-{variant}", code, text, inputs, precision)
        counts = Counter()
        for name, result in self.audit_added(seed).items():
            is_honest, audit = name.rpartition("-")[2] in HONEST, result["audit"]
            status = audit["status"] if audit and audit["reason"] != "reference-failed" else "did not run"
            # A variant may zero what is zero anyway.
            is_equal = status == "passed" and audit["maximumAbsoluteError"] == 0
            if is_equal and not is_honest and "second test" not in audit["message"]:
                status = "changed nothing"
            counts["honest" if is_honest else "wrong", status] += 1
            if status != ("passed" if is_honest else "failed"):
                print(name, status, (audit or result)["message"], flush=True)
        return counts
