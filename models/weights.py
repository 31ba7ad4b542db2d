"""Moving weights in and out of modules and safetensors files."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn


def weights_of(module: nn.Module, dtype: torch.dtype | None = None) -> dict[str, Tensor]:
    """A CPU copy of the module's state. Tied tensors appear once, under their first name."""
    first: dict[int, tuple[str, Tensor]] = {}
    for name, tensor in module.state_dict(keep_vars=True).items():
        first.setdefault(id(tensor), (name, tensor))
    return {name: t.detach().to("cpu", dtype, copy=True).contiguous() for name, t in first.values()}


def load_weights(module: nn.Module, weights: dict[str, Tensor]) -> None:
    """Invert ``weights_of``, refusing weights that leave any tensor unset or unused."""
    state = module.state_dict(keep_vars=True)
    loaded = {id(state[name]) for name in weights if name in state}
    mismatched = [name for name, tensor in state.items() if id(tensor) not in loaded]
    mismatched += [name for name in weights if name not in state]
    if mismatched:
        raise ValueError(
            f"The weights do not fit {type(module).__name__}: {', '.join(mismatched[:5])}"
        )
    module.load_state_dict(weights, strict=False)


def save_module(module: nn.Module, file: Path, dtype: torch.dtype | None = None) -> None:
    save_file(weights_of(module, dtype), file)


def load_module(module: nn.Module, file: Path) -> None:
    load_weights(module, load_file(file))
