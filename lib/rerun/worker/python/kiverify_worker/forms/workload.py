"""A problem that a WorkloadCase states. Other forms replace the parts that differ."""

from __future__ import annotations

import inspect
import json
from pathlib import Path
from typing import Any

from ..clock import Clock
from ..extension import load_extension
from ..loading import CodeError, doing, load_module, member, set_seed
from ..tensors import leaves, mapped, torch_dtype

SEED = 42


def read_case(reference: str) -> Any:
    """The file that kiverify lays beside a reference for one workload, if there is one."""
    path = Path(reference).with_name("kiverify-case.json")
    return json.loads(path.read_bytes()) if path.exists() else None


def takes(function: Any, count: int) -> bool | None:
    """Whether a function can be called with so many arguments. An extension's does not say."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True


class WorkloadForm:
    def __init__(self, torch: Any, device: str, clock: Clock, problem: dict[str, Any]) -> None:
        """`problem` is the `pose` request."""
        self.torch, self.device, self.clock, self.problem = torch, device, clock, problem
        self.precision = torch_dtype(torch, problem["precision"]) if problem["precision"] else None
        self.destinations: list[str] = []

    def inputs(self, draw: dict[str, Any]) -> list[Any]:
        """A call's arguments on the device. One request always gives the same values."""
        return [self.argument(name, draw["recipes"]) for name in self.problem["parameters"]]

    def labels(self, count: int) -> list[str]:
        """What to call each of the tensors among the inputs."""
        return [name for name in self.problem["parameters"] if name in self.problem["tensors"]]

    def load(self, request: dict[str, Any]) -> Any:
        """What to call with the inputs."""
        if request["kind"] != "reference":
            return self.with_destinations(member(self.load_code(request), request["symbol"]), request)
        return self.reference_in(load_module(request["path"], "reference"))

    def load_code(self, request: dict[str, Any], **options: Any) -> Any:
        if request["kind"] == "extension":
            return load_extension(self.torch, request, self.device != "cpu")
        return load_module(request["path"], "file", request["folder"], **options)

    def with_destinations(self, function: Any, request: dict[str, Any]) -> Any:
        """A function that takes its outputs as its last arguments is made to return them."""
        parameters = self.problem["parameters"]
        outputs = [name for name in self.problem["results"] if name not in parameters]
        count, stated = self.count_of_inputs(), request.get("passesDestinations")
        passes = (
            stated
            if stated is not None
            else takes(function, count) is False and takes(function, count + len(outputs))
        )
        if parameters and takes(function, count + len(outputs) * bool(passes)) is False:
            ours = f"the inputs ({', '.join(parameters)})"
            ours += f" and then the outputs ({', '.join(outputs)})" if passes else ""
            hint = "" if stated is None else f", since destination_passing_style is {str(stated).lower()}"
            names = ", ".join(inspect.signature(function).parameters)
            raise CodeError(
                f"{request['symbol']}({names}) in {request['path']} has the wrong number of arguments: "
                f"it is called with {ours}{hint}"
            )
        if not passes:
            return function
        if unsized := [name for name in outputs if name not in self.problem["tensors"]]:
            raise CodeError(
                f"kiverify cannot make the output {unsized[0]}, whose size or dtype it does not know"
            )
        self.destinations = outputs

        def call(*arguments: Any) -> Any:
            function(*arguments)
            return arguments[count:]

        return call

    def count_of_inputs(self) -> int:
        return len(self.problem["parameters"])

    def arguments(self, inputs: list[Any]) -> list[Any]:
        """What one call is given. It is not timed. Outputs start as zeros, which a kernel may add to."""
        recipes = {name: self.problem["tensors"][name]["recipe"] for name in self.destinations}
        return [*inputs, *(self.argument(name, recipes) for name in self.destinations)]

    def reference_in(self, module: Any) -> Any:
        if not hasattr(module, "run") and not hasattr(module, "Model"):
            raise CodeError("the reference defines neither Model nor run")
        return member(module, "run") if hasattr(module, "run") else self.build(module, "Model", module)

    def outputs(self, result: Any, inputs: list[Any], is_reference: bool) -> list[Any]:
        """An operation that works in place has its results in its inputs, whatever the call returns."""
        found = list(leaves(result))
        if not self.problem["mutates"]:
            return found
        given, names = dict(zip(self.problem["parameters"], inputs)), self.problem["results"]
        if len(found) == len(names):
            return found if is_reference else [given.get(name, one) for name, one in zip(names, found)]
        if len(found) == sum(name not in given for name in names):
            return [given[name] if name in given else found.pop(0) for name in names]
        return found

    def argument(self, name: str, recipes: dict[str, list[float]]) -> Any:
        if scalar := self.problem["scalars"].get(name):
            dtype, value = scalar["dtype"], scalar["value"]
            return bool(value) if dtype == "bool" else int(value) if "int" in dtype else float(value)
        if name not in recipes:
            raise CodeError(f"the workload gives no value that kiverify can make for the input {name}")
        spec = self.problem["tensors"][name]
        memory = self.torch.empty(spec["bytes"], dtype=self.torch.uint8, device=self.device)
        self.clock.draw(memory.data_ptr(), recipes[name])
        return memory.view(torch_dtype(self.torch, spec["dtype"])).as_strided(spec["shape"], spec["strides"])

    def build(self, module: Any, symbol: str, problem: Any) -> Any:
        """No weights are copied: each model draws its own weights, from the same seed."""
        model = member(module, symbol)
        is_function = hasattr(problem, "run") and not hasattr(problem, "get_init_inputs")
        arguments = [] if is_function else self.made_by(problem, "get_init_inputs", SEED)
        self.torch.manual_seed(SEED)
        with doing(f"building {symbol}"):
            built = model(*arguments).to(self.device)
            return built if self.precision is None else built.to(self.precision)

    def made_by(self, module: Any, symbol: str, seed: int) -> Any:
        make = member(module, symbol)
        set_seed(self.torch, seed)
        with doing(f"{symbol}()"):
            return mapped(self.torch, list(make()), self.moved)

    def moved(self, tensor: Any) -> Any:
        tensor = tensor.to(self.device)
        return tensor.to(self.precision) if self.precision and tensor.is_floating_point() else tensor
