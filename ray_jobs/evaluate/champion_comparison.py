"""Scoring a new model and the champion on the same validation split."""

from collections.abc import Sequence
from dataclasses import replace

from corpora.conversation import Conversation, Turn
from corpora.corpus import Corpus
from corpora.errors import InputError
from ray_jobs.evaluate.scoring import score
from ray_jobs.train.job import Job
from warmline.bundle.bundle import Bundle
from warmline.evaluation.metrics import summarise
from warmline.evaluation.promotion import FIRST_VERSION, PromotionDecision, compare_scores
from warmline.evaluation.scoring import ScoredConversation
from warmline.tracking.registry import Registry
from warmline.tracking.run import Run


def reviewed_validation(corpus: Corpus) -> list[Conversation]:
    """Less its unreviewed labels: the champion may have given them, and would score full marks."""

    def reviewed(name: str, at: int, turn: Turn) -> Turn:
        kept = {k: v for k, v in turn.labels.items() if (name, at, k) not in corpus.model_labelled}
        return Turn(turn.role, turn.text, **kept)

    return [
        replace(each, turns=tuple(reviewed(each.id, *turn) for turn in enumerate(each.turns)))
        for each in corpus.valid
    ]


def compare_with_champion(
    job: Job,
    run: Run,
    bundle: Bundle,
    valid: Sequence[Conversation],
    scored: Sequence[ScoredConversation] | None = None,
) -> PromotionDecision:
    """``scored`` is the new model on ``valid``, if that is known already."""
    if ablations := bundle.provenance.ablations:
        return PromotionDecision(False, f"an ablation does not compete ({', '.join(ablations)})")
    registry = Registry()
    if (holder := registry.champion(bundle.family.name)) is None:
        return FIRST_VERSION
    if not any(conversation.reply_positions for conversation in valid):
        return PromotionDecision(
            False, f"there is no validation reply on which to compare it with {holder}"
        )
    try:
        champion = registry.bundle(holder)
    except InputError as error:
        return PromotionDecision(False, f"{holder} could not be scored: {error}")

    settings, language = job.plan.settings.run, bundle.family.language
    quick = replace(settings.evaluation, generate=False)
    how = valid, quick, settings.seed, job.plan.placement
    ours = summarise(scored or score(bundle, *how), language)
    theirs = summarise(score(champion, *how), language)
    run.log_metrics({f"contest/{name}": value for name, value in ours.items()})
    run.log_metrics({f"contest/champion_{name}": value for name, value in theirs.items()})
    return compare_scores(ours, theirs, str(holder), settings.promotion.margin)
