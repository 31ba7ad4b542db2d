"""A list of things to delete, which is shown to the user before any of it is done."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from corpora.errors import InputError


@dataclass(frozen=True)
class Deletion:
    # One of version, run, checkpoints, cache, files, ray and name.
    kind: str
    name: str
    reason: str
    delete: Callable[[], object]
    # The files and folders that it removes, where those may be links.
    paths: Sequence[Path] = ()

    @classmethod
    def of_paths(cls, kind: str, name: str, reason: str, paths: Sequence[Path]) -> "Deletion":
        return cls(kind, name, reason, partial(remove, paths), paths)

    def to_dict(self) -> dict[str, str]:
        return {"kind": self.kind, "name": self.name, "reason": self.reason}


@dataclass
class DeletionPlan:
    deletions: list[Deletion] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Why it cannot be carried out now.
    obstacles: list[str] = field(default_factory=list)
    finish: Callable[[], None] = lambda: None

    def to_dict(self) -> dict[str, Any]:
        items = [deletion.to_dict() for deletion in self.deletions]
        return {"items": items, "warnings": self.obstacles + self.warnings}

    def carry_out(self) -> None:
        if self.obstacles:
            raise InputError(f"Nothing was deleted. {' '.join(self.obstacles)}")
        for deletion in self.deletions:
            try:
                deletion.delete()
            except OSError as error:
                raise InputError(
                    f"{deletion.name} cannot be deleted: {error}. Mend that, and run the command "
                    "again to delete the rest."
                ) from None
        self.finish()


def remove(paths: Iterable[Path]) -> None:
    """A link is not followed, since it may lead to any folder of the user's."""
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
