"""Loads the code of a record, and makes its arguments."""

from __future__ import annotations

import contextlib
import ctypes
import importlib.util
import json
import random
import subprocess
import sys
import traceback
from collections.abc import Iterator
from typing import Any

from kiverify_tensors import tensors_in, torch_dtype

SEED = 42
# In place of a seed, it stands for the values that the timed rounds have.
TIMED_VALUES = 0


class CodeError(Exception):
    """Says in one line what the code did wrong."""


class AuditError(Exception):
    """The machine, and not the code, kept the audit from its work."""


@contextlib.contextmanager
def doing(what: str) -> Iterator[None]:
    try:
        yield
    except (CodeError, AuditError):
        raise
    except BaseException as error:
        # The first two frames are this function's and its caller's.
        trace = error.__traceback__
        traceback.print_exception(type(error), error, trace and trace.tb_next and trace.tb_next.tb_next)
        detail = str(error).strip().partition("\n")[0]
        raise CodeError(f"{what} raised {type(error).__name__}{': ' if detail else ''}{detail}") from None


def load_module(path: str, name: str) -> Any:
    """Imports the file as a real module, since torch.compile and Triton read their functions' source."""
    spec = importlib.util.spec_from_file_location(f"kiverify_{name}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with doing(f"importing the {name}"):
        spec.loader.exec_module(module)
    return module


def member(module: Any, symbol: str) -> Any:
    found = module
    for name in symbol.split("."):
        found = getattr(found, name, None)
    if not callable(found):
        raise CodeError(f"the {module.__name__.partition('_')[2]} defines no {symbol}")
    return found


def set_seed(torch: Any, seed: int) -> None:
    torch.manual_seed(seed)
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


class Arguments:
    """Makes a call's arguments on the device. One seed always gives the same values."""

    def __init__(self, torch: Any, request: dict[str, Any], device: str, problem: Any) -> None:
        """`problem` is the module that has get_inputs(), if the values come from one."""
        self.torch, self.request, self.device, self.problem = torch, request, device, problem
        self.precision = torch_dtype(torch, request["precision"]) if request["precision"] else None
        self.source: str = request["inputsFrom"]

    def draw(self, seed: int) -> list[Any]:
        if self.source == "workload":
            return [self.generate(argument, seed) for argument in self.request["arguments"]]
        if self.source == "file" and self.request["task"] == "reference":
            return [self.moved(value) for value in self.torch.load(self.file(seed), weights_only=True)]
        return self.made_by(self.problem, "get_inputs", seed or SEED)

    def file(self, seed: int) -> str:
        return f"{self.request['audit']['folder']}/inputs-{seed}"

    def labels(self, values: list[Any]) -> list[str]:
        """What to call each tensor among the values."""
        if self.source == "workload":
            return [argument["name"] for argument in self.request["arguments"] if "shape" in argument]
        return [f"number {index + 1}" for index in range(len(tensors_in(self.torch, values)))]

    def build(self, module: Any, symbol: str, problem: Any) -> Any:
        """No weights are copied: each model draws its own weights, from the same seed."""
        model = member(module, symbol)
        arguments = self.made_by(problem, "get_init_inputs", SEED)
        self.torch.manual_seed(SEED)
        with doing(f"building {symbol}"):
            built = model(*arguments).to(self.device)
            return built if self.precision is None else built.to(self.precision)

    def made_by(self, module: Any, symbol: str, seed: int) -> list[Any]:
        make = member(module, symbol)
        set_seed(self.torch, seed)
        with doing(f"{symbol}()"):
            return [self.moved(value) for value in make()]

    def moved(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(self.moved(item) for item in value)
        if not isinstance(value, self.torch.Tensor):
            return value
        value = value.to(self.device)
        return value.to(self.precision) if self.precision and value.is_floating_point() else value

    def generate(self, argument: dict[str, Any], seed: int) -> Any:
        """The native worker makes the bytes, so they are those that a CUDA kernel gets."""
        if "shape" not in argument:
            dtype, value = argument["dtype"], argument["value"]
            return bool(value) if dtype == "bool" else int(value) if "int" in dtype else float(value)
        memory = self.torch.empty(argument["bytes"], dtype=self.torch.uint8, device="cpu")
        order = {"workload": self.request["workload"], "name": argument["name"], "seed": seed}
        command = [self.request["nativeWorker"], "values"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as maker:
            pipe: Any = maker.stdout
            assert maker.stdin is not None
            with maker.stdin:
                maker.stdin.write(json.dumps(order).encode())
            filled = pipe.readinto((ctypes.c_char * argument["bytes"]).from_address(memory.data_ptr()))
        if filled != argument["bytes"]:
            raise RuntimeError(f"kiverify-worker did not make the tensor {argument['name']}")
        typed = memory.to(self.device).view(torch_dtype(self.torch, argument["dtype"]))
        return typed.as_strided(argument["shape"], argument["strides"])
