"""Scores a bundle on held-out conversations, over Ray Data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from corpora.conversation import Conversation
from corpora.corpus import Corpus
from models.knowledge import KNOWLEDGE_FOLDER, Inferences
from ray_jobs.cluster.placement import WorkerPlacement
from ray_jobs.data.knowledge import infer_for_replies
from ray_jobs.evaluate.shards import in_order, map_conversations
from ray_jobs.train.failures import explain_out_of_memory
from ray_jobs.train.plan import Plan
from warmline.bundle.bundle import Bundle
from warmline.evaluation import bertscore
from warmline.evaluation.metrics import summarise
from warmline.evaluation.scoring import ScoredConversation, sample_replies, score_conversations
from warmline.evaluation.settings import EvaluationSettings
from warmline.evaluation.untrained import without_untrained
from warmline.knowledge.engine import KnowledgeEngine
from warmline.training.memory import Workload


@dataclass(frozen=True)
class EvaluationResult:
    # Named as SPLIT/METRIC.
    metrics: dict[str, float]
    samples: Sequence[Mapping[str, Any]]


def evaluate_bundle(plan: Plan, bundle: Bundle, corpus: Corpus) -> EvaluationResult:
    """Score the bundle as it was saved, so that the figures are those of what will be served."""
    settings = plan.settings.run.evaluation
    scored = score(plan, bundle, settings.conversations_of(corpus))
    metrics = summarise(scored, bundle.language)
    named = {f"{settings.split}/{name}": value for name, value in metrics.items()}
    return EvaluationResult(named, sample_replies(scored, 10))


def score(
    plan: Plan, bundle: Bundle, conversations: Sequence[Conversation], generate: bool = True
) -> list[ScoredConversation]:
    """Score on the plan's workers. Replies are generated only if its settings say so too."""
    settings, seed = plan.settings.run.evaluation, plan.settings.run.seed
    settings = replace(settings, generate=generate and settings.generate)
    with explain_out_of_memory(Workload("scoring", "evaluation.batch_size", settings.batch_size)):
        scored = in_order(score_shards(bundle, conversations, settings, seed, plan.placement))
    return without_untrained(scored, bundle)


def score_shards(
    bundle: Bundle,
    conversations: Sequence[Conversation],
    settings: EvaluationSettings,
    seed: int,
    placement: WorkerPlacement,
) -> Iterator[dict[int, ScoredConversation]]:
    """Yield each shard's records, by the conversations' indices, as soon as the shard ends."""
    if settings.bertscore:
        possible = settings.generate and bertscore.is_available(bundle.language)
        settings = replace(settings, bertscore=possible)
    # Knowledge is inferred beforehand and cached, so that models which share an engine share it.
    knowledge = {}
    if (folder := bundle.model_folder / KNOWLEDGE_FOLDER).is_dir():
        knowledge = infer_for_replies(KnowledgeEngine(folder), conversations, placement)
    scorer = partial(_Scorer, settings, seed, knowledge)
    return map_conversations("scoring", scorer, bundle, conversations, placement)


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
        self.bertscore = None
        if settings.bertscore:
            self.bertscore = bertscore.BertScore(bundle.language, device)

    def __call__(self, conversations: Sequence[Conversation]) -> list[ScoredConversation]:
        scored = score_conversations(self.responder, conversations, self.settings, self.seed)
        if self.bertscore:
            replies = [reply for conversation in scored for reply in conversation.replies]
            candidates = [reply.reply or "" for reply in replies]
            references = [reply.reference for reply in replies]
            for reply, value in zip(replies, self.bertscore(candidates, references), strict=True):
                reply.bertscore = value
        return scored
