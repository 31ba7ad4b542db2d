"""BART's stock modules, applied to rows packed end to end so that no linear layer sees padding.

The tests compare the result with BART's own forward pass.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor


class Packing:
    """Converts between packed [tokens, d] and the padded [rows, longest, d] of attention."""

    def __init__(self, lengths: Sequence[int], device: torch.device) -> None:
        self.lengths, self.longest = list(lengths), max(lengths)
        self._has_padding = min(lengths) < self.longest
        mask = torch.arange(self.longest) < torch.tensor(self.lengths)[:, None]
        self._indices = mask.flatten().nonzero().squeeze(1).to(device)
        self.mask = mask.to(device)
        # Each token's row, and its position in that row.
        self.rows, self.positions = self._indices // self.longest, self._indices % self.longest

    def pad(self, packed: Tensor) -> Tensor:
        if self._has_padding:
            zeros = packed.new_zeros(self.mask.numel(), packed.shape[-1])
            packed = zeros.index_copy(0, self._indices, packed)
        return packed.unflatten(0, (len(self.lengths), self.longest))

    def pack(self, padded: Tensor) -> Tensor:
        flat = padded.flatten(0, 1)
        return flat.index_select(0, self._indices) if self._has_padding else flat


class KeyValues(NamedTuple):
    keys: Tensor  # [rows, heads, length, head width]
    values: Tensor
    mask: Tensor  # [rows, length], false for padding

    def select(self, rows: Tensor) -> "KeyValues":
        return KeyValues(*(tensor.index_select(0, rows) for tensor in self))

    def followed_by(self, later: "KeyValues") -> "KeyValues":
        keys, values, masks = zip(self, later, strict=True)
        return KeyValues(torch.cat(keys, 2), torch.cat(values, 2), torch.cat(masks, 1))


def project(attention: Any, states: Tensor, packing: Packing) -> KeyValues:
    """The keys and values of packed states [tokens, d]."""
    keys = _split_heads(attention, attention.k_proj(states), packing)
    values = _split_heads(attention, attention.v_proj(states), packing)
    return KeyValues(keys, values, packing.mask)


def attend(
    attention: Any, states: Tensor, packing: Packing, source: KeyValues, causal: bool = False
) -> Tensor:
    """[tokens, d] -> [tokens, d]. Each row of ``packing`` attends to that row of ``source``."""
    attended = F.scaled_dot_product_attention(
        _split_heads(attention, attention.q_proj(states), packing),
        source.keys,
        source.values,
        # Padding comes last, so a causal mask hides it too.
        attn_mask=None if causal else source.mask[:, None, None],
        dropout_p=attention.dropout if attention.training else 0.0,
        is_causal=causal,
    )
    return attention.out_proj(packing.pack(attended.transpose(1, 2).flatten(2)))


def dropout(module: Any, states: Tensor) -> Tensor:
    return F.dropout(states, module.dropout, module.training)


def embed(stack: Any, rows: Sequence[Sequence[int]], positions: Tensor) -> Tensor:
    """The input [tokens, d] to the first layer of an encoder or a decoder."""
    ids = torch.tensor([token for row in rows for token in row], device=positions.device)
    table = stack.embed_positions
    embeddings = stack.embed_tokens(ids) + F.embedding(positions + table.offset, table.weight)
    return dropout(stack, stack.layernorm_embedding(embeddings))


def feed_forward(layer: Any, states: Tensor) -> Tensor:
    inner = layer.activation_fn(layer.fc1(states))
    inner = F.dropout(inner, layer.activation_dropout, layer.training)
    return layer.final_layer_norm(states + dropout(layer, layer.fc2(inner)))


def run_encoder(encoder: Any, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Packing]:
    """The last states [tokens, d] of a BART encoder, and their packing."""
    packing = Packing([len(row) for row in rows], encoder.device)
    states = embed(encoder, rows, packing.positions)
    for layer in encoder.layers:
        source = project(layer.self_attn, states, packing)
        attended = attend(layer.self_attn, states, packing, source)
        states = feed_forward(layer, layer.self_attn_layer_norm(states + dropout(layer, attended)))
    return states, packing


def _split_heads(attention: Any, states: Tensor, packing: Packing) -> Tensor:
    return packing.pad(states).unflatten(-1, (attention.num_heads, -1)).transpose(1, 2)
