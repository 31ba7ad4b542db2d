"""Prepared data: one Parquet row for each utterance, made once.

A folder is keyed by every setting that shapes its rows, and a row by its text. So a larger
fraction, an edited corpus or an interrupted run computes only the utterances that are new.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from corpora.files import atomic_file
from corpora.sequences import Mapped, Spool, batched
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.data.actor_pool import map_in_pool
from ray_jobs.data.arrow_file import Row
from ray_jobs.data.text_keys import find_keys, text_keys
from warmline.errors import redacted_errors
from warmline.home import cache_dir
from warmline.progress import ProgressLog

log = logging.getLogger("warmline")
FORMAT_VERSION = 1
# This many utterances are in memory at once.
_CHUNK_TEXTS = 100_000

Annotator = Callable[[Sequence[str]], Sequence[Row]]


@dataclass(frozen=True)
class DataStage:
    """A Ray Data stage that annotates utterances."""

    name: str
    # Everything that shapes a row, as JSON values.
    key: Mapping[str, Any]
    # Called once in each actor.
    make_annotator: Callable[[], Annotator]
    # The columns besides `text`.
    schema: pa.Schema
    shard_rows: int

    @property
    def folder(self) -> Path:
        digest = sha256(json.dumps(self.key, sort_keys=True).encode()).hexdigest()[:16]
        return cache_dir() / "prepared" / f"{self.name}-v{FORMAT_VERSION}-{digest}"

    @property
    def row_schema(self) -> pa.Schema:
        return self.schema.append(pa.field("text", pa.string()))


class _AnnotatorActor:
    def __init__(self, stage: DataStage) -> None:
        self.annotate, self.schema = stage.make_annotator(), stage.schema

    def __call__(self, block: pa.Table) -> pa.Table:
        with redacted_errors():
            rows = pa.Table.from_pylist(list(self.annotate(block["text"].to_pylist())), self.schema)
        return rows.append_column("text", block["text"])


class _Wanted:
    """The utterances whose rows have yet to be found."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._keys = np.unique(text_keys(texts))
        self._is_wanted = np.ones(len(self._keys), bool)

    def __len__(self) -> int:
        return int(self._is_wanted.sum())

    def claim(self, texts: Iterable[str]) -> np.ndarray:
        """Return the indices of the texts that were wanted until now, each text's only once."""
        indices, places = find_keys(self._keys, text_keys(texts))
        places, first = np.unique(places, return_index=True)
        claimed = indices[first[self._is_wanted[places]]]
        self._is_wanted[places] = False
        return claimed


def prepared_shards(
    stage: DataStage, texts: Iterable[str], actors: WorkerPlacement
) -> Iterator[pa.Table]:
    """Yield each distinct text's row once, in shards from the cache or else from Ray Data."""
    chunks = Spool(batched(texts, _CHUNK_TEXTS))
    wanted = _Wanted(chain.from_iterable(chunks))
    total = len(wanted)
    for shard in _cached(stage.folder):
        yield shard.take(wanted.claim(shard["text"].to_pylist()))
    if cached := total - len(wanted):
        log.info("%s: %s utterances are cached", stage.name, f"{cached:,}")
    if not wanted:
        return
    progress = ProgressLog(stage.name, len(wanted), "utterances")
    missing = (_longest_first(chunk[at] for at in wanted.claim(chunk)) for chunk in chunks)
    blocks = Mapped(_block, Spool(batched(chain.from_iterable(missing), stage.shard_rows)))
    # The driver writes, so the cache needs no storage that the nodes share.
    for shard in map_in_pool(_AnnotatorActor, [stage], blocks, actors):
        with atomic_file(stage.folder / f"{uuid4().hex}.parquet") as partial:
            pq.write_table(shard, partial)
        yield shard
        progress.advance(len(shard))


def _longest_first(texts: Iterable[str]) -> list[str]:
    """In this order, a model's batches hold little padding."""
    return sorted(texts, key=lambda text: (-len(text), text))


def _block(texts: list[str]) -> pa.Table:
    return pa.table({"text": texts})


def _cached(folder: Path) -> Iterator[pa.Table]:
    for file in sorted(folder.glob("*.parquet")):
        try:
            yield pq.read_table(file)
        except (pa.ArrowException, OSError):
            log.warning("%s is damaged, so its rows will be made again", file)
            file.unlink(missing_ok=True)
