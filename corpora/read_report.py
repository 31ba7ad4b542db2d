"""Collecting the problems that stop a file from being read, and the notes that do not."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from corpora.errors import InputError

MAX_PROBLEMS = 20
MAX_EXAMPLES = 3


class _TooManyProblems(InputError):
    pass


@dataclass
class _Note:
    count: int = 0
    last_place: str | None = None
    examples: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ReadReport:
    """The problems and notes of one read. ``place`` is the file or sheet that is being read.

    A ``number`` counts that place's lines, rows or records, as ``unit`` says. Notes with the same
    message are counted together, so that hundreds of files give a few lines.
    """

    place: str = ""
    unit: str = "line"
    _problems: list[str] = field(default_factory=list)
    _advice: set[str] = field(default_factory=set)
    _notes: dict[str, _Note] = field(default_factory=lambda: defaultdict(_Note))

    def within(self, place: str, unit: str = "line") -> "ReadReport":
        """Return a report on another file or sheet, which shares this one's problems and notes."""
        return replace(self, place=place, unit=unit)

    def within_sheet(self, title: str) -> "ReadReport":
        return self.within(f"{self.place}, sheet {title!r}", "row")

    def where(self, number: int | None = None) -> str:
        return self.place if number is None else f"{self.place}, {self.unit} {number}"

    def error(self, cause: str, number: int | None = None) -> InputError:
        """Return the error to raise when the rest of this file cannot be read."""
        return InputError(f"{self.where(number)}: {cause}")

    def problem(self, cause: str, number: int | None = None, advice: str = "") -> None:
        """Record a problem without raising, so that the user can correct several at once.

        ``advice`` is given once, below the list of problems.
        """
        if advice:
            self._advice.add(advice)
        self._add_problem(self.error(cause, number))

    def note(self, message: str, number: int | None = None, example: str = "") -> None:
        """Record a skip or a guess. Jobs log ``message``, so private text goes in ``example``.

        A message that starts with "Skipped" or "Left out" counts towards ``Corpus.left_out``.
        """
        note = self._notes[message]
        note.count += 1
        if len(note.examples) < MAX_EXAMPLES:
            is_same_place = number is not None and note.last_place == self.place
            where = f"{self.unit} {number}" if is_same_place else self.where(number)
            note.examples.append(f"{where}: {example}" if example else where)
            note.last_place = self.place

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(
            f"{message} ({list_examples(note.examples, note.count, '; ')})"
            for message, note in self._notes.items()
        )

    @property
    def note_counts(self) -> dict[str, int]:
        """How often each kind of note was made. Unlike ``notes``, this is safe to log."""
        return {message: note.count for message, note in self._notes.items()}

    @contextmanager
    def collect_errors(self) -> Iterator[None]:
        """Record the error that ends one file or sheet as a problem, and go on to the next."""
        try:
            yield
        except _TooManyProblems:
            raise
        except InputError as error:
            self._add_problem(error)

    def raise_problems(self) -> None:
        if self._problems:
            raise InputError("\n".join([*self._problems, *sorted(self._advice)]))

    def _add_problem(self, error: InputError) -> None:
        if len(self._problems) == MAX_PROBLEMS:
            stopped = f"Stopped after {MAX_PROBLEMS} problems; there are more."
            raise _TooManyProblems("\n".join([*self._problems, stopped, *sorted(self._advice)]))
        self._problems.append(str(error))


def list_examples(examples: list[str], total: int = 0, separator: str = ", ") -> str:
    """Join the first few examples, and say how many more there are, or how many of ``total``."""
    total = total or len(examples)
    more = [f"and {total - MAX_EXAMPLES:,} more"] if total > MAX_EXAMPLES else []
    return separator.join(examples[:MAX_EXAMPLES] + more)


def excerpt(text: str, length: int = 40) -> str:
    """Quote the start of some text for a message."""
    return repr(text if len(text) <= length else text[:length] + "…")
