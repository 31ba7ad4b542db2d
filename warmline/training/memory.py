"""Recognising that memory ran out, and saying which setting would use less."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass

from models.schedule import Schedule

# Matched as text, because these errors arrive wrapped by other processes, and most have no type.
_SIGNS = (
    "MemoryError",  # Python's, and the OutOfMemoryError of torch and of Ray
    "out of memory",
    "can't allocate memory",  # torch on a CPU
    "not enough memory",
    "std::bad_alloc",
    "_ALLOC_FAILED",  # cuBLAS and cuDNN
    "running low on memory",  # Ray's memory monitor
)
_SMALLER = "a smaller --preset or base model, or a machine with more memory"


def is_out_of_memory(error: BaseException) -> bool:
    text = f"{type(error).__name__}: {error}"
    return any(sign in text for sign in _SIGNS)


@dataclass(frozen=True)
class Workload:
    """What a worker has in memory just now, and so what to change if that is too much."""

    activity: str
    # The setting that bounds how many examples it runs at once, and how many that is.
    setting: str | None = None
    examples: int = 0

    @classmethod
    def of_training(cls, phase: str, key: str, schedule: Schedule, workers: int) -> "Workload":
        share = math.ceil(schedule.batch_size / workers)
        examples = min(share, schedule.micro_batch_size or share)
        return cls(f"training {phase}", f"{key}.micro_batch_size", examples)

    @property
    def advice(self) -> str:
        if self.setting is None:
            return f"No batch size matters there: it needs {_SMALLER}."
        if self.examples <= 1:
            return f"It ran one example at a time, so it needs {_SMALLER}."
        return (
            f"It ran {self.examples} examples at once. Lower that with "
            f"--set {self.setting}={self.examples // 2}."
        )


def schedule_key(config: object, schedule: Schedule) -> str:
    """The dotted key, as `--set` takes it, under which ``config`` holds this very schedule."""

    def keys(node: object, path: tuple[str, ...]) -> Iterator[str]:
        if node is schedule:
            yield ".".join(path)
        elif is_dataclass(node):
            for name, child in vars(node).items():
                yield from keys(child, (*path, name))

    return next(keys(config, ()), "schedule")
