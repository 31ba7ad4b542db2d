"""Finding the linear layers that `fp16.py` and `int8.py` replace."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from models.responder import Responder
from models.weights import is_wide


def has_fbgemm() -> bool:
    """FBGEMM's kernels need an x86 CPU with AVX2."""
    return torch.backends.quantized.engine in ("x86", "fbgemm")


def wide_layers(responder: Responder) -> dict[Any, tuple[nn.Module, str]]:
    """Each wide linear layer, with its parent and its name there. A subclass may do more."""
    return {
        layer: (parent, name)
        for network in responder.networks
        for parent in network.modules()
        for name, layer in parent.named_children()
        if type(layer) in (nn.Linear, Conv1D) and is_wide(layer.get_parameter("weight"))
    }


def matrix_of(layer: Any) -> Tensor:
    """The weight as [outputs, inputs]. GPT-2's layers hold its transpose."""
    return layer.weight.T if isinstance(layer, Conv1D) else layer.weight
