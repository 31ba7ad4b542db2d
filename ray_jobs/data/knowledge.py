"""DCKS's Ray Data stage: five relations' inferences for every utterance that is answered."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa

from corpora.conversation import Conversation
from models.dcks.exchanges import all_asked, exchanges
from models.knowledge import RELATIONS, Inferences
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.cluster.remote_folder import RemoteFolder
from ray_jobs.data.arrow_file import Row
from ray_jobs.data.cache import DataStage, prepared_shards
from ray_jobs.data.text_keys import RowsByText
from warmline.knowledge.engine import KnowledgeEngine

_SCHEMA = pa.schema(dict.fromkeys(RELATIONS, pa.list_(pa.string())))
# A shard is under a minute's work, which is the most that an interrupted actor loses.
_SHARD_ROWS = {"cpu": 64, "cuda": 1024}


class KnowledgeAnnotator:
    def __init__(self, folder: RemoteFolder, device: str) -> None:
        self.folder = folder  # a copy on this node lasts only as long as this object
        self.engine = KnowledgeEngine(folder.fetch(), device)

    def __call__(self, utterances: Sequence[str]) -> list[Inferences]:
        return self.engine.infer(utterances)


def knowledge_actors(placement: WorkerPlacement) -> WorkerPlacement:
    """One actor per GPU, or else per core, since small matrices gain little from threads."""
    return placement if placement.gpu else WorkerPlacement(placement.cpus, cpus_each=1, gpu=False)


def cache_key(engine: KnowledgeEngine, device: str) -> dict[str, str]:
    """A GPU's arithmetic is not a CPU's, so their inferences are cached apart."""
    return {"source": engine.fingerprint, "device": device}


def knowledge_stage(engine: KnowledgeEngine, device: str) -> DataStage:
    annotator = partial(KnowledgeAnnotator, RemoteFolder.of(engine.folder), device)
    key = cache_key(engine, device)
    return DataStage("knowledge", key, annotator, _SCHEMA, _SHARD_ROWS[device])


def infer_knowledge(
    engine: KnowledgeEngine, utterances: Iterable[str], placement: WorkerPlacement
) -> dict[str, Inferences]:
    stage = knowledge_stage(engine, placement.device)
    shards = prepared_shards(stage, utterances, knowledge_actors(placement))
    return {row["text"]: _inferences(row) for shard in shards for row in shard.to_pylist()}


def write_knowledge(
    engine: KnowledgeEngine, utterances: Iterable[str], placement: WorkerPlacement, file: Path
) -> Mapping[str, Inferences]:
    """Like ``infer_knowledge``, but the inferences are read from ``file``, on any node."""
    stage = knowledge_stage(engine, placement.device)
    shards = prepared_shards(stage, utterances, knowledge_actors(placement))
    return RowsByText(file, stage.row_schema, shards, _inferences)


def infer_for_replies(
    engine: KnowledgeEngine, conversations: Sequence[Conversation], placement: WorkerPlacement
) -> dict[str, Inferences]:
    """Infer what a model will ask of its engine when it replies in these conversations."""
    return infer_knowledge(engine, all_asked(exchanges(conversations)), placement)


def _inferences(row: Row) -> Inferences:
    return {name: row[name] for name in RELATIONS}
