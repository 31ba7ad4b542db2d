"""Read-only sequences that make an item when it is asked for, so that none holds a whole corpus."""

import operator
import os
import pickle
import tempfile
import weakref
from abc import abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from random import Random
from typing import IO, Any, TypeVar, overload

from corpora.errors import InputError

Item = TypeVar("Item")
_BUFFER_BYTES = 8 * 2**20


class LazySequence(Sequence[Item]):
    """It compares and prints as a list of its items would. A slice of it is a view."""

    @abstractmethod
    def _item(self, index: int) -> Item:
        """``index`` is in range, and not negative."""

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Sequence[Item]:
        chosen = range(len(self))[index]
        return Mapped(self._item, chosen) if isinstance(chosen, range) else self._item(chosen)

    def __iter__(self) -> Iterator[Item]:
        return map(self._item, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        return repr(list(self))


class Mapped(LazySequence[Item]):
    """``function`` of each of ``sources``."""

    def __init__(self, function: Callable[[Any], Item], sources: Sequence[Any]) -> None:
        self._function, self._sources = function, sources

    def __len__(self) -> int:
        return len(self._sources)

    def __iter__(self) -> Iterator[Item]:
        return map(self._function, self._sources)

    def _item(self, index: int) -> Item:
        return self._function(self._sources[index])


class Flattened(LazySequence[Item]):
    """The items that ``expand`` makes of each of ``sources``, one source after another."""

    def __init__(self, expand: Callable[[Any], Sequence[Item]], sources: Sequence[Any]) -> None:
        self._groups = Mapped(expand, sources)
        self._starts = array("Q", accumulate(map(len, self._groups), initial=0))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Item]:
        return chain.from_iterable(self._groups)

    def _item(self, index: int) -> Item:
        group = bisect_right(self._starts, index) - 1
        return self._groups[group][index - self._starts[group]]


class Spool(LazySequence[Item]):
    """Pickled items, which go to a temporary file once they pass a few megabytes.

    The file has no name, so however the process ends, it leaves no private text behind. An item
    that is read is a copy.
    """

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._offsets = array("Q", [0])
        # The first `_written` bytes are in the file, and the rest are in the buffer.
        self._file: IO[bytes] | None = None
        self._written, self._buffer = 0, bytearray()
        self.extend(items)

    def append(self, item: Item) -> None:
        self._buffer += pickle.dumps(item, pickle.HIGHEST_PROTOCOL)
        self._offsets.append(self._written + len(self._buffer))
        if len(self._buffer) > _BUFFER_BYTES:
            self._write_buffer()

    def extend(self, items: Iterable[Item]) -> None:
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __reduce__(self) -> tuple[Any, ...]:
        return Spool, (), None, iter(self)

    def _item(self, index: int) -> Item:
        start, end = self._offsets[index], self._offsets[index + 1]
        if self._file and start < self._written:
            return pickle.loads(os.pread(self._file.fileno(), end - start, start))
        return pickle.loads(self._buffer[start - self._written : end - self._written])

    def _write_buffer(self) -> None:
        if self._file is None:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        try:
            self._file.write(self._buffer)
            self._file.flush()
        except OSError as error:
            raise InputError(
                f"The data cannot be kept in {tempfile.gettempdir()}: {error.strerror}. "
                "Make room there, or set TMPDIR to a folder on a larger disk."
            ) from None
        self._written += len(self._buffer)
        self._buffer.clear()


def fixed_sample(items: Sequence[Item], limit: int) -> Sequence[Item]:
    """A view of ``limit`` items, the same ones each time. With fewer or a limit of 0, it is all."""
    if not 0 < limit < len(items):
        return items
    return Mapped(items.__getitem__, Random(0).sample(range(len(items)), limit))


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Python 3.12's ``itertools.batched``, as lists."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
