"""`knowledge`: COMET's queries through the Ray Data stage, batched `generate` and CTranslate2."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from benchmarks.speed import random_models
from benchmarks.speed.baseline_dcks import QUERY_BATCH_SIZE, generate_beams, token_count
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


def _utterances(options: BenchmarkOptions, round_number: int) -> list[str]:
    utterances = utterances_of(exchanges(conversations("dcks", options.data)))
    count = _UTTERANCES // (8 if options.tiny or round_number == WARM_UP else 1)
    return [utterances[(round_number * count + i) % len(utterances)] for i in range(count)]


def _source(options: BenchmarkOptions) -> Path:
    from warmline.knowledge.building import build_source

    query = random_models.query_settings(options)
    return build_source(options.scratch / "comet", PROMPTS["questions"], query, options.scratch)


def write_model(options: BenchmarkOptions) -> None:
    random_models.save_own_comet(options, options.scratch / "comet")
    _source(options)


class KnowledgeStageWorkload(TimedWorkload):
    """A round is a whole stage with an empty cache: its actors start, load, answer and stop."""

    def __init__(self, options: BenchmarkOptions) -> None:
        super().__init__()
        os.environ.update(isolated_environment(options))
        from ray_jobs.cluster.connection import ray_session
        from ray_jobs.cluster.placement import cluster_capacity, place
        from ray_jobs.data.knowledge import knowledge_stage
        from warmline.knowledge.engine import KnowledgeEngine

        self.options = options
        self.placement = place(cluster_capacity(), None, options.accelerator)
        self.enter_context(ray_session(self.placement.cpus))
        self.engine = KnowledgeEngine(_source(options))
        self.cache = knowledge_stage(self.engine, options.device).folder
        conversations("dcks", options.data)  # cached now, so that no round pays for it

    def run(self, round_number: int) -> float:
        from ray_jobs.data.knowledge import infer_knowledge

        for shard in self.cache.glob("*.parquet"):
            shard.unlink()
        utterances = _utterances(self.options, round_number)
        return len(infer_knowledge(self.engine, utterances, self.placement)) * len(RELATIONS)


class _Peer(TimedWorkload):
    """Its model is loaded beforehand, and to save time it takes one batch in ``stride``."""

    stride: int
    answer: Callable[[list[str]], object]

    def __init__(self, options: BenchmarkOptions) -> None:
        super().__init__()
        self.options, self.comet = options, Seq2Seq.from_name(str(options.scratch / "comet"))

    def run(self, round_number: int) -> float:
        prompts, size = PROMPTS["questions"].values(), QUERY_BATCH_SIZE
        texts = sorted(
            _utterances(self.options, round_number), key=partial(token_count, self.comet)
        )
        queries = [f"{text} {prompt}" for text in texts for prompt in prompts]
        batches = [queries[start : start + size] for start in range(0, len(queries), size)]
        taken = batches[self.stride // 2 :: self.stride] or batches[:1]
        self.answer(queries := [query for batch in taken for query in batch])
        return len(queries)


class BatchedGenerate(_Peer):
    stride = 20

    def __init__(self, options: BenchmarkOptions) -> None:
        super().__init__(options)
        self.comet.module.to(options.device)
        self.answer = partial(generate_beams, self.comet, settings=random_models.QUERY)


class BareCTranslate2(_Peer):
    stride = 5

    def __init__(self, options: BenchmarkOptions) -> None:
        super().__init__(options)
        import ctranslate2

        from warmline.knowledge.engine import WEIGHTS, KnowledgeEngine

        on_cpu, source = options.device == "cpu", KnowledgeEngine(_source(options))
        self.translator = ctranslate2.Translator(
            str(source.folder / WEIGHTS),
            options.device,
            compute_type="int8" if on_cpu else source.record["gpu_precision"],
            # CTranslate2's guide advises a batch on each core for throughput.
            inter_threads=torch.get_num_threads() if on_cpu else 1,
            intra_threads=1,
        )
        self.answer = self._translate

    def _translate(self, queries: list[str]) -> list[list[str]]:
        tokenizer, settings = self.comet.tokenizer, random_models.QUERY
        results = self.translator.translate_batch(
            [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(queries)["input_ids"]],
            max_batch_size=QUERY_BATCH_SIZE,
            beam_size=settings.beams,
            num_hypotheses=settings.beams,
            max_decoding_length=settings.max_tokens,
        )
        return [list(map(tokenizer.convert_tokens_to_string, r.hypotheses)) for r in results]


def benchmarks(options: BenchmarkOptions) -> list[Benchmark]:
    peers: dict[str, Callable[[], TimedWorkload]] = {
        "batched generate": partial(BatchedGenerate, options)
    }
    if random_models.query_settings(options).engine == "ctranslate2":
        peers["CTranslate2"] = partial(BareCTranslate2, options)
    ours, prepare = partial(KnowledgeStageWorkload, options), partial(write_model, options)
    return [Benchmark.against(peers, "dcks", "queries/s", ours, prepare)]
