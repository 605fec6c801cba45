"""Changes what a problem's inputs are drawn from: the device, wide values, and the rounding of peers."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

PARTS = 16
# A tensor is changed in pieces of this many elements, so that no copy of it in fp64 is needed.
PIECE = 1 << 22


def widened(torch: Any, width: float) -> contextlib.AbstractContextManager[Any]:
    """While it lasts, `rand` and `randn` give normal values times an envelope, times `width`."""
    if not width:
        return contextlib.nullcontext()
    normal = {
        torch.rand: torch.randn,
        torch.randn: torch.randn,
        torch.rand_like: torch.randn_like,
        torch.randn_like: torch.randn_like,
    }

    def call(_mode: Any, function: Any, _types: Any, arguments: Any = (), options: Any = None) -> Any:
        if function not in normal:
            return function(*arguments, **(options or {}))
        tensor = normal[function](*arguments, **(options or {}))
        # The memory of a new tensor has no gaps, whatever the order of its dimensions.
        flat = tensor.detach().as_strided((tensor.numel(),), (1,))
        factors = (0.25 + 1.25 * torch.rand(PARTS, device="cpu", dtype=torch.float64)).tolist()
        for part, factor in zip(flat.tensor_split(PARTS), factors):
            part.mul_(factor * width)
        return tensor

    mode: contextlib.AbstractContextManager[Any]
    mode = type("Widened", (torch.overrides.TorchFunctionMode,), {"__torch_function__": call})()
    return mode


def made_on(torch: Any, device: str, make: Callable[[], Any]) -> Any:
    """What `make` gives with `device` as the default, or without that where it only works on the host."""
    if device != "cpu":
        with contextlib.suppress(Exception), torch.device(device):
            return make()
    return make()


def perturbed(torch: Any, tensor: Any, seed: int) -> Any:
    """The tensor, each of whose elements is now 1 + e times as large, with e within two unit roundoffs."""
    if not tensor.is_floating_point() or tensor.layout != torch.strided:
        return tensor
    generator = torch.Generator(tensor.device).manual_seed(seed)
    reach = torch.finfo(tensor.dtype).eps
    changed = tensor.flatten().clone()
    for piece in changed.split(PIECE):
        factors = torch.empty(piece.shape, dtype=torch.float64, device=piece.device)
        piece.copy_(factors.uniform_(1 - reach, 1 + reach, generator=generator).mul_(piece.double()))
    return torch.empty_like(tensor).copy_(changed.view(tensor.shape))


def cast_model(torch: Any, model: Any, change: Callable[[Any], Any]) -> None:
    """Changes a model's parameters and buffers, and the tensors that it keeps as plain attributes."""
    if not isinstance(model, torch.nn.Module):
        return
    model._apply(change)
    for module in model.modules():
        for name, value in vars(module).items():
            if isinstance(value, torch.Tensor):
                vars(module)[name] = change(value)
