"""Linear layers that keep a bundle's fp16 weights as they are, and compute in fp32 on x86 CPUs.

No weight or activation is rounded, so the result is that of the fp32 layer. But generating a token
mostly waits for weights to come from memory, and these are half as large and already in the order
that FBGEMM's kernel reads. The operators under ``torch.ops.quantized`` are undocumented.
"""

from typing import Any

import torch
from torch import Tensor, nn

from models.linear_layers import has_fbgemm, matrix_of, wide_layers
from models.responder import Responder


class Fp16Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        """``weight`` is [outputs, inputs], in fp32."""
        super().__init__()
        self._packed = torch.ops.quantized.linear_prepack_fp16(weight, bias)
        self.bias = bias

    def forward(self, states: Tensor) -> Tensor:
        return torch.ops.quantized.linear_dynamic_fp16(states, self._packed)

    @property
    def weight(self) -> Any:
        """A few of transformers' models read a layer's weight, and do not only call the layer."""
        return torch.ops.quantized.linear_unpack_fp16(self._packed)[0]


@torch.no_grad()
def pack(responder: Responder) -> None:
    """Replace, in place, the wide linear layers whose weights fp16 holds exactly.

    The model can be neither trained nor saved afterwards.
    """
    layers = wide_layers(responder) if has_fbgemm() else {}
    # Each layer is popped so that its fp32 weights are freed before the next is packed.
    while layers:
        layer, (parent, name) = layers.popitem()
        if torch.equal(layer.weight.half().float(), layer.weight):
            setattr(parent, name, Fp16Linear(matrix_of(layer), layer.bias))
