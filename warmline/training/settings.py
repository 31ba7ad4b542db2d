"""Settings of the loop that are the same for every model."""

from dataclasses import dataclass

from models.config import require


@dataclass
class LoopSettings:
    precision: str = "auto"
    # This is the most work that a fault can cost. The end of each phase is saved as well.
    checkpoint_minutes: float = 5.0
    # A checkpoint is also saved every so many steps, unless this is 0.
    checkpoint_steps: int = 0
    # How many times a run restarts from its last checkpoint after losing a worker or a node.
    max_restarts: int = 3

    def check(self, prefix: str) -> None:
        known = ("auto", "fp32", "bf16", "fp16")
        precision, minutes = self.precision, self.checkpoint_minutes
        require(precision in known, f"{prefix}.precision", precision, " or ".join(known))
        require(minutes > 0, f"{prefix}.checkpoint_minutes", minutes, "above 0")
        for name in ("checkpoint_steps", "max_restarts"):
            require(getattr(self, name) >= 0, f"{prefix}.{name}", getattr(self, name), "0 or more")
