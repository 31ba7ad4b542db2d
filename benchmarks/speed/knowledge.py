"""`knowledge`: COMET's queries through the Ray Data stage, and through `generate` one at a time."""

import os
from functools import partial

from benchmarks.speed import random_models
from benchmarks.speed.baseline_dcks import generate_beams
from benchmarks.speed.harness import (
    WARM_UP,
    Benchmark,
    BenchmarkOptions,
    TimedWorkload,
    isolated_environment,
)
from benchmarks.speed.inputs import conversations
from models.comet.network import Seq2Seq
from models.dcks.exchanges import exchanges, utterances_of
from models.knowledge import PROMPTS, RELATIONS

_UTTERANCES = 512
# To save time, the baseline takes one in this many of a round's utterances, sorted by length.
_STRIDE = 128


def _utterances(options: BenchmarkOptions, round_number: int) -> list[str]:
    utterances = utterances_of(exchanges(conversations("dcks", options.data)))
    count = _UTTERANCES // (8 if options.tiny or round_number == WARM_UP else 1)
    return sorted(
        (utterances[(round_number * count + i) % len(utterances)] for i in range(count)), key=len
    )


class KnowledgeStageWorkload(TimedWorkload):
    """A round is a whole stage with an empty cache: its actors start, load, answer and stop."""

    def __init__(self, options: BenchmarkOptions) -> None:
        super().__init__()
        os.environ.update(isolated_environment(options))
        from ray_jobs.cluster.connection import ray_session
        from ray_jobs.cluster.placement import cluster_capacity, place
        from ray_jobs.data.knowledge import knowledge_stage
        from warmline.knowledge.building import build_source
        from warmline.knowledge.engine import KnowledgeEngine

        self.options = options
        self.placement = place(cluster_capacity(), None, options.accelerator)
        self.enter_context(ray_session(self.placement.cpus))
        query = random_models.query_settings(options)
        source = build_source(options.scratch / "comet", PROMPTS["questions"], query)
        self.engine = KnowledgeEngine(source)
        self.cache = knowledge_stage(self.engine, options.device).folder
        conversations("dcks", options.data)  # cached now, so that no round pays for it

    def run(self, round_number: int) -> float:
        from ray_jobs.data.knowledge import infer_knowledge

        for shard in self.cache.glob("*.parquet"):
            shard.unlink()
        utterances = _utterances(self.options, round_number)
        return len(infer_knowledge(self.engine, utterances, self.placement)) * len(RELATIONS)


class GenerateWorkload(TimedWorkload):
    def __init__(self, options: BenchmarkOptions) -> None:
        super().__init__()
        self.options, self.comet = options, Seq2Seq.from_name(str(options.scratch / "comet"))
        self.comet.module.to(options.device)

    def run(self, round_number: int) -> float:
        utterances = _utterances(self.options, round_number)
        utterances = utterances[_STRIDE // 2 :: _STRIDE] or utterances[:1]
        for text in utterances:
            for prompt in PROMPTS["questions"].values():
                generate_beams(self.comet, [f"{text} {prompt}"], random_models.QUERY)
        return len(utterances) * len(RELATIONS)


def benchmarks(options: BenchmarkOptions) -> list[Benchmark]:
    prepare = partial(random_models.save_own_comet, options, options.scratch / "comet")
    sides = partial(KnowledgeStageWorkload, options), partial(GenerateWorkload, options)
    return [Benchmark("dcks", "queries/s", *sides, prepare)]
