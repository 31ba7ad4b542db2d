"""Settings of the loop that are the same for every model."""

import math
from dataclasses import dataclass, replace

from models.config import require, require_choices, require_ranges
from models.schedule import Schedule

# These are settled when a run begins, and it keeps them whatever its workers are later.
BATCH_SETTINGS = ("loop.batch_scale", "loop.min_batch_size")


@dataclass
class LoopSettings:
    precision: str = "auto"
    # This is the most work that a fault can cost. The end of each phase is saved as well.
    checkpoint_minutes: float = 5.0
    # A checkpoint is also saved every so many steps, unless this is 0.
    checkpoint_steps: int = 0
    # How many times a run restarts from its last checkpoint after losing a worker or a node.
    max_restarts: int = 3
    # A step holds this many of a schedule's batches. For 0, a job takes one for each GPU.
    batch_scale: int = 0
    # A smaller step is raised to this many examples. For 0, a job takes one for each worker.
    min_batch_size: int = 0
    # When workers get shares of a step that fit their speed. "auto" is when their hardware differs.
    balance: str = "auto"

    def scaled(self, schedule: Schedule) -> Schedule:
        """The schedule as it is trained: over the same examples, in fewer and larger steps.

        Adam's learning rate goes with the square root of the batch, where SGD's is linear.
        """
        scale = self.batch_scale or 1
        return replace(
            schedule,
            batch_size=max(scale * schedule.batch_size, self.min_batch_size),
            learning_rate=math.sqrt(scale) * schedule.learning_rate,
            max_steps=math.ceil(schedule.max_steps / scale),
        )

    def check(self, prefix: str) -> None:
        known = ("auto", "fp32", "bf16", "fp16")
        precision, minutes = self.precision, self.checkpoint_minutes
        require(precision in known, f"{prefix}.precision", precision, " or ".join(known))
        require(minutes > 0, f"{prefix}.checkpoint_minutes", minutes, "above 0")
        counts = ("checkpoint_steps", "max_restarts", "batch_scale", "min_batch_size")
        require_ranges(self, dict.fromkeys(counts, (0, math.inf)), prefix)
        require_choices(self, {"balance": ("auto", "always", "never")}, prefix)
