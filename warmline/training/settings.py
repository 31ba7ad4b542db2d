"""Settings of the loop that are the same for every model."""

from dataclasses import dataclass

from models.schedule import require


@dataclass
class LoopSettings:
    precision: str = "auto"
    # The most work that a fault can cost. The end of each phase is saved as well.
    checkpoint_minutes: float = 5.0
    # Also save every so many steps; 0 goes by the clock alone.
    checkpoint_steps: int = 0
    # How many times a run restarts from its last checkpoint after losing a worker or a node.
    max_restarts: int = 3

    def check(self, at: str) -> None:
        known = ("auto", "fp32", "bf16", "fp16")
        require(self.precision in known, f"{at}.precision", self.precision, " or ".join(known))
        minutes = self.checkpoint_minutes
        require(minutes > 0, f"{at}.checkpoint_minutes", minutes, "above 0")
        for name in ("checkpoint_steps", "max_restarts"):
            require(getattr(self, name) >= 0, f"{at}.{name}", getattr(self, name), "0 or more")
