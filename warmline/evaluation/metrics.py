"""The metrics of a list of scored conversations, and each metric's definition."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from models.metrics import label_scores, perplexity
from warmline.evaluation import bertscore
from warmline.evaluation.overlap import Counts, distinct_n, overlap_counts, overlap_scores, tokenize
from warmline.evaluation.scoring import ScoredConversation, ScoredReply

# How often each (gold, predicted) pair occurs.
Confusion = Counter[tuple[str, str]]

# Predicting the unknown token does not say which character it was, so that costs extra bits.
# Otherwise a smaller vocabulary would buy fewer bits per character.
_BITS_PER_UNKNOWN_TOKEN = 16


@dataclass(frozen=True)
class AdditiveMetrics:
    """Metrics whose counts add up over conversations, so that a resample is scored by a sum."""

    # One entry for each conversation.
    counts: Sequence[Counts]
    # Turns summed counts into metrics. It returns no metric if nothing was counted.
    formula: Callable[[Counts], dict[str, float]]

    def compute(self) -> dict[str, float]:
        return self.formula(_sum_counts(self.counts))


def summarise(scored: Sequence[ScoredConversation], language: str) -> dict[str, float]:
    """Every metric's value. ``LABEL_majority`` is the accuracy of this split's commonest value."""
    values: dict[str, float] = {"replies": sum(len(record.replies) for record in scored)}
    values |= count_empty_replies(scored)
    for label, confusion in confusion_counts(scored).items():
        golds = Counter(gold for gold, _ in confusion.elements())
        values |= _label_scores(label, confusion)
        values[f"{label}_majority"] = 100 * max(golds.values()) / golds.total()
    for metrics in additive_metrics(scored, language):
        values |= metrics.compute()
    return values | distinct_metrics(scored, language)


def additive_metrics(scored: Sequence[ScoredConversation], language: str) -> list[AdditiveMetrics]:
    """Every metric except Distinct-n, which does not add up over conversations."""

    def by_conversation(count: Callable[[ScoredReply], Counts]) -> list[Counts]:
        return [_sum_counts(map(count, record.replies)) for record in scored]

    def overlap(turn: ScoredReply) -> Counts:
        return {} if turn.reply is None else overlap_counts(turn.reply, turn.reference, language)

    confusions = [confusion_counts([record]) for record in scored]
    return [
        *(
            AdditiveMetrics([c.get(label, {}) for c in confusions], partial(_label_scores, label))
            for label in confusion_counts(scored)
        ),
        AdditiveMetrics(by_conversation(_likelihood_counts), _likelihood_scores),
        AdditiveMetrics(by_conversation(overlap), partial(overlap_scores, language=language)),
        AdditiveMetrics(by_conversation(_bertscore_counts), _mean_bertscore),
    ]


def confusion_counts(scored: Sequence[ScoredConversation]) -> dict[str, Confusion]:
    confusions: dict[str, Confusion] = {}
    for record in scored:
        for label, gold, predicted in record.labels:
            confusions.setdefault(label, Counter())[gold, predicted] += 1
    return confusions


def distinct_metrics(scored: Sequence[ScoredConversation], language: str) -> dict[str, float]:
    replies = [tokenize(reply, language) for reply in _generated_replies(scored)]
    return {f"distinct_{n}": distinct_n(replies, n) for n in (1, 2) if replies}


def count_empty_replies(scored: Sequence[ScoredConversation]) -> dict[str, int]:
    """Count the blank replies, if replies were generated at all. They stay in every mean."""
    replies = _generated_replies(scored)
    return {"empty_replies": sum(not reply.strip() for reply in replies)} if replies else {}


def describe_metric(metric: str, language: str) -> str:
    """The metric's variant and tokenizer, as printed beside its figures."""
    tokens = "characters" if language == "zh" else "lower-cased words and single marks"
    match metric.split("_"):
        case ["next", label, "accuracy"]:
            return f"share of replies whose {label} is foreseen from the turns before them"
        case [_, "accuracy"]:
            return "share of labelled turns that are right"
        case [*_, "macro", "f1"]:
            return "mean F1 of every value that is gold or predicted"
        case ["perplexity"]:
            return "over all tokens of the references, by the model's tokenizer"
        case ["perplexity", "reply", "mean"]:
            return "mean of each reference's own perplexity, as the DCKS authors compute it"
        case ["bits", "per", "character"]:
            return "loss on the references by character, for any tokenizer"
        case ["bleu", order]:
            return f"corpus BLEU-{order}, unsmoothed, over {tokens}"
        case ["bleu", order, "method7"]:
            return f"mean sentence BLEU-{order}, NLTK smoothing 7, over {tokens}"
        case ["bleu", order, "treebank"]:
            return f"corpus BLEU-{order}, unsmoothed, over NLTK's lower-cased Treebank tokens"
        case ["rouge", order]:
            return f"mean sentence ROUGE-{order} F1, over lower-cased words, unstemmed"
        case ["bertscore"]:
            model, layer = bertscore.MODELS[language]
            return f"mean F1 at layer {layer} of {model}, not rescaled"
        case ["distinct", order]:
            return f"different {order}-grams as a share of all, over {tokens}"
    raise KeyError(metric)


def _generated_replies(scored: Sequence[ScoredConversation]) -> list[str]:
    return [turn.reply for record in scored for turn in record.replies if turn.reply is not None]


def _sum_counts(parts: Iterable[Counts]) -> Counts:
    total: Counter[Any] = Counter()
    for part in parts:
        total.update(part)
    return total


def _label_scores(label: str, totals: Counts) -> dict[str, float]:
    confusion = {pair: round(count) for pair, count in totals.items() if count}
    return {f"{label}_{metric}": value for metric, value in label_scores(confusion).items()}


def _likelihood_counts(turn: ScoredReply) -> Counts:
    if (likelihood := turn.likelihood) is None:
        return {}
    return {
        "replies": 1,
        "nll": likelihood.nll,
        "tokens": likelihood.tokens,
        "characters": likelihood.characters,
        "bits": likelihood.nll / math.log(2) + _BITS_PER_UNKNOWN_TOKEN * likelihood.unknown,
        "perplexities": perplexity(likelihood.nll / likelihood.tokens),
    }


def _likelihood_scores(totals: Counts) -> dict[str, float]:
    if not totals["replies"]:
        return {}
    return {
        "perplexity": perplexity(totals["nll"] / totals["tokens"]),
        # The DCKS authors report this mean, which a few hard replies dominate.
        "perplexity_reply_mean": totals["perplexities"] / totals["replies"],
        "bits_per_character": totals["bits"] / max(totals["characters"], 1),
    }


def _bertscore_counts(turn: ScoredReply) -> Counts:
    return {} if turn.bertscore is None else {"replies": 1, "f1": turn.bertscore}


def _mean_bertscore(totals: Counts) -> dict[str, float]:
    return {"bertscore": totals["f1"] / totals["replies"]} if totals["replies"] else {}
