"""Running a bundle over Ray Data. Shards may be unequal: every turn is scored exactly once."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import pyarrow as pa

from corpora.conversation import Conversation
from models.knowledge import Inferences
from ray_jobs.cluster.placement import Placement
from ray_jobs.cluster.remote_folder import RemoteFolder
from ray_jobs.data.actor_pool import map_in_pool
from ray_jobs.data.knowledge import knowledge_for
from warmline.bundle.bundle import Bundle
from warmline.evaluation import bertscore
from warmline.evaluation.scoring import ScoredConversation, score_conversations
from warmline.evaluation.settings import EvaluationSettings
from warmline.evaluation.untrained import without_untrained
from warmline.progress import ProgressLog

_CONVERSATIONS_PER_SHARD = 32

Item = TypeVar("Item")
Result = TypeVar("Result")
# Given a bundle and a device, once in each actor; then given each shard's conversations.
Work = Callable[[Bundle, str], Callable[[Sequence[Conversation]], Sequence[Result]]]


class _Actor:
    def __init__(self, start: Callable[[str], Any], placement: Placement) -> None:
        import torch

        torch.set_num_threads(placement.cpus_each)
        # `start` is kept for its shipment, whose files last only as long as it does.
        self.start, self.work = start, start(placement.device)

    def __call__(self, block: pa.Table) -> pa.Table:
        results = self.work([pickle.loads(each) for each in block["item"].to_pylist()])
        return pa.table({"row": block["row"], "result": list(map(pickle.dumps, results))})


def map_shards(
    start: Callable[[str], Callable[[Sequence[Item]], Sequence[Result]]],
    items: Sequence[Item],
    size: int,
    placement: Placement,
) -> Iterator[dict[int, Result]]:
    """Each shard's results by their items' places, as it ends. ``start`` is given a device."""
    table = pa.table({"row": range(len(items)), "item": list(map(pickle.dumps, items))})
    blocks = [table.slice(at, size) for at in range(0, len(table), size)]
    pool = placement.workers, placement.actor_options()
    for shard in map_in_pool(_Actor, (start, placement), blocks, *pool):
        yield {each["row"]: pickle.loads(each["result"]) for each in shard.to_pylist()}


def _start(work: Work[Any], shipment: RemoteFolder, device: str) -> Any:
    return work(Bundle.open(shipment.unpack()), device)


def _map_bundle(
    task: str,
    work: Work[Result],
    bundle: Bundle,
    conversations: Sequence[Conversation],
    placement: Placement,
) -> Iterator[dict[int, Result]]:
    if not conversations:
        return
    meter = ProgressLog(task, len(conversations), "conversations")
    start = partial(_start, work, RemoteFolder.of(bundle.folder))
    for shard in map_shards(start, conversations, _CONVERSATIONS_PER_SHARD, placement):
        yield shard
        meter.advance(len(shard))


def _in_order(shards: Iterable[dict[int, Result]]) -> list[Result]:
    results = {row: result for shard in shards for row, result in shard.items()}
    return [results[row] for row in range(len(results))]


def map_conversations(
    task: str,
    work: Work[Result],
    bundle: Bundle,
    conversations: Sequence[Conversation],
    placement: Placement,
) -> list[Result]:
    """One result for each conversation, in their order."""
    return _in_order(_map_bundle(task, work, bundle, conversations, placement))


class _Scorer:
    def __init__(
        self,
        settings: EvaluationSettings,
        seed: int,
        knowledge: Mapping[str, Inferences],
        bundle: Bundle,
        device: str,
    ) -> None:
        self.settings, self.seed, self.responder = settings, seed, bundle.load_model(device)
        if knowledge:
            self.responder.source.remember(knowledge)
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


def score_shards(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    settings: EvaluationSettings,
    seed: int,
    placement: Placement,
) -> Iterator[dict[int, ScoredConversation]]:
    """Each shard's records by their conversations' places, as it ends."""
    wanted = settings.bertscore and settings.generate
    settings = replace(
        settings, bertscore=wanted and bertscore.is_available(bundle.family.language)
    )
    scorer = partial(_Scorer, settings, seed, knowledge_for(bundle, conversations, placement))
    return _map_bundle("scoring", scorer, bundle, conversations, placement)


def score(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    settings: EvaluationSettings,
    seed: int,
    placement: Placement,
) -> list[ScoredConversation]:
    scored = _in_order(score_shards(bundle, conversations, settings, seed, placement))
    return without_untrained(scored, bundle)
