"""Perplexity, as every phase and report gives it."""

import math


def perplexity(loss: float) -> float:
    """From nats a token. It is capped, so that a diverged model does not overflow."""
    return math.exp(min(loss, 50))
