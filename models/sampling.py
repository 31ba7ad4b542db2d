"""Temperature, top-k and top-p sampling, with separate settings and randomness for each row."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor

from models.config import SamplingSettings


def sample(logits: Tensor, settings: Sequence[SamplingSettings], rngs: Sequence[Random]) -> Tensor:
    """Draw tokens [batch] from logits [batch, vocabulary].

    Each row draws one number from its own generator, so its token does not depend on the batch.
    """

    def column(values: Sequence[float]) -> Tensor:
        return torch.tensor(values, device=logits.device)[:, None]

    size = logits.shape[-1]
    top_k = [1 if row.temperature == 0 else min(row.top_k or size, size) for row in settings]
    top_p = column([row.top_p for row in settings])
    temperature = column([max(row.temperature, 1e-6) for row in settings])

    top_logits, tokens = logits.float().topk(max(top_k))
    ranks = torch.arange(max(top_k), device=logits.device)
    scaled = (top_logits - top_logits[:, :1]) / temperature
    probabilities = scaled.masked_fill(ranks >= column(top_k), -torch.inf).softmax(-1)
    past_top_p = (probabilities.cumsum(-1) - probabilities >= top_p) & (ranks > 0)
    cumulative = probabilities.masked_fill(past_top_p, 0).cumsum(-1)
    draws = column([rng.random() for rng in rngs]) * cumulative[:, -1:]
    return tokens.gather(-1, (cumulative < draws).sum(-1, keepdim=True)).squeeze(-1)
