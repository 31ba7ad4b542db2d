"""Recognising that memory ran out, and saying which setting would use less."""

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass

from models.schedule import Schedule

# These errors are matched as text, because other processes wrap them and most have no class.
_OUT_OF_MEMORY_TEXTS = (
    "MemoryError",  # Python's, and the OutOfMemoryError of torch and of Ray
    "out of memory",
    "can't allocate memory",  # torch on a CPU
    "not enough memory",
    "std::bad_alloc",
    "_ALLOC_FAILED",  # cuBLAS and cuDNN
    "running low on memory",  # Ray's memory monitor
)
_LAST_RESORT = "a smaller --preset or base model, or a machine with more memory"


def is_out_of_memory(error: BaseException) -> bool:
    text = f"{type(error).__name__}: {error}"
    return any(marker in text for marker in _OUT_OF_MEMORY_TEXTS)


@dataclass(frozen=True)
class Workload:
    """What a worker is doing, and so which setting to lower if it runs out of memory."""

    activity: str
    # The setting that limits how many examples the worker runs at once, and that number.
    setting: str | None = None
    examples: int = 0

    @classmethod
    def of_training(cls, phase: str, key: str, examples: int) -> "Workload":
        return cls(f"training {phase}", f"{key}.micro_batch_size", examples)

    @property
    def advice(self) -> str:
        if self.setting is None:
            return f"No batch size matters there: it needs {_LAST_RESORT}."
        if self.examples <= 1:
            return f"It ran one example at a time, so it needs {_LAST_RESORT}."
        return (
            f"It ran {self.examples} examples at once. Lower that with "
            f"--set {self.setting}={self.examples // 2}."
        )


def schedule_key(config: object, schedule: Schedule) -> str:
    """The dotted key, as `--set` takes it, under which ``config`` holds this very schedule."""

    def search(node: object, path: tuple[str, ...]) -> Iterator[str]:
        if node is schedule:
            yield ".".join(path)
        elif is_dataclass(node):
            for name, child in vars(node).items():
                yield from search(child, (*path, name))

    return next(search(config, ()), "schedule")
