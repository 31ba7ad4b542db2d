"""Choosing next tokens, with each request's own settings and random numbers."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor

from models.sampling_settings import Sampling


def sample(logits: Tensor, settings: Sequence[Sampling], randoms: Sequence[Random]) -> Tensor:
    """[batch, vocabulary] -> [batch]. A row uses one number of its own generator, and no other."""

    def column(values: Sequence[float]) -> Tensor:
        return torch.tensor(values, device=logits.device)[:, None]

    vocabulary = logits.shape[-1]
    widths = [1 if s.temperature == 0 else min(s.top_k or vocabulary, vocabulary) for s in settings]
    best, tokens = logits.float().topk(max(widths))
    ranks = torch.arange(max(widths), device=logits.device)
    scaled = (best - best[:, :1]) / column([max(s.temperature, 1e-6) for s in settings])
    shares = scaled.masked_fill(ranks >= column(widths), -torch.inf).softmax(-1)
    past_top_p = (shares.cumsum(-1) - shares >= column([s.top_p for s in settings])) & (ranks > 0)
    shares = shares.masked_fill(past_top_p, 0)
    bounds = shares.cumsum(-1)
    draws = column([random.random() for random in randoms]) * bounds[:, -1:]
    chosen = (bounds < draws).sum(-1, keepdim=True)
    return tokens.gather(-1, chosen).squeeze(-1)
