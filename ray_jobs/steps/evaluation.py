"""Running a bundle over Ray Data. Shards may be unequal: every turn is scored exactly once."""

import logging
import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import pyarrow as pa

from corpora.conversation import Conversation
from models.hub import ModelUnavailable, locate
from ray_jobs.cluster.placement import Placement
from ray_jobs.steps.datasets import map_in_pool
from ray_jobs.steps.progress import Meter
from ray_jobs.steps.shipping import Shipment
from warmline.bundle.bundle import Bundle
from warmline.evaluation import bertscore
from warmline.evaluation.scoring import ScoredConversation, score_conversations
from warmline.evaluation.settings import EvaluationSettings

log = logging.getLogger("warmline")
_CONVERSATIONS_PER_SHARD = 32

Result = TypeVar("Result")
# Given a bundle and a device, once in each actor; then given each shard's conversations.
Work = Callable[[Bundle, str], Callable[[Sequence[Conversation]], Sequence[Result]]]


class _Actor:
    def __init__(self, work: Work[Any], shipment: Shipment, placement: Placement) -> None:
        import torch

        torch.set_num_threads(placement.cpus_each)
        self.shipment = shipment
        self.work = work(Bundle.open(shipment.unpack()), placement.device)

    def __call__(self, block: pa.Table) -> pa.Table:
        results = self.work([pickle.loads(each) for each in block["conversation"].to_pylist()])
        return pa.table({"row": block["row"], "result": list(map(pickle.dumps, results))})


def map_conversations(
    task: str,
    work: Work[Result],
    bundle: Bundle,
    conversations: Sequence[Conversation],
    placement: Placement,
) -> list[Result]:
    """One result for each conversation, in their order."""
    if not conversations:
        return []
    table = pa.table(
        {"row": range(len(conversations)), "conversation": list(map(pickle.dumps, conversations))}
    )
    size = _CONVERSATIONS_PER_SHARD
    blocks = [table.slice(start, size) for start in range(0, len(table), size)]
    meter = Meter(task, len(conversations), "conversations")
    arguments = work, Shipment.of(bundle.folder), placement
    results = {}
    for shard in map_in_pool(
        _Actor, arguments, blocks, placement.workers, placement.actor_options()
    ):
        results.update({each["row"]: pickle.loads(each["result"]) for each in shard.to_pylist()})
        meter.advance(len(shard))
    return [results[row] for row in range(len(conversations))]


class _Scorer:
    def __init__(
        self, settings: EvaluationSettings, seed: int, bundle: Bundle, device: str
    ) -> None:
        self.settings, self.seed, self.responder = settings, seed, bundle.load_model(device)
        self.similarity = None
        if settings.bertscore:
            self.similarity = bertscore.BertScore(bundle.family.language, device)

    def __call__(self, conversations: Sequence[Conversation]) -> list[ScoredConversation]:
        scored = score_conversations(self.responder, conversations, self.settings, self.seed)
        if self.similarity:
            replies = [reply for record in scored for reply in record.replies]
            texts = [each.reply or "" for each in replies], [each.reference for each in replies]
            for reply, score in zip(replies, self.similarity(*texts), strict=True):
                reply.bertscore = score
        return scored


def score(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    settings: EvaluationSettings,
    seed: int,
    placement: Placement,
) -> list[ScoredConversation]:
    settings = replace(settings, bertscore=_has_bertscore(bundle.family.language, settings))
    scorer = partial(_Scorer, settings, seed)
    return map_conversations("scoring", scorer, bundle, conversations, placement)


def _has_bertscore(language: str, settings: EvaluationSettings) -> bool:
    if not (settings.bertscore and settings.generate and language in bertscore.MODELS):
        return False
    try:
        locate(bertscore.MODELS[language][0])
    except ModelUnavailable as error:
        log.warning("BERTScore is left out. %s", error)
        return False
    return True
