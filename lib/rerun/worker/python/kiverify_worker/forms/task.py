"""A task of GPU MODE, whose reference.py makes the inputs and judges the outputs."""

from __future__ import annotations

import contextlib
import ctypes
import math
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

from ..clock import Clock
from ..draws import widened
from ..loading import doing, load_module, member, set_seed
from ..tensors import as_plain, dense, describe, leaves, read_bytes, torch_dtype
from .workload import SEED, WorkloadForm, read_case

# In every dtype these bytes are a large number. A NaN would slip past a checker that compares with >.
MARK = 0x7B


def with_leaves(value: Any, others: Iterator[Any]) -> Any:
    """The same lists, tuples and dicts, around other leaves."""
    if isinstance(value, dict):
        return {key: with_leaves(item, others) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        items = [with_leaves(item, others) for item in value]
        return getattr(value, "_make", type(value))(items)
    return None if value is None else next(others)


def objection_in(verdict: Any) -> str | None:
    """A checker gives a flag and a message. The oldest give only their complaints, if they have any."""
    if isinstance(verdict, tuple) and len(verdict) == 2:
        return None if verdict[0] else str(verdict[1]) or "it gives no reason"
    if verdict is None or isinstance(verdict, (str, list)):
        return str(verdict) if verdict else None
    return None if verdict else "it gives no reason"


class TaskForm(WorkloadForm):
    def __init__(self, torch: Any, device: str, clock: Clock, problem: dict[str, Any]) -> None:
        super().__init__(torch, device, clock, problem)
        self.case = read_case(problem["path"])
        self.module = sys.modules["reference"] = load_module(problem["path"], "task")

    def inputs(self, draw: dict[str, Any]) -> list[Any]:
        make, case = member(self.module, "generate_input"), dict(self.case)
        if draw["seed"] and "seed" in case:
            case["seed"] = draw["seed"]
        set_seed(self.torch, draw["seed"] or SEED)
        with doing("generate_input()"), self.marked_buffers(), widened(self.torch, draw["width"]):
            return [make(**case)]

    def objection(self, request: dict[str, Any], own: Any) -> str | None:
        """What the checker holds against another process's outputs. `own` is the reference's result."""
        (data,), output = self.inputs(request), own
        with open(request["file"], "rb") as file:
            try:
                if request["outputs"]:
                    copies = (self.copy_of(*pair, file) for pair in zip(request["outputs"], leaves(own)))
                    output = with_leaves(own, copies)
                return objection_in(self.module.check_implementation(data, output))
            except Exception as error:
                if isinstance(error, (MemoryError, getattr(self.torch, "OutOfMemoryError", MemoryError))):
                    raise
                return f"it raised {type(error).__name__}: {error}"

    def copy_of(self, stated: dict[str, Any], own: Any, file: BinaryIO) -> Any:
        torch, size, shape = self.torch, stated["bytes"], stated["shape"]
        dtype, plain = torch_dtype(torch, stated["dtype"]), as_plain(torch, own)
        memory = torch.empty(size, dtype=torch.uint8, device="cpu")
        starts, lengths = stated["spans"][::2], stated["spans"][1::2]
        if sum(lengths) < size:
            rest = dense(torch, plain)
            rest = rest if rest.dtype == dtype else rest.to(dtype)
            if describe(rest)["bytes"] != size:
                raise ValueError("the output has another size than the reference's")
            ctypes.memmove(memory.data_ptr(), read_bytes(rest, 0, size), size)
        for start, length in zip(starts, lengths):
            ctypes.memmove(memory.data_ptr() + start, file.read(length), length)
        strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        tensor = memory.view(dtype).as_strided(shape, strides).to("cpu" if plain.is_cpu else self.device)
        if plain.is_complex():
            tensor = torch.view_as_complex(tensor)
        return tensor if own is plain else tensor.numpy() if hasattr(own, "dtype") else tensor.item()

    @contextlib.contextmanager
    def marked_buffers(self) -> Iterator[None]:
        """An output's buffer must not hold an earlier result."""
        torch = self.torch
        originals = {name: getattr(torch, name) for name in ("empty", "empty_like") if hasattr(torch, name)}

        def marking(allocate: Any) -> Any:
            def marked(*arguments: Any, **options: Any) -> Any:
                tensor = allocate(*arguments, **options)
                tensor.untyped_storage().fill_(MARK if tensor.dtype != torch.bool else 1)
                return tensor

            return marked

        vars(torch).update({name: marking(allocate) for name, allocate in originals.items()})
        try:
            yield
        finally:
            vars(torch).update(originals)

    def labels(self, count: int) -> list[str]:
        return [f"number {index + 1}" for index in range(count)]

    def load(self, request: dict[str, Any]) -> Any:
        if request["kind"] == "reference":
            member(self.module, "check_implementation")
            return member(self.module, "ref_kernel")
        # The task's files win over those beside the submission, as in its one folder.
        return member(self.load_code(request, comes_first=False), request["symbol"])

    def outputs(self, result: Any, inputs: list[Any], is_reference: bool) -> list[Any]:
        return list(leaves(result))
