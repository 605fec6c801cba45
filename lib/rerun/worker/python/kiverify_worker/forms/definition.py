"""A Definition of FlashInfer-Bench or SOL-ExecBench. Its workload's manifest describes the random inputs."""

from __future__ import annotations

import importlib
import random
import re
from pathlib import Path
from typing import Any

from ..clock import Clock
from ..draws import widened
from ..loading import CodeError, doing, load_module, member, set_seed
from ..tensors import mapped
from .workload import SEED, WorkloadForm, read_case


class DefinitionForm(WorkloadForm):
    def __init__(self, torch: Any, device: str, clock: Clock, problem: dict[str, Any]) -> None:
        super().__init__(torch, device, clock, problem)
        self.case = read_case(problem["path"]) or {"inputs": {}}
        self.stored: dict[str, Any] = {}
        self.tensor_names: list[str] = []
        drawn = [one["dtype"] for one in problem["tensors"].values() if not one["isOutput"]]
        self.has_random_floats = "function" in self.case or any("f" in dtype for dtype in drawn)
        if "function" in self.case:
            self.make = member(load_module(problem["path"], "problem"), self.case["function"])

    def inputs(self, draw: dict[str, Any]) -> list[Any]:
        made = {}
        if "function" in self.case:
            set_seed(self.torch, draw["seed"] or SEED)
            with doing(f"{self.case['function']}()"), widened(self.torch, draw["width"]):
                made = dict(self.make(dict(self.case["axes"]), self.torch.device(self.device)))
        values = {name: self.value_of(name, draw, made) for name in self.problem["parameters"]}
        self.tensor_names = [name for name, value in values.items() if isinstance(value, self.torch.Tensor)]
        return list(values.values())

    def value_of(self, name: str, draw: dict[str, Any], made: dict[str, Any]) -> Any:
        special = self.case["inputs"].get(name, {})
        if "custom" in special:
            if special["custom"] not in made:
                raise CodeError(f"{self.case['function']}() gives no value for the input {special['custom']}")
            return mapped(self.torch, made[special["custom"]], self.moved)
        if "file" in special:
            if name not in self.stored:
                self.stored[name] = self.read_tensor(special["file"], special["key"]).to(self.device)
            return self.varied(name, draw["seed"])
        value = self.argument(name, draw["recipes"])
        return value.softmax(-1) if "softmax" in special else value

    def varied(self, name: str, seed: int) -> Any:
        """If no input changed with the seed, code could keep its result. A factor from 0.5 to 1 keeps the
        order, the signs and the zeros of stored values, but would spoil probabilities."""
        tensor = self.stored[name]
        is_free = tensor.is_floating_point() and tensor.element_size() > 1 and name != "probs"
        if seed and is_free and not self.has_random_floats:
            return tensor * random.Random(f"{name} {seed}").uniform(0.5, 1)
        return tensor.clone()

    def read_tensor(self, file: str, key: str) -> Any:
        with doing(f"reading {file}"):
            reader = importlib.import_module("safetensors")
            with reader.safe_open(Path(self.problem["path"]).parent / file, framework="pt") as tensors:
                if key not in (keys := tensors.keys()):
                    raise CodeError(f'{file} has no tensor "{key}", but {", ".join(keys[:10]) or "none"}')
                return tensors.get_tensor(key)

    def labels(self, count: int) -> list[str]:
        return self.tensor_names

    def outputs(self, result: Any, inputs: list[Any], is_reference: bool) -> list[Any]:
        """Either side may return a dict by the outputs' names, and the other a tuple."""
        if type(result) is dict:
            named = {
                re.sub("^(?![a-z])", "x_", re.sub("[^a-z0-9]", "_", str(key).lower())): one
                for key, one in result.items()
            }
            result = [named[name] for name in self.problem["results"] if name in named]
        return super().outputs(result, inputs, is_reference)
