"""Collecting the problems that stop a file from being read, and the notes that do not."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from corpora.errors import InputError
from corpora.limits import MAX_PROBLEMS

EXAMPLES = 3


class _TooManyProblems(InputError):
    pass


@dataclass
class _Note:
    count: int = 0
    place: str | None = None
    examples: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Report:
    """Problems and notes about one file or sheet. ``within`` gives another's, sharing the lists.

    Notes of one kind are counted together, so hundreds of files give a few lines.
    """

    place: str = ""
    unit: str = "line"
    _problems: list[str] = field(default_factory=list)
    _notes: dict[str, _Note] = field(default_factory=dict)

    def within(self, place: str, unit: str = "line") -> "Report":
        return replace(self, place=place, unit=unit)

    def where(self, number: int | None = None) -> str:
        return self.place if number is None else f"{self.place}, {self.unit} {number}"

    def error(self, cause: str, number: int | None = None) -> InputError:
        """An error to raise when the rest of this file cannot be read."""
        return InputError(f"{self.where(number)}: {cause}")

    def problem(self, cause: str, number: int | None = None) -> None:
        """Record a problem without raising, so that the user can correct several at once."""
        self._add(str(self.error(cause, number)))

    def note(self, what: str, number: int | None = None, example: str = "") -> None:
        """``what`` goes into jobs' logs, so any name or text of the user's goes in ``example``."""
        note = self._notes.setdefault(what, _Note())
        note.count += 1
        if len(note.examples) < EXAMPLES:
            again = number is not None and note.place == self.place
            where = f"{self.unit} {number}" if again else self.where(number)
            note.examples.append(where + (f": {example}" if example else ""))
            note.place = self.place

    @property
    def notes(self) -> tuple[str, ...]:
        lines = []
        for what, note in self._notes.items():
            more = note.count - len(note.examples)
            places = [*note.examples, f"and {more:,} more"] if more else note.examples
            lines.append(f"{what} ({'; '.join(places)})")
        return tuple(lines)

    @property
    def note_counts(self) -> dict[str, int]:
        """How often each kind of note was made. Unlike ``notes``, this is safe to log."""
        return {what: note.count for what, note in self._notes.items()}

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        """Record the error that ends one file or sheet as a problem, and go on to the next."""
        try:
            yield
        except _TooManyProblems:
            raise
        except InputError as error:
            self._add(str(error))

    def raise_problems(self) -> None:
        if self._problems:
            raise InputError("\n".join(self._problems))

    def _add(self, message: str) -> None:
        if len(self._problems) == MAX_PROBLEMS:
            stopped = f"Stopped after {MAX_PROBLEMS} problems; there are more."
            raise _TooManyProblems("\n".join([*self._problems, stopped]))
        self._problems.append(message)


def excerpt(text: str, length: int = 40) -> str:
    """Quote the start of some text for a message."""
    return repr(text if len(text) <= length else text[:length] + "…")
