"""From scored conversations to the figures that a job reports."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from models.label_scores import label_scores
from models.perplexity import perplexity
from models.responder import Likelihood
from warmline.evaluation.overlap import distinct, overlap_counts, overlap_scores, tokenize
from warmline.evaluation.scoring import ScoredConversation, ScoredReply
from warmline.evaluation.tally import Counts, Tally, added

# Saying "unknown" does not say which character it was. Without this charge for the rest, a
# smaller vocabulary would buy fewer bits per character.
_UNKNOWN_BITS = 16


def confusions(scored: Sequence[ScoredConversation]) -> dict[str, Counter[tuple[str, str]]]:
    """For each label, how often each (gold, predicted) pair occurs."""
    found: dict[str, Counter[tuple[str, str]]] = {}
    for record in scored:
        for name, gold, predicted in record.labels:
            found.setdefault(name, Counter())[gold, predicted] += 1
    return found


def _label_scores(name: str, totals: Counts) -> dict[str, float]:
    confusion = {pair: round(count) for pair, count in totals.items() if count}
    return {f"{name}_{metric}": value for metric, value in label_scores(confusion).items()}


def _likelihood_counts(each: Likelihood) -> Counts:
    return {
        "replies": 1,
        "nll": each.nll,
        "tokens": each.tokens,
        "characters": each.characters,
        "bits": each.nll / math.log(2) + _UNKNOWN_BITS * each.unknown,
        "perplexities": perplexity(each.nll / each.tokens),
    }


def _likelihood_scores(totals: Counts) -> dict[str, float]:
    if not totals["replies"]:
        return {}
    return {
        "perplexity": perplexity(totals["nll"] / totals["tokens"]),
        # The DCKS authors' form. A few hard replies dominate it.
        "perplexity_reply_mean": totals["perplexities"] / totals["replies"],
        "bits_per_character": totals["bits"] / max(totals["characters"], 1),
    }


def _bertscore(totals: Counts) -> dict[str, float]:
    return {"bertscore": totals["f1"] / totals["replies"]} if totals["replies"] else {}


def tallies(scored: Sequence[ScoredConversation], language: str) -> list[Tally]:
    """Every metric that adds up over conversations, which is all but Distinct-n."""

    def of_replies(count: Callable[[ScoredReply], Counts]) -> list[Counts]:
        return [added(map(count, record.replies)) for record in scored]

    def likelihood(each: ScoredReply) -> Counts:
        return _likelihood_counts(each.likelihood) if each.likelihood else {}

    def overlap(each: ScoredReply) -> Counts:
        return {} if each.reply is None else overlap_counts(each.reply, each.reference, language)

    def similarity(each: ScoredReply) -> Counts:
        return {} if each.bertscore is None else {"replies": 1, "f1": each.bertscore}

    labels = [
        Tally([confusions([each]).get(name, {}) for each in scored], partial(_label_scores, name))
        for name in confusions(scored)
    ]
    return [
        *labels,
        Tally(of_replies(likelihood), _likelihood_scores),
        Tally(of_replies(overlap), partial(overlap_scores, language=language)),
        Tally(of_replies(similarity), _bertscore),
    ]


def distinct_metrics(scored: Sequence[ScoredConversation], language: str) -> dict[str, float]:
    written = [each.reply for record in scored for each in record.replies]
    tokens = [tokenize(reply, language) for reply in written if reply is not None]
    return {f"distinct_{n}": distinct(tokens, n) for n in (1, 2) if tokens}


def empty_replies(scored: Sequence[ScoredConversation]) -> dict[str, int]:
    """How many replies are blank, if any were written. They stay in every mean."""
    written = [each.reply for record in scored for each in record.replies if each.reply is not None]
    return {"empty_replies": sum(not reply.strip() for reply in written)} if written else {}


def summarise(scored: Sequence[ScoredConversation], language: str) -> dict[str, float]:
    """``LABEL_majority`` is the accuracy of always giving this split's commonest value."""
    metrics: dict[str, float] = {"replies": sum(len(record.replies) for record in scored)}
    metrics |= empty_replies(scored)
    for name, confusion in confusions(scored).items():
        golds = Counter(gold for gold, _ in confusion.elements())
        metrics |= _label_scores(name, confusion)
        metrics[f"{name}_majority"] = 100 * max(golds.values()) / golds.total()
    for tally in tallies(scored, language):
        metrics |= tally.values()
    return metrics | distinct_metrics(scored, language)
