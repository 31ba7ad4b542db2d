"""`knowledge`: COMET's queries through the Ray Data stage, and through `generate` one at a time."""

import os
from functools import partial

from benchmarks.speed import blank_models
from benchmarks.speed.inputs import conversations
from benchmarks.speed.plain_dcks import ask
from benchmarks.speed.private import private_home
from benchmarks.speed.race import WARM_UP, Conditions, Race, Side
from models.comet.network import Seq2Seq
from models.dcks.exchanges import exchanges, utterances_of
from models.knowledge import PROMPTS, RELATIONS

_UTTERANCES = 512
# The slow way takes every so many of a round's utterances, by length.
_STRIDE = 128


def _utterances(conditions: Conditions, number: int) -> list[str]:
    said = utterances_of(exchanges(conversations("dcks", conditions.data)))
    count = _UTTERANCES // (8 if conditions.tiny or number == WARM_UP else 1)
    return sorted((said[(number * count + at) % len(said)] for at in range(count)), key=len)


class Ours(Side):
    """A round is a whole stage with an empty cache: its actors start, load, answer and stop."""

    def __init__(self, conditions: Conditions) -> None:
        super().__init__()
        os.environ.update(private_home(conditions))
        from ray_jobs.cluster.connection import ray_session
        from ray_jobs.cluster.placement import cluster_capacity, place
        from ray_jobs.data.knowledge import knowledge_stage
        from warmline.knowledge.building import build_source
        from warmline.knowledge.engine import KnowledgeEngine

        self.conditions = conditions
        self.placement = place(
            cluster_capacity(), None, "cpu" if conditions.device == "cpu" else "any"
        )
        self.enter_context(ray_session(self.placement.cpus))
        query = blank_models.query_for(conditions)
        source = build_source(conditions.scratch / "comet", PROMPTS["questions"], query)
        self.stage = knowledge_stage(KnowledgeEngine(source), conditions.device)
        conversations("dcks", conditions.data)

    def run(self, number: int) -> float:
        from ray_jobs.data.knowledge import prepare_knowledge

        for shard in self.stage.folder.glob("*.parquet"):
            shard.unlink()
        said = _utterances(self.conditions, number)
        return len(prepare_knowledge(self.stage, said, self.placement)) * len(RELATIONS)


class Plain(Side):
    def __init__(self, conditions: Conditions) -> None:
        super().__init__()
        self.conditions, self.comet = conditions, Seq2Seq.named(str(conditions.scratch / "comet"))
        self.comet.module.to(conditions.device)

    def run(self, number: int) -> float:
        said = _utterances(self.conditions, number)
        said = said[_STRIDE // 2 :: _STRIDE] or said[:1]
        for text in said:
            for prompt in PROMPTS["questions"].values():
                ask(self.comet, [f"{text} {prompt}"], blank_models.QUERY)
        return len(said) * len(RELATIONS)


def races(conditions: Conditions) -> list[Race]:
    prepare = partial(blank_models.own_comet, conditions, conditions.scratch / "comet")
    sides = partial(Ours, conditions), partial(Plain, conditions)
    return [Race("dcks", "queries/s", *sides, prepare)]
