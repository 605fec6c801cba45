"""Makes Triton's interpreter run kernels as they were written for a GPU."""

from __future__ import annotations

import functools
import importlib
import importlib.abc
import importlib.machinery
import os
import sys
from types import SimpleNamespace
from typing import Any

from .pretending import CARD


def take_first_configuration(autotuner: Any) -> None:
    run = autotuner.run

    def first(tuner: Any, *arguments: Any, **options: Any) -> Any:
        tuner.configs = tuner.configs[:1]
        return run(tuner, *arguments, **options)

    autotuner.run = first


def describe_card(triton: Any, torch: Any) -> None:
    """Code asks the driver for its device and its sizes."""
    target = importlib.import_module("triton.backends.compiler").GPUTarget(
        "cuda", 10 * CARD.major, CARD.warp_size
    )
    properties = {
        "multiprocessor_count": CARD.multi_processor_count,
        "max_num_regs": CARD.regs_per_multiprocessor,
        "max_shared_mem": CARD.shared_memory_per_block_optin,
        "warpSize": CARD.warp_size,
    }
    driver = SimpleNamespace(
        get_current_target=lambda: target,
        get_current_device=lambda: 0,
        get_active_torch_device=lambda: torch.device("cuda", 0),
        get_benchmarker=lambda: None,
        utils=SimpleNamespace(get_device_properties=lambda _device: properties),
    )
    triton.runtime.driver.set_active(driver)


def compute_bf16_in_fp32(interpreter: Any, language: Any, torch: Any) -> None:
    """The interpreter keeps bf16 as its bits, computes on those as on integers, and truncates in a cast."""
    builder, handle = interpreter.InterpreterBuilder, interpreter.TensorHandle

    def is_bf16(value: Any) -> bool:
        return isinstance(value, handle) and bool(value.dtype.scalar.is_bf16())

    def wide(value: Any) -> Any:
        return (
            handle((value.data.astype("uint32") << 16).view("float32"), language.float32)
            if is_bf16(value)
            else value
        )

    def narrow(data: Any) -> Any:
        bits = torch.tensor(data.astype("float32")).bfloat16().view(torch.int16)
        return handle(bits.numpy().view("uint16"), language.bfloat16)

    def widening(method: Any, keeps_type: bool) -> Any:
        def compute(*arguments: Any) -> Any:
            result = method(*map(wide, arguments))
            is_narrow = keeps_type and any(map(is_bf16, arguments)) and result.data.dtype.kind == "f"
            return narrow(result.data) if is_narrow else result

        return compute

    def casting(method: Any) -> Any:
        def cast(owner: Any, value: Any, wanted: Any) -> Any:
            return narrow(wide(value).data) if wanted.scalar.is_bf16() else method(owner, wide(value), wanted)

        return cast

    for name in ("unary_op", "binary_op", "ternary_op", "create_fma"):
        setattr(builder, name, widening(getattr(builder, name), True))
    builder.create_dot = widening(builder.create_dot, False)
    builder.cast_impl = casting(builder.cast_impl)
    builder.get_bf16 = lambda owner, value: narrow(owner.get_fp32(value).data)


class WhenTritonIsImported(importlib.abc.MetaPathFinder):
    def __init__(self, torch: Any) -> None:
        self.torch = torch

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path) if name == "triton" else None
        if spec is not None and spec.origin:
            spec.loader.exec_module = functools.partial(self.load, spec.loader.exec_module)
        return spec

    def load(self, execute: Any, triton: Any) -> None:
        execute(triton)
        take_first_configuration(triton.runtime.Autotuner)
        describe_card(triton, self.torch)
        compute_bf16_in_fp32(
            importlib.import_module("triton.runtime.interpreter"), triton.language, self.torch
        )


def interpret_triton(torch: Any) -> None:
    os.environ["TRITON_INTERPRET"] = "1"
    sys.meta_path.insert(0, WhenTritonIsImported(torch))
