"""The losses that draw the decoder's attention to emotional words and keywords."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

from models.csd.decoder import Decoder, additive, causal


@contextmanager
def last_layer_projections(decoder: Decoder) -> Iterator[list[Tensor]]:
    """Collects the last self-attention's queries and keys, each [batch, tokens, width].

    The weights are worked out again from these, so every layer can keep fused attention.
    """
    found: list[Tensor] = []
    block = decoder.blocks[-1]
    if decoder.kind == "bert":
        layers = [block.attention.self.query, block.attention.self.key]
        hooks = [
            layer.register_forward_hook(lambda _, __, out: found.append(out)) for layer in layers
        ]
    else:
        fused = block.attn.c_attn
        hooks = [fused.register_forward_hook(lambda _, __, out: found.extend(out.chunk(3, -1)[:2]))]
    try:
        yield found
    finally:
        for hook in hooks:
            hook.remove()


def attention_received(queries: Tensor, keys: Tensor, heads: int, real: Tensor) -> Tensor:
    """[batch, tokens]: a token's weight, averaged over heads and the queries that can see it."""
    queries, keys = (x.unflatten(-1, (heads, -1)).transpose(1, 2) for x in (queries, keys))
    visible = causal(real, real.shape[1]) & real[..., None]
    scores = (queries @ keys.mT).float() / queries.shape[-1] ** 0.5
    weights = (scores + additive(visible)).softmax(-1).mean(1)
    return (weights * visible).sum(1) / visible.sum(1).clamp(min=1)


def _utterance_totals(values: Tensor, utterance: Tensor) -> Tensor:
    """For each token, the sum of ``values`` over its utterance."""
    index = utterance.clamp(min=0)
    return torch.zeros_like(values).scatter_add(1, index, values).gather(1, index)


def scored_tokens(eta: Tensor, utterance: Tensor, raw: bool) -> Tensor:
    """Text tokens, less those of an utterance whose η is all zero and so cannot be scaled."""
    text = eta >= 0
    return text if raw else text & (_utterance_totals(eta * text, utterance) > 0)


def attention_error(received: Tensor, eta: Tensor, utterance: Tensor, raw: bool) -> Tensor:
    """The summed squared error behind L_emo and L_kw. ``eta`` is negative away from text."""
    scored = scored_tokens(eta, utterance, raw)
    received, eta = received * scored, eta * scored
    if not raw:
        received = received / _utterance_totals(received, utterance).clamp(min=1e-9)
        eta = eta / _utterance_totals(eta, utterance).clamp(min=1e-9)
    return (received - eta).square().sum()
