"""A problem that is a module with `get_inputs()`, and with `run` or else `Model` and `get_init_inputs()`."""

from __future__ import annotations

import contextlib
from typing import Any

from ..clock import Clock
from ..draws import made_on, widened
from ..loading import load_module, member
from ..tensors import leaves, mapped
from .workload import SEED, WorkloadForm


class ModuleForm(WorkloadForm):
    def __init__(self, torch: Any, device: str, clock: Clock, problem: dict[str, Any]) -> None:
        super().__init__(torch, device, clock, problem)
        self.module = load_module(problem["path"], "problem")
        # A reference that is only a function leaves the inputs to the workload.
        self.has_inputs = hasattr(self.module, "get_inputs") or not problem["parameters"]
        self.casts = False
        self.count = len(problem["parameters"])

    def inputs(self, draw: dict[str, Any]) -> list[Any]:
        if not self.has_inputs:
            return super().inputs(draw)
        device = self.device if self.problem["drawsOnDevice"] else "cpu"
        seed = draw["seed"] or SEED
        with widened(self.torch, draw["width"]):
            inputs = list(made_on(self.torch, device, lambda: self.made_by(self.module, "get_inputs", seed)))
        self.count = len(inputs)
        return inputs

    def count_of_inputs(self) -> int:
        return self.count

    def labels(self, count: int) -> list[str]:
        return [f"number {index + 1}" for index in range(count)]

    def load(self, request: dict[str, Any]) -> Any:
        is_problem = request["path"] == self.problem["path"]
        symbol = request["symbol"]
        is_new = symbol == "ModelNew"
        module = self.module if is_problem else self.load_code(request, seen=self.module if is_new else None)
        if request["kind"] == "reference" and not hasattr(module, "Model"):
            return self.reference_in(module)
        if request["kind"] == "function":
            return self.with_destinations(member(module, symbol), request)
        model = self.build(module, symbol, self.module if is_new else module)
        if request["kind"] == "compiled-model":
            return self.torch.compile(model, backend="inductor", mode="default")
        if is_new and any(
            one["dtype"] != (self.problem["precision"] or "fp32") for one in self.problem["tensors"].values()
        ):
            self.casts = self.needs_cast(model)
            return self.build(module, symbol, self.module)
        return model

    def needs_cast(self, model: Any) -> bool:
        """The benchmark's own harness casts every input to its precision, masks and labels too, and solutions
        that were tried only there rely on it. Any other gets the types that the problem makes."""
        if not self.has_inputs:
            return False
        inputs = self.inputs({"seed": 0, "width": 0})
        for casts in (False, True):
            with contextlib.suppress(Exception):
                model(*(self.cast(inputs) if casts else inputs))
                return casts
        return False

    def cast(self, inputs: list[Any]) -> list[Any]:
        return list(mapped(self.torch, inputs, lambda x: x.to(self.precision or self.torch.float32)))

    def arguments(self, inputs: list[Any]) -> list[Any]:
        return self.cast(inputs) if self.casts else super().arguments(inputs)

    def outputs(self, result: Any, inputs: list[Any], is_reference: bool) -> list[Any]:
        return list(leaves(result))
