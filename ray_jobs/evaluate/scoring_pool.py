"""The workers of `warmline evaluate`. Ray is neither imported nor started until one is needed."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from typing import TYPE_CHECKING

from corpora.conversation import Conversation
from ray_jobs.options import ResourceOptions
from warmline.bundle.bundle import Bundle
from warmline.evaluation.bertscore import BertScore
from warmline.evaluation.score_cache import Pair
from warmline.evaluation.scoring import ScoredConversation
from warmline.evaluation.settings import EvaluationSettings
from warmline.progress import ProgressLog

if TYPE_CHECKING:
    from ray_jobs.cluster.placement import WorkerPlacement

log = logging.getLogger("warmline")
_PAIRS_PER_SHARD = 256


class _BertScorer:
    def __init__(self, language: str, device: str) -> None:
        self.similarity = BertScore(language, device)

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        return self.similarity([pair[0] for pair in pairs], [pair[1] for pair in pairs])


class ScoringPool(ExitStack):
    """As a context manager, it stops any Ray that it started.

    With ``local``, BERTScore is computed in this process.
    """

    def __init__(self, options: ResourceOptions, local: bool, worker_gib: float) -> None:
        super().__init__()
        self.options, self.local, self.worker_gib = options, local, worker_gib
        # Set once Ray is in use.
        self.ray_tags: dict[str, str] = {}

    @cached_property
    def _placement(self) -> "WorkerPlacement":
        from ray_jobs.cluster.connection import ray_session
        from ray_jobs.cluster.placement import cluster_capacity, place
        from ray_jobs.cluster.preflight import preflight
        from ray_jobs.train.job import ray_job_tags

        capacity = cluster_capacity()
        placement = place(capacity, self.options.workers, self.options.accelerator, self.worker_gib)
        self.enter_context(preflight(capacity, placement, self.options.wait))
        self.enter_context(ray_session(placement.cpus))
        self.ray_tags = ray_job_tags()
        log.info("Scoring on %s", placement)
        return placement

    def score_conversations(
        self, bundle: Bundle, generate: bool, seed: int, conversations: Sequence[Conversation]
    ) -> Iterator[dict[int, ScoredConversation]]:
        from ray_jobs.evaluate.scoring import score_shards

        settings = EvaluationSettings(generate=generate, bertscore=False)
        return score_shards(bundle, conversations, settings, seed, self._placement)

    def score_pairs(self, language: str, pairs: Sequence[Pair]) -> Iterator[dict[int, float]]:
        start, size = partial(_BertScorer, language), _PAIRS_PER_SHARD
        if self.local:
            score, starts = start("cpu"), range(0, len(pairs), size)
            shards: Iterator[dict[int, float]] = (
                dict(enumerate(score(pairs[at : at + size]), at)) for at in starts
            )
        else:
            from ray_jobs.evaluate.shards import map_shards

            shards = map_shards(start, pairs, size, self._placement)
        progress = ProgressLog("BERTScore", len(pairs), "replies")
        for shard in shards:
            yield shard
            progress.advance(len(shard))
