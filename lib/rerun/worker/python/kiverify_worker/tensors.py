"""Finds the tensors in arguments and results, and reads their bytes.

It uses few of torch's functions, since the code under test has had the chance to replace them.
"""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Iterator
from typing import Any

# Torch's names for the dtypes that records spell otherwise.
DTYPES = {
    "float64": "fp64",
    "float32": "fp32",
    "float16": "fp16",
    "bfloat16": "bf16",
    "float8_e4m3fn": "fp8_e4m3",
    "float8_e5m2": "fp8_e5m2",
}


def keyed_leaves(value: Any, path: tuple[str, ...] = (), in_dict: bool = False) -> Iterator[tuple[str, Any]]:
    """All that nested lists, tuples and dicts hold, without None. No method of a subclass is run.

    Each comes with its path if it lies in a dict, and otherwise with an empty text.
    """
    items: Any
    if issubclass(type(value), dict):
        items, in_dict = dict.items(value), True
    elif issubclass(type(value), (list, tuple)):
        items = enumerate(list.__iter__(value) if issubclass(type(value), list) else tuple.__iter__(value))
    else:
        yield from [] if value is None else [(".".join(path) if in_dict else "", value)]
        return
    for key, item in items:
        yield from keyed_leaves(item, (*path, str(key) if type(key) in (str, int) else ""), in_dict)


def leaves(value: Any) -> Iterator[Any]:
    return (leaf for _, leaf in keyed_leaves(value))


def tensors_in(torch: Any, value: Any) -> list[Any]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, torch.Tensor)]


def mapped(torch: Any, value: Any, change: Callable[[Any], Any]) -> Any:
    """The same lists, tuples and dicts, with each tensor changed."""
    if type(value) is dict:
        return {key: mapped(torch, item, change) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(mapped(torch, item, change) for item in value)
    return change(value) if isinstance(value, torch.Tensor) else value


def refilled(torch: Any, old: Any, new: Any) -> Any:
    """A copy between storages leaves no trace on the tensor, not even in its version counter."""
    if type(old) in (list, tuple) and type(old) is type(new) and len(old) == len(new):
        return type(old)(refilled(torch, *pair) for pair in zip(old, new))
    if not all(isinstance(one, torch.Tensor) and one.layout == torch.strided for one in (old, new)):
        return new
    first, second = (
        (describe(one), one.stride(), one.storage_offset(), one.untyped_storage().nbytes())
        for one in (old, new)
    )
    if first != second:
        return new
    old.untyped_storage().copy_(new.untyped_storage())
    return old


def torch_dtype(torch: Any, name: str) -> Any:
    return getattr(torch, next((key for key, ours in DTYPES.items() if ours == name), name))


def describe(tensor: Any) -> dict[str, Any]:
    dtype = str(tensor.dtype).rpartition(".")[2]
    size = tensor.numel() * tensor.element_size()
    return {"shape": list(tensor.shape), "dtype": DTYPES.get(dtype, dtype), "bytes": size}


def as_plain(torch: Any, value: Any) -> Any:
    """A result as a tensor, or None if looking at it could run code that finishes the work."""
    kind = type(value)
    if kind in (torch.Tensor, torch.nn.Parameter):
        return None if value.is_meta else value
    if kind in (bool, int, float):
        return torch.tensor(value, dtype=torch.float64 if kind is float else None)
    if kind is getattr(sys.modules.get("cupy"), "ndarray", None):
        return torch.from_dlpack(value)
    if kind.__module__ == "numpy" and hasattr(value, "dtype"):
        return torch.tensor(value.copy())
    return None


def dense(torch: Any, tensor: Any) -> Any:
    """The same values, row by row in one block of memory. A complex number becomes two real ones."""
    if tensor.layout != torch.strided:
        tensor = tensor.to_dense()
    if tensor.is_complex():
        tensor = torch.view_as_real(tensor.resolve_conj())
    return tensor.resolve_neg().contiguous()


def read_bytes(tensor: Any, start: int, count: int) -> bytes:
    address = tensor.data_ptr() + start
    if tensor.is_cpu:
        return ctypes.string_at(address, count)
    piece = ctypes.create_string_buffer(count)
    download = ctypes.CDLL("libcuda.so.1").cuMemcpyDtoH_v2
    if status := download(piece, ctypes.c_uint64(address), ctypes.c_size_t(count)):
        raise RuntimeError(f"cuMemcpyDtoH failed with CUDA error {status}")
    return piece.raw
