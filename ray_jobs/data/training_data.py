"""The files from which a job's workers train, which last only as long as the job."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import pyarrow as pa

from corpora.conversation import LABELS, Conversation
from corpora.files import scratch_folder
from corpora.sequences import Mapped, batched
from ray_jobs.data.arrow_file import ArrowFile, Row
from warmline.home import cache_dir

_TURN = pa.struct(dict.fromkeys(("role", "text", *LABELS), pa.string()))
# Ids are left out. Training does not use them, and they hold the names of files.
_SCHEMA = pa.schema({"emotion": pa.string(), "turns": pa.list_(_TURN)})


def training_folder() -> AbstractContextManager[Path]:
    """If the job is killed, the next one deletes this folder, as `forget` and `clean` do."""
    return scratch_folder(cache_dir(), "training-data")


def for_workers(conversations: Iterable[Conversation], file: Path) -> Sequence[Conversation]:
    """Write the conversations to ``file``, and return a sequence that reads them on any node."""
    records = batched(map(Conversation.to_dict, conversations), 1024)
    tables = (pa.Table.from_pylist(batch, _SCHEMA) for batch in records)
    return Mapped(_conversation, ArrowFile(file, _SCHEMA, tables))


def _conversation(row: Row) -> Conversation:
    return Conversation.from_dict(row | {"id": ""})
