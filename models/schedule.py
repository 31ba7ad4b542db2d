"""The length, batch size and learning rate of one training phase."""

import math
from dataclasses import dataclass

from models.config import require, require_choices, require_ranges


@dataclass
class Schedule:
    epochs: int = 3
    # A small corpus gets more epochs, until it has had this many optimiser steps.
    min_steps: int = 0
    # A large corpus stops here, even within an epoch; 0 for no limit.
    max_steps: int = 0
    # Examples in one optimiser step. On several GPUs the loop takes a multiple of it.
    batch_size: int = 16
    # The most examples that a worker runs at once; 0 for `batch_size`. It changes memory only.
    micro_batch_size: int = 0
    learning_rate: float = 5e-5
    weight_decay: float = 0.01
    # The share of all steps that warm up.
    warmup: float = 0.1
    decay: str = "linear"
    clip_norm: float = 1.0
    # Training stops after this many validations without a better score; 0 never stops early.
    patience: int = 2
    validations_per_epoch: int = 1
    # Validation during training uses a fixed sample of this size; 0 for the whole split.
    max_valid: int = 0

    def check(self, at: str) -> None:
        for name in ("batch_size", "validations_per_epoch", "learning_rate", "clip_norm"):
            require(getattr(self, name) > 0, f"{at}.{name}", getattr(self, name), "above 0")
        counts = ("epochs", "min_steps", "max_steps", "micro_batch_size", "patience", "max_valid")
        require_ranges(self, dict.fromkeys((*counts, "weight_decay"), (0, math.inf)), at)
        require_ranges(self, {"warmup": (0, 1)}, at)
        require_choices(self, {"decay": ("linear", "noam", "constant")}, at)

    def rate_factor(self, step: int, total: int) -> float:
        """The multiple of ``learning_rate`` for a step counted from 0."""
        warmup_steps = max(1, round(self.warmup * total))
        if step < warmup_steps:
            return (step + 1) / warmup_steps
        if self.decay == "noam":
            return float((warmup_steps / (step + 1)) ** 0.5)
        if self.decay == "linear":
            return (total - step) / (total - warmup_steps + 1)
        return 1.0
