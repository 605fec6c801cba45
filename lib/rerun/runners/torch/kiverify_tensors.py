"""Finds the tensors in arguments and results, and reads their bytes.

It uses few of torch's functions, since the code under test has had the chance to replace them.
"""

from __future__ import annotations

import ctypes
import sys
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

# Torch's names for the dtypes that records spell otherwise.
DTYPES = {
    "float64": "fp64",
    "float32": "fp32",
    "float16": "fp16",
    "bfloat16": "bf16",
    "float8_e4m3fn": "fp8_e4m3",
    "float8_e5m2": "fp8_e5m2",
}


def leaves(value: Any) -> Iterator[Any]:
    """All that nested lists, tuples and dicts hold, without None. No method of a subclass is run."""
    readers: dict[type, Any] = {list: list.__iter__, tuple: tuple.__iter__, dict: dict.values}
    for container, items in readers.items():
        if issubclass(type(value), container):
            for item in items(value):
                yield from leaves(item)
            return
    if value is not None:
        yield value


def tensors_in(torch: Any, value: Any) -> list[Any]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, torch.Tensor)]


def torch_dtype(torch: Any, name: str) -> Any:
    return getattr(torch, next((key for key, ours in DTYPES.items() if ours == name), name))


def describe(tensor: Any) -> dict[str, Any]:
    dtype = str(tensor.dtype).rpartition(".")[2]
    return {"shape": list(tensor.shape), "dtype": DTYPES.get(dtype, dtype)}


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
    tensor = tensor.resolve_neg().contiguous()
    if tensor.is_cuda:
        torch.cuda.synchronize()
    return tensor


def read_bytes(tensor: Any, start: int, count: int) -> bytes:
    address = tensor.data_ptr() + start
    if not tensor.is_cuda:
        return ctypes.string_at(address, count)
    piece = ctypes.create_string_buffer(count)
    download = ctypes.CDLL("libcuda.so.1").cuMemcpyDtoH_v2
    if status := download(piece, ctypes.c_uint64(address), ctypes.c_size_t(count)):
        raise RuntimeError(f"cuMemcpyDtoH failed with CUDA error {status}")
    return piece.raw


def checksum(tensor: Any, view: dict[str, int], copy: BinaryIO | None = None) -> int:
    """Of the blocks of a dense tensor that `view` chooses, as lib/rerun/audit/blocks.h describes."""
    total = tensor.numel() * tensor.element_size()
    size = view["blockBytes"]
    step = max(1, -(-total // view["mostBytes"]))
    value = 0
    for start in range(view["phase"] % step * size, total, step * size):
        block = read_bytes(tensor, start, min(size, total - start))
        value = zlib.crc32(block, value)
        if copy is not None:
            copy.write(block)
    return value
