"""DCKS's Ray Data stage: five relations' inferences for every utterance that is answered."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import pyarrow as pa

from corpora.conversation import Conversation
from models.dcks.exchanges import exchanges, utterances_of
from models.knowledge import KNOWLEDGE_FOLDER, RELATIONS, Inferences
from ray_jobs.cluster.placement import Placement
from ray_jobs.cluster.remote_folder import RemoteFolder
from ray_jobs.data.cache import Stage, prepared_rows
from warmline.bundle.bundle import Bundle
from warmline.knowledge.engine import KnowledgeEngine

_SCHEMA = pa.schema(dict.fromkeys(RELATIONS, pa.list_(pa.string())))
# Under a minute's work, which is the most that an interruption loses of an actor's.
_SHARD_ROWS = {"cpu": 64, "cuda": 1024}


class Inferrer:
    """An actor's engine. It holds the shipment, whose files last only as long as that does."""

    def __init__(self, shipment: RemoteFolder, device: str) -> None:
        self.shipment, self.engine = shipment, KnowledgeEngine(shipment.unpack(), device)

    def __call__(self, utterances: Sequence[str]) -> list[Inferences]:
        return self.engine.infer(utterances)


def pool_for(placement: Placement) -> tuple[int, dict[str, Any]]:
    """An actor for each GPU, or else for each core: small matrices gain little from threads."""
    if placement.gpu:
        return placement.workers, placement.actor_options()
    return placement.cpus, {"num_cpus": 1}


def cache_key(engine: KnowledgeEngine, device: str) -> dict[str, str]:
    """A GPU's arithmetic is not a CPU's, so their inferences are cached apart."""
    return {"source": engine.fingerprint, "device": device}


def knowledge_stage(engine: KnowledgeEngine, device: str) -> Stage:
    make = partial(Inferrer, RemoteFolder.of(engine.folder), device)
    return Stage("knowledge", cache_key(engine, device), make, _SCHEMA, _SHARD_ROWS[device])


def knowledge_for(
    bundle: Bundle, conversations: Sequence[Conversation], placement: Placement
) -> dict[str, Inferences]:
    """What a bundle will ask of its source, if it has one. Models that share one share this."""
    if not (folder := bundle.model_folder / KNOWLEDGE_FOLDER).is_dir():
        return {}
    stage = knowledge_stage(KnowledgeEngine(folder), placement.device)
    return prepare_knowledge(stage, utterances_of(exchanges(conversations)), placement)


def prepare_knowledge(
    stage: Stage, utterances: Iterable[str], placement: Placement
) -> dict[str, Inferences]:
    rows = prepared_rows(stage, utterances, *pool_for(placement))
    return {text: {name: row[name] for name in RELATIONS} for text, row in rows.items()}
