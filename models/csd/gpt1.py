"""The first GPT's forward pass with a key and value cache. CDial-GPT has this architecture.

transformers' own pass has no cache, so it would process the whole history again for each token.
"""

from typing import Any

import torch.nn.functional as F
from torch import Tensor


def gpt1_forward(
    model: Any, embeddings: Tensor, positions: Tensor, mask: Tensor, cache: Any
) -> Tensor:
    """[batch, new, width] in and out. ``mask`` is additive, [batch, 1, new, cached + new]."""
    states: Tensor = model.drop(embeddings + model.positions_embed(positions))
    for layer, block in enumerate(model.h):
        attention = block.attn
        queries, keys, values = (
            part.unflatten(-1, (attention.n_head, -1)).transpose(1, 2)
            for part in attention.c_attn(states).chunk(3, -1)
        )
        if cache is not None:
            keys, values = cache.update(keys, values, layer)
        dropout = attention.attn_dropout.p if model.training else 0.0
        attended = F.scaled_dot_product_attention(queries, keys, values, mask, dropout)
        attended = attention.c_proj(attended.transpose(1, 2).flatten(2))
        states = block.ln_1(states + attention.resid_dropout(attended))
        states = block.ln_2(states + block.mlp(states))
    return states
