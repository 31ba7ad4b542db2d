"""Moving weights in and out of modules and safetensors files."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

# Narrower weights, such as a label's head, take little space and little time.
_MIN_WIDTH = 128
# In a file's metadata, this maps each omitted tensor to the module and name of an equal one.
_SHARED = "shared"


def is_wide(weight: Tensor) -> bool:
    """Whether a weight is large enough to be worth keeping in fewer bits."""
    return weight.is_floating_point() and weight.ndim > 1 and min(weight.shape[:2]) >= _MIN_WIDTH


def weights_of(module: nn.Module) -> dict[str, Tensor]:
    """A CPU copy of the module's state. Tied tensors appear once, under their first name."""
    return {name: _cpu_copy(tensor) for name, tensor in _distinct_tensors(module).items()}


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


def save_modules(modules: Mapping[str, nn.Module], folder: Path) -> None:
    """Write a file for each module. Wide weights are stored in fp16, and equal frozen ones once."""
    first_with: dict[tuple[torch.Size, bytes], tuple[str, str]] = {}
    for owner, module in modules.items():
        weights, shared = {}, {}
        for name, tensor in _distinct_tensors(module).items():
            stored = _cpu_copy(tensor, torch.float16 if is_wide(tensor) else None)
            first = owner, name
            if is_wide(tensor) and not tensor.requires_grad:
                content = stored.shape, sha256(stored.numpy().data).digest()
                first = first_with.setdefault(content, first)
            if first == (owner, name):
                weights[name] = stored
            else:
                shared[name] = first
        save_file(weights, folder / f"{owner}.safetensors", {_SHARED: json.dumps(shared)})


def load_modules(modules: Mapping[str, nn.Module], folder: Path, device: str) -> None:
    """Invert ``save_modules``, in the same order. What is stored once is in memory once.

    Bundles of formats 1 and 2 share nothing, and their files have no metadata.
    """
    for owner, module in modules.items():
        with safe_open(folder / f"{owner}.safetensors", "pt") as file:
            weights = {name: file.get_tensor(name) for name in file.offset_keys()}
            shared = json.loads((file.metadata() or {}).get(_SHARED, "{}"))
        module.to(device)
        for name, (first_owner, first_name) in shared.items():
            weights[name] = modules[first_owner].get_parameter(first_name).detach()
            module.get_parameter(name).data = weights[name]
        load_weights(module, weights)


def _distinct_tensors(module: nn.Module) -> dict[str, Tensor]:
    first: dict[int, tuple[str, Tensor]] = {}
    for name, tensor in module.state_dict(keep_vars=True).items():
        first.setdefault(id(tensor), (name, tensor))
    return dict(first.values())


def _cpu_copy(tensor: Tensor, dtype: torch.dtype | None = None) -> Tensor:
    return tensor.detach().to("cpu", dtype, copy=True).contiguous()
