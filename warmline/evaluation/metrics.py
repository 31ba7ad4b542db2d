"""From scored conversations to the figures that a job reports."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from models.label_scores import label_scores
from models.perplexity import perplexity
from models.responder import Likelihood
from warmline.evaluation.overlap import overlap_metrics
from warmline.evaluation.scoring import ScoredConversation

# Saying "unknown" does not say which character it was. Without this charge for the rest, a
# smaller vocabulary would buy fewer bits per character.
_UNKNOWN_BITS = 16


def label_metrics(scored: Sequence[ScoredConversation]) -> dict[str, float]:
    """``majority`` is the accuracy of always giving this split's commonest value."""
    confusions: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for record in scored:
        for name, gold, predicted in record.labels:
            confusions[name][gold, predicted] += 1
    metrics: dict[str, float] = {}
    for name, confusion in confusions.items():
        golds = Counter(gold for gold, _ in confusion.elements())
        scores = label_scores(confusion) | {"majority": 100 * max(golds.values()) / golds.total()}
        metrics |= {f"{name}_{metric}": value for metric, value in scores.items()}
    return metrics


def likelihood_metrics(likelihoods: Sequence[Likelihood]) -> dict[str, float]:
    nll = sum(each.nll for each in likelihoods)
    characters = sum(each.characters for each in likelihoods)
    unknown_bits = _UNKNOWN_BITS * sum(each.unknown for each in likelihoods)
    return {
        "perplexity": perplexity(nll / sum(each.tokens for each in likelihoods)),
        # The DCKS authors' form. A few hard replies dominate it.
        "perplexity_reply_mean": fmean(perplexity(each.nll / each.tokens) for each in likelihoods),
        "bits_per_character": (nll / math.log(2) + unknown_bits) / max(characters, 1),
    }


def summarise(scored: Sequence[ScoredConversation], language: str) -> dict[str, float]:
    replies = [reply for record in scored for reply in record.replies]
    metrics = {"replies": len(replies), **label_metrics(scored)}
    if replies:
        metrics |= likelihood_metrics([reply.likelihood for reply in replies])
    if written := [(each.reply, each.reference) for each in replies if each.reply is not None]:
        metrics |= overlap_metrics([a for a, _ in written], [b for _, b in written], language)
    if similarities := [each.bertscore for each in replies if each.bertscore is not None]:
        metrics["bertscore"] = fmean(similarities)
    return metrics
