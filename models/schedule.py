"""How long and how fast one phase trains."""

from dataclasses import dataclass

from corpora.errors import InputError


def require(holds: bool, setting: str, value: object, wanted: str) -> None:
    """Refuse a setting by name when ``holds`` is false."""
    if not holds:
        raise InputError(f"{setting} is {value!r}, but must be {wanted}.")


@dataclass
class Schedule:
    epochs: int = 3
    # A small corpus gets more epochs, until it has had this many optimiser steps.
    min_steps: int = 0
    # A large corpus stops here, even within an epoch; 0 for no limit.
    max_steps: int = 0
    # Examples in one optimiser step, over all workers together.
    batch_size: int = 16
    # The most examples that a worker runs at once; 0 for its whole share. Changes memory only.
    micro_batch_size: int = 0
    learning_rate: float = 5e-5
    weight_decay: float = 0.01
    # The share of all steps spent warming up, and the decay after it.
    warmup: float = 0.1
    decay: str = "linear"
    clip_norm: float = 1.0
    # Stop after this many validations without a better score; 0 never stops early.
    patience: int = 2
    validations_per_epoch: int = 1
    # Validation during training uses a fixed sample of this size; 0 for the whole split.
    max_valid: int = 0

    def check(self, at: str) -> None:
        for name in ("batch_size", "validations_per_epoch", "learning_rate", "clip_norm"):
            require(getattr(self, name) > 0, f"{at}.{name}", getattr(self, name), "above 0")
        for name in (
            "epochs",
            "min_steps",
            "max_steps",
            "micro_batch_size",
            "weight_decay",
            "patience",
            "max_valid",
        ):
            require(getattr(self, name) >= 0, f"{at}.{name}", getattr(self, name), "0 or more")
        require(0 <= self.warmup <= 1, f"{at}.warmup", self.warmup, "a share from 0 to 1")
        decays = ("linear", "noam", "constant")
        require(self.decay in decays, f"{at}.decay", self.decay, f"one of {', '.join(decays)}")

    def rate_factor(self, step: int, total: int) -> float:
        """The multiple of ``learning_rate`` for a step counted from 0."""
        rising = max(1, round(self.warmup * total))
        if step < rising:
            return (step + 1) / rising
        if self.decay == "noam":
            return float((rising / (step + 1)) ** 0.5)
        if self.decay == "linear":
            return (total - step) / (total - rising + 1)
        return 1.0
