"""Rows in an Arrow file on the driver's disk, which a worker on any node reads a few at a time."""

import tempfile
import weakref
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import ray

from corpora.sequences import LazySequence
from serve_apps.bundle_source import chunks_from_node

Row = dict[str, Any]
# One row costs the reading of its whole batch.
_BATCH_ROWS = 32


class ArrowFile(LazySequence[Row]):
    """Ray sends only its address, so the file must last for as long as workers may start.

    It is read rather than mapped, since mapped pages would count as the process's memory.
    """

    def __init__(self, path: Path, schema: pa.Schema, tables: Iterable[pa.Table]) -> None:
        self._path, self._starts = path, array("Q", [0])
        self._node: str | None = None  # set in the copies that other processes get
        with pa.ipc.new_file(path, schema) as writer:
            for table in tables:
                for batch in table.select(schema.names).cast(schema).to_batches(_BATCH_ROWS):
                    writer.write_batch(batch)
                    self._starts.append(self._starts[-1] + len(batch))
        self._size = path.stat().st_size

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Row]:
        for number in range(len(self._starts) - 1):
            yield from self._reader.get_batch(number).to_pylist()

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_reader"}
        return state | {"_node": self._node or _this_node()}

    def _item(self, index: int) -> Row:
        number = bisect_right(self._starts, index) - 1
        return self._reader.get_batch(number).slice(index - self._starts[number], 1).to_pylist()[0]

    @cached_property
    def _reader(self) -> pa.ipc.RecordBatchFileReader:
        options = pa.ipc.IpcReadOptions(use_threads=False)
        if self._node is None or self._node == _this_node():
            return pa.ipc.open_file(pa.OSFile(str(self._path)), options=options)
        # The copy has no name, so a worker that is killed leaves no private text on its node.
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, copy.close)
        copy.writelines(chunks_from_node(self._node, self._path, self._size))
        return pa.ipc.open_file(pa.PythonFile(copy, "r"), options=options)


def _this_node() -> str:
    return ray.get_runtime_context().get_node_id()
