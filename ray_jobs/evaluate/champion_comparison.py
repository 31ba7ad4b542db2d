"""Compares a new model with the champion, by scoring both on the same validation split."""

from dataclasses import replace

from corpora.conversation import Conversation, Turn
from corpora.corpus import Corpus
from corpora.errors import InputError
from ray_jobs.evaluate.scoring import EvaluationResult, score
from ray_jobs.train.plan import Plan
from warmline.bundle.bundle import Bundle
from warmline.evaluation.metrics import summarise
from warmline.evaluation.promotion import FIRST_VERSION, PromotionDecision, compare_scores
from warmline.tracking.registry import Registry
from warmline.tracking.run import Run


def compare_with_champion(
    plan: Plan, run: Run, bundle: Bundle, corpus: Corpus, scores: EvaluationResult
) -> PromotionDecision:
    """Decide whether the bundle beats the champion. ``scores`` are reused if they are `valid`'s."""
    registry, valid = Registry(), reviewed_validation(corpus)
    if (version := registry.champion(bundle.family.name)) is None:
        return FIRST_VERSION
    if not any(conversation.reply_positions for conversation in valid):
        reason = f"there is no validation reply on which to compare it with {version}"
        return PromotionDecision(False, reason)
    try:
        champion = registry.bundle(version)
    except InputError as error:
        return PromotionDecision(False, f"{version} could not be scored: {error}")

    def validate(model: Bundle) -> dict[str, float]:
        return summarise(score(plan, model, valid, generate=False), model.language)

    settings = plan.settings.run
    is_partial = corpus.model_labelled or settings.evaluation.max_conversations
    if settings.evaluation.split == "valid" and not is_partial:
        metrics = {name.removeprefix("valid/"): value for name, value in scores.metrics.items()}
    else:
        metrics = validate(bundle)
    champion_metrics = validate(champion)
    run.log_metrics({f"contest/{name}": value for name, value in metrics.items()})
    run.log_metrics({f"contest/champion_{name}": value for name, value in champion_metrics.items()})
    return compare_scores(metrics, champion_metrics, str(version), settings.promotion.margin)


def reviewed_validation(corpus: Corpus) -> list[Conversation]:
    """Return the validation split without its unreviewed labels.

    The champion may have given those labels, and would then score full marks on them.
    """

    def reviewed(conversation: str, index: int, turn: Turn) -> Turn:
        labels = {
            name: value
            for name, value in turn.labels.items()
            if (conversation, index, name) not in corpus.model_labelled
        }
        return Turn(turn.role, turn.text, **labels)

    return [
        replace(each, turns=tuple(reviewed(each.id, *turn) for turn in enumerate(each.turns)))
        for each in corpus.valid
    ]
