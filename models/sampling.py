"""Choosing next tokens, with each request's own settings and random numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import torch
from torch import Tensor

from models.responder import Request
from models.schedule import require


@dataclass
class Sampling:
    temperature: float = 0.7  # 0 takes the likeliest token
    top_k: int = 8  # 0 for no limit
    top_p: float = 0.5
    max_tokens: int = 64

    def check(self, at: str) -> None:
        require(self.temperature >= 0, f"{at}.temperature", self.temperature, "0 or more")
        require(self.top_k >= 0, f"{at}.top_k", self.top_k, "0 or more")
        require(0 <= self.top_p <= 1, f"{at}.top_p", self.top_p, "from 0 to 1")
        require(self.max_tokens > 0, f"{at}.max_tokens", self.max_tokens, "above 0")

    def for_request(self, request: Request) -> "Sampling":
        """These settings under a request's own. A request can shorten a reply, not lengthen it."""
        return replace(
            self,
            temperature=self.temperature if request.temperature is None else request.temperature,
            top_p=self.top_p if request.top_p is None else request.top_p,
            max_tokens=min(self.max_tokens, request.max_tokens or self.max_tokens),
        )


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
