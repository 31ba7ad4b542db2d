"""Prepared data: one Parquet row for each utterance, made once.

A folder is keyed by every setting that shapes its rows, and a row by its text. So a larger
fraction, an edited corpus or an interrupted run computes only the utterances that are new.
"""

import json
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpora.files import atomic_file
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.data.actor_pool import map_in_pool
from warmline.errors import redacted_errors
from warmline.home import cache_dir
from warmline.progress import ProgressLog

log = logging.getLogger("warmline")
FORMAT_VERSION = 1

Row = dict[str, Any]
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


class _AnnotatorActor:
    def __init__(self, stage: DataStage) -> None:
        self.annotate, self.schema = stage.make_annotator(), stage.schema

    def __call__(self, block: pa.Table) -> pa.Table:
        with redacted_errors():
            rows = pa.Table.from_pylist(list(self.annotate(block["text"].to_pylist())), self.schema)
        return rows.append_column("text", block["text"])


def prepared_rows(
    stage: DataStage, texts: Iterable[str], actors: WorkerPlacement
) -> dict[str, Row]:
    """Return each text's row, from the cache or else from Ray Data."""
    wanted = set(texts)
    rows = _cached(stage.folder, wanted)
    # They are sorted by length, so that a model's batches hold little padding.
    missing = sorted(wanted - rows.keys(), key=lambda text: (-len(text), text))
    if rows:
        log.info("%s: %s utterances are cached", stage.name, f"{len(rows):,}")
    if not missing:
        return rows
    progress, size = ProgressLog(stage.name, len(missing), "utterances"), stage.shard_rows
    blocks = [pa.table({"text": missing[at : at + size]}) for at in range(0, len(missing), size)]
    # The driver writes, so the cache needs no storage that the nodes share.
    for shard in map_in_pool(_AnnotatorActor, [stage], blocks, actors):
        with atomic_file(stage.folder / f"{uuid4().hex}.parquet") as partial:
            pq.write_table(shard, partial)
        rows.update((row["text"], row) for row in shard.to_pylist())
        progress.advance(len(shard))
    return rows


def _cached(folder: Path, wanted: set[str]) -> dict[str, Row]:
    shards = []
    for file in sorted(folder.glob("*.parquet")):
        try:
            shards.append(pq.read_table(file))
        except (pa.ArrowException, OSError):
            log.warning("%s is damaged, so its rows will be made again", file)
            file.unlink(missing_ok=True)
    if not shards:
        return {}
    table = pa.concat_tables(shards)
    table = table.filter(pc.is_in(table["text"], pa.array(wanted, pa.string())))
    return {row["text"]: row for row in table.to_pylist()}
