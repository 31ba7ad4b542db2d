"""What the user asked of a job. Importing this starts nothing and needs neither torch nor Ray."""

from dataclasses import dataclass, field
from pathlib import Path

from corpora.options import ReadOptions


@dataclass(frozen=True)
class JobOptions:
    data: str | None = None  # None for the bundled sample
    reading: ReadOptions = field(default_factory=ReadOptions)
    limit: int | None = None
    fraction: float = 1.0
    preset: str | None = None
    config: Path | None = None
    assignments: tuple[str, ...] = ()
    init: str | None = None
    workers: int | None = None
    name: str | None = None
    resume: bool = False
    storage: str | None = None
    dry_run: bool = False
