"""BART's stock modules, applied to packed tokens. The tests hold these to BART's own forward."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from models.dcks.packing import Packing


class Keys(NamedTuple):
    """What one attention block looks at."""

    keys: Tensor  # [rows, heads, length, head width]
    values: Tensor
    present: Tensor  # [rows, length]

    def select(self, rows: Tensor) -> "Keys":
        return Keys(*(part.index_select(0, rows) for part in self))

    def followed_by(self, later: "Keys") -> "Keys":
        keys, values, present = zip(self, later, strict=True)
        return Keys(torch.cat(keys, 2), torch.cat(values, 2), torch.cat(present, 1))


def _heads(attention: Any, states: Tensor, packing: Packing) -> Tensor:
    return packing.spread(states).unflatten(-1, (attention.num_heads, -1)).transpose(1, 2)


def project(attention: Any, states: Tensor, packing: Packing) -> Keys:
    return Keys(
        _heads(attention, attention.k_proj(states), packing),
        _heads(attention, attention.v_proj(states), packing),
        packing.present,
    )


def attend(
    attention: Any, states: Tensor, packing: Packing, seen: Keys, causal: bool = False
) -> Tensor:
    """[tokens, d] -> [tokens, d]. Each row of ``packing`` looks at that row of ``seen``."""
    mixed = functional.scaled_dot_product_attention(
        _heads(attention, attention.q_proj(states), packing),
        seen.keys,
        seen.values,
        # Padding comes last, so a causal mask hides it too.
        attn_mask=None if causal else seen.present[:, None, None],
        dropout_p=attention.dropout if attention.training else 0.0,
        is_causal=causal,
    )
    return attention.out_proj(packing.pack(mixed.transpose(1, 2).flatten(2)))


def dropped(owner: Any, states: Tensor) -> Tensor:
    return functional.dropout(states, owner.dropout, owner.training)


def embed(stack: Any, ids: Sequence[int], positions: Tensor) -> Tensor:
    table = stack.embed_positions
    words = stack.embed_tokens(torch.tensor(ids, device=positions.device))
    places = functional.embedding(positions + table.offset, table.weight)
    return dropped(stack, stack.layernorm_embedding(words + places))


def feed_forward(layer: Any, states: Tensor) -> Tensor:
    inner = layer.activation_fn(layer.fc1(states))
    inner = functional.dropout(inner, layer.activation_dropout, layer.training)
    return layer.final_layer_norm(states + dropped(layer, layer.fc2(inner)))


def encode(encoder: Any, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Packing]:
    """The last states of a BART encoder, [tokens, d]."""
    packing = Packing([len(row) for row in rows], encoder.device)
    states = embed(encoder, [token for row in rows for token in row], packing.positions)
    for layer in encoder.layers:
        mixed = attend(layer.self_attn, states, packing, project(layer.self_attn, states, packing))
        states = feed_forward(layer, layer.self_attn_layer_norm(states + dropped(layer, mixed)))
    return states, packing
