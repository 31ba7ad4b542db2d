"""L_emo and L_kw (equations 7 and 8), which draw attention to emotional words and keywords."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor
from transformers.modeling_utils import ALL_ATTENTION_FUNCTIONS

from models.csd.decoder import Decoder, additive_mask, causal_mask
from models.csd.layout import PADDING
from models.phase import Batch


def forward_with_attention(decoder: Decoder, batch: Batch) -> tuple[Tensor, Tensor]:
    """The decoder's states [batch, tokens, width], and the paper's a_j [batch, tokens].

    a_j is the weight that token j receives in the last self-attention, averaged over the heads and
    over the queries that can see it. It is recomputed from that layer's queries and keys, so that
    every layer can keep fused attention.
    """
    with _last_self_attention() as last:
        states = decoder(batch)
    queries, keys = last["queries"], last["keys"]  # [batch, heads, tokens, d]
    keys = keys.repeat_interleave(queries.shape[1] // keys.shape[1], 1)  # heads may share keys
    is_token = batch["utterance"] != PADDING
    visible = causal_mask(is_token, is_token.shape[1]) & is_token[..., None]
    scores = ((queries * last["scaling"]) @ keys.mT).float()
    weights = (scores + additive_mask(visible)).softmax(-1).mean(1)
    return states, (weights * visible).sum(1) / visible.sum(1).clamp(min=1)


@contextmanager
def _last_self_attention() -> Iterator[dict[str, Any]]:
    """Record what the last causal layer gives to fused attention, whatever its architecture."""
    last: dict[str, Any] = {}
    fused = ALL_ATTENTION_FUNCTIONS["sdpa"]

    def recording(layer: Any, queries: Tensor, keys: Tensor, *rest: Any, **options: Any) -> Any:
        if layer.is_causal:
            scaling = options.get("scaling") or queries.shape[-1] ** -0.5
            last.update(queries=queries, keys=keys, scaling=scaling)
        return fused(layer, queries, keys, *rest, **options)

    ALL_ATTENTION_FUNCTIONS["sdpa"] = recording
    try:
        yield last
    finally:
        del ALL_ATTENTION_FUNCTIONS["sdpa"]


def attention_loss(attention: Tensor, eta: Tensor, utterance: Tensor, raw: bool) -> Tensor:
    """Σ (η_j − a_j)² over tensors [batch, tokens]. ``eta`` is negative where there is no text.

    Unless ``raw``, both sides are first scaled to sum to one over each utterance.
    """
    scored = scored_tokens(eta, utterance, raw)
    attention, eta = attention * scored, eta * scored
    if not raw:
        attention = attention / _utterance_totals(attention, utterance).clamp(min=1e-9)
        eta = eta / _utterance_totals(eta, utterance).clamp(min=1e-9)
    return (attention - eta).square().sum()


def scored_tokens(eta: Tensor, utterance: Tensor, raw: bool) -> Tensor:
    """Mark the text tokens, except in utterances whose η is all zero and so cannot be scaled."""
    is_text = eta >= 0
    return is_text if raw else is_text & (_utterance_totals(eta * is_text, utterance) > 0)


def _utterance_totals(values: Tensor, utterance: Tensor) -> Tensor:
    """For each token, the sum of ``values`` over its utterance."""
    index = utterance.clamp(min=0)
    return torch.zeros_like(values).scatter_add(1, index, values).gather(1, index)
