"""Scoring a bundle over Ray Data. Shards may be unequal: every turn is scored exactly once."""

import logging
import pickle
from collections.abc import Sequence
from dataclasses import replace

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


class _Scorer:
    def __init__(
        self, shipment: Shipment, settings: EvaluationSettings, seed: int, placement: Placement
    ) -> None:
        import torch

        torch.set_num_threads(placement.cpus_each)
        self.shipment, self.settings, self.seed = shipment, settings, seed
        bundle = Bundle.open(shipment.unpack())
        self.responder = bundle.load_model(placement.device)
        self.similarity = None
        if settings.bertscore:
            self.similarity = bertscore.BertScore(bundle.family.language, placement.device)

    def __call__(self, block: pa.Table) -> pa.Table:
        conversations = [pickle.loads(each) for each in block["conversation"].to_pylist()]
        scored = score_conversations(self.responder, conversations, self.settings, self.seed)
        if self.similarity:
            replies = [reply for record in scored for reply in record.replies]
            texts = [each.reply or "" for each in replies], [each.reference for each in replies]
            for reply, score in zip(replies, self.similarity(*texts), strict=True):
                reply.bertscore = score
        return pa.table({"row": block["row"], "scored": [pickle.dumps(each) for each in scored]})


def score(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    settings: EvaluationSettings,
    seed: int,
    placement: Placement,
) -> list[ScoredConversation]:
    """One record for each conversation, in their order."""
    if not conversations:
        return []
    settings = replace(settings, bertscore=_has_bertscore(bundle.family.language, settings))
    table = pa.table(
        {"row": range(len(conversations)), "conversation": list(map(pickle.dumps, conversations))}
    )
    size = _CONVERSATIONS_PER_SHARD
    blocks = [table.slice(start, size) for start in range(0, len(table), size)]
    meter = Meter("scoring", len(conversations), "conversations")
    arguments = Shipment.of(bundle.folder), settings, seed, placement
    scored = {}
    for shard in map_in_pool(
        _Scorer, arguments, blocks, placement.workers, placement.actor_options()
    ):
        scored.update({each["row"]: pickle.loads(each["scored"]) for each in shard.to_pylist()})
        meter.advance(len(shard))
    return [scored[row] for row in range(len(conversations))]


def _has_bertscore(language: str, settings: EvaluationSettings) -> bool:
    if not (settings.bertscore and settings.generate and language in bertscore.MODELS):
        return False
    try:
        locate(bertscore.MODELS[language][0])
    except ModelUnavailable as error:
        log.warning("BERTScore is left out. %s", error)
        return False
    return True
