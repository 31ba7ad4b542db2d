"""Linear layers in int8, for replying on x86 CPUs.

The two operators under ``torch.ops.quantized`` are undocumented. Their public wrapper,
``quantize_dynamic``, chooses one input scale for a whole batch, which ruins the tokens with small
activations and makes a reply depend on its batch.
"""

import platform
import warnings
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from corpora.errors import InputError
from models.linear_layers import has_fbgemm, matrix_of, wide_layers
from models.responder import Request, Responder

# Without VNNI, pairs of products are added in 16 bits, which 255 × 63 × 2 just fits.
_WEIGHT_LEVELS = 63
_INPUT_LEVELS = 127
_CALIBRATION_TOKENS_PER_CALL = 16


class Int8Linear(nn.Module):
    """A linear layer with a scale for each output channel and for each token.

    A few of a Transformer's input channels are always far larger than the rest. As in SmoothQuant,
    each channel's median is moved into the bias, and part of a large spread into the weights.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None, calibration: Tensor) -> None:
        """``weight`` is [outputs, inputs]. ``calibration`` holds typical rows [tokens, inputs]."""
        super().__init__()
        # A mean would be ruled by a text's first token, which can be a thousand times the others.
        centre = calibration.median(0).values
        spread = F.normalize(calibration - centre, dim=-1).square().mean(0).sqrt()
        self._bias = weight @ centre + (0 if bias is None else bias)
        # A channel that was small during calibration may not stay small, so none is amplified.
        smoothing = (spread / spread.mean().clamp(min=1e-12)).clamp(min=1).sqrt()
        self._gain, self._offset = 1 / smoothing, -centre / smoothing
        weight = (weight * smoothing).contiguous()
        scales = weight.abs().amax(1).clamp(min=1e-12) / _WEIGHT_LEVELS
        zeros = torch.zeros(len(scales), dtype=torch.long)
        # Quantised tensors are deprecated, but oneDNN's kernel for plain ones is half as fast.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            quantised = torch.quantize_per_channel(weight, scales.double(), zeros, 0, torch.qint8)
            self._packed = torch.ops.quantized.linear_prepack(quantised, None)

    def forward(self, states: Tensor) -> Tensor:
        rows = torch.addcmul(self._offset, states.reshape(-1, states.shape[-1]), self._gain)
        token_scales = rows.abs().amax(-1, keepdim=True).clamp_(min=1e-12)
        product = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32(
            rows.div_(token_scales), 1 / _INPUT_LEVELS, _INPUT_LEVELS + 1, self._packed
        )
        torch.addcmul(self._bias, product, token_scales, out=product)
        return product.view(*states.shape[:-1], len(self._bias))


def require_int8(device: str) -> None:
    if device != "cpu" or not has_fbgemm():
        where = f"this is {platform.machine()}" if device == "cpu" else f"the device is {device}"
        raise InputError(f"int8 needs an x86 CPU, and {where}. Make the precision fp32.")


@torch.no_grad()
def quantise(responder: Responder, examples: Sequence[Request]) -> None:
    """Replace the wide linear layers in place, calibrating them by answering ``examples``.

    The model can be neither trained nor saved afterwards.
    """
    parents = wide_layers(responder)
    if not parents:
        return
    calibration: dict[Any, list[Tensor]] = defaultdict(list)

    def record(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].flatten(0, -2)
        calibration[layer].append(rows[:: 1 + len(rows) // _CALIBRATION_TOKENS_PER_CALL].clone())

    hooks = [layer.register_forward_pre_hook(record) for layer in parents]
    for example in examples:
        responder.respond([example])
    for hook in hooks:
        hook.remove()
    # Each layer is popped so that its fp32 weights are freed before the next is converted.
    while calibration:
        layer, rows = calibration.popitem()
        parent, name = parents.pop(layer)
        setattr(parent, name, Int8Linear(matrix_of(layer), layer.bias, torch.cat(rows)))
