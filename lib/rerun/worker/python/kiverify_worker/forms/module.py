"""A problem that is a module with `Model`, `get_inputs()` and `get_init_inputs()`."""

from __future__ import annotations

from typing import Any

from ..clock import Clock
from ..draws import made_on, widened
from ..loading import load_module
from ..tensors import leaves
from .workload import SEED, WorkloadForm


class ModuleForm(WorkloadForm):
    def __init__(self, torch: Any, device: str, clock: Clock, problem: dict[str, Any]) -> None:
        super().__init__(torch, device, clock, problem)
        self.module = load_module(problem["path"], "problem")
        # A reference that is only a function leaves the inputs to the workload.
        self.has_inputs = hasattr(self.module, "get_inputs") or not problem["parameters"]

    def inputs(self, draw: dict[str, Any]) -> list[Any]:
        if not self.has_inputs:
            return super().inputs(draw)
        device = self.device if self.problem["drawsOnDevice"] else "cpu"
        with widened(self.torch, draw["width"]):
            return list(
                made_on(
                    self.torch, device, lambda: self.made_by(self.module, "get_inputs", draw["seed"] or SEED)
                )
            )

    def labels(self, count: int) -> list[str]:
        return [f"number {index + 1}" for index in range(count)]

    def load(self, request: dict[str, Any]) -> Any:
        is_problem = request["path"] == self.problem["path"]
        module = self.module if is_problem else load_module(request["path"], "file")
        if request["kind"] == "reference" and not hasattr(module, "Model"):
            return super().load(request)
        symbol = request["symbol"]
        model = self.build(module, symbol, self.module if symbol == "ModelNew" else module)
        if request["kind"] == "compiled-model":
            return self.torch.compile(model, backend="inductor", mode="default")
        return model

    def outputs(self, result: Any, inputs: list[Any], is_reference: bool) -> list[Any]:
        return list(leaves(result))
