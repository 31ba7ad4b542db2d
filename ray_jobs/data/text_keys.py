"""Finding utterances by a hash of eight bytes, so that no process holds all their text."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa

from ray_jobs.data.arrow_file import ArrowFile, Row

Value = TypeVar("Value")


def text_keys(texts: Iterable[str]) -> np.ndarray:
    digests = (blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.fromiter(map(int.from_bytes, digests), np.uint64)


def find_keys(sorted_keys: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices of those ``keys`` that are among ``sorted_keys``, and their places."""
    places = sorted_keys.searchsorted(keys)
    found = np.flatnonzero(sorted_keys.searchsorted(keys, "right") > places)
    return found, places[found]


class RowsByText(Mapping[str, Value]):
    """``convert`` of each utterance's row. The rows are written to ``path``, and stay there."""

    def __init__(
        self,
        path: Path,
        schema: pa.Schema,
        tables: Iterable[pa.Table],
        convert: Callable[[Row], Value],
    ) -> None:
        parts = [text_keys(())]

        def keyed(table: pa.Table) -> pa.Table:
            parts.append(text_keys(table["text"].to_pylist()))
            return table

        self._rows, self._convert = ArrowFile(path, schema, map(keyed, tables)), convert
        keys = np.concatenate(parts)
        # Ray keeps one copy of these for all the workers of a node.
        self._order = keys.argsort().astype(np.uint32)
        self._keys = keys[self._order]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[str]:
        return (row["text"] for row in self._rows)

    def __getitem__(self, text: str) -> Value:
        for place in find_keys(self._keys, text_keys([text]))[1]:
            if (row := self._rows[int(self._order[place])])["text"] == text:
                return self._convert(row)
        raise KeyError(text)
