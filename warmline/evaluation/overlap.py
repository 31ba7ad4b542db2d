"""BLEU, ROUGE and Distinct-n, all as percentages."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from nltk.tokenize import NLTKWordTokenizer
from nltk.translate.bleu_score import (
    SmoothingFunction,
    brevity_penalty,
    modified_precision,
    sentence_bleu,
)
from nltk.util import ngrams

Tokens = Sequence[str]
# The sums from which a metric is computed. Those of several replies can be added together.
Counts = Mapping[Any, float]

BLEU_ORDERS = (1, 2, 3, 4)
_WORD_OR_MARK = re.compile(r"\w+|[^\w\s]")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+")


def tokenize(text: str, language: str) -> list[str]:
    """Split Chinese into characters, and English into lower-cased words and punctuation marks."""
    if language == "zh":
        return [character for character in text.lower() if not character.isspace()]
    return _WORD_OR_MARK.findall(text.lower())


def overlap_counts(reply: str, reference: str, language: str) -> Counts:
    hypothesis, target = tokenize(reply, language), tokenize(reference, language)
    counts = _bleu_counts(hypothesis, target) | {"replies": 1}
    if language == "zh":
        return counts | {("method7", n): _smoothed_bleu(hypothesis, target, n) for n in (2, 4)}
    counts |= _bleu_counts(_treebank_tokens(reply), _treebank_tokens(reference), "treebank_")
    rouge = _rouge_scorer().score(" ".join(target), " ".join(hypothesis))
    return counts | {("rouge", n): 100 * rouge[f"rouge{n}"].fmeasure for n in (1, 2)}


def overlap_scores(totals: Counts, language: str) -> dict[str, float]:
    if not (replies := totals["replies"]):
        return {}
    if language == "zh":
        return {
            **{f"bleu_{n}": corpus_bleu(totals, n) for n in (2, 4)},
            **{f"bleu_{n}_method7": totals["method7", n] / replies for n in (2, 4)},
        }
    return {
        **{f"bleu_{n}": corpus_bleu(totals, n) for n in BLEU_ORDERS},
        **{f"bleu_{n}_treebank": corpus_bleu(totals, n, "treebank_") for n in (2, 4)},
        **{f"rouge_{n}": totals["rouge", n] / replies for n in (1, 2)},
    }


def corpus_bleu(totals: Counts, order: int, prefix: str = "") -> float:
    """NLTK's unsmoothed corpus BLEU, but from summed counts, which the bootstrap needs."""
    precisions = [
        totals[f"{prefix}matches", n] / totals[f"{prefix}ngrams", n] for n in BLEU_ORDERS[:order]
    ]
    penalty = brevity_penalty(totals[f"{prefix}reference_length"], totals[f"{prefix}length"])
    return float(100 * penalty * math.prod(precisions) ** (1 / order))


def distinct_n(replies: Sequence[Tokens], order: int) -> float:
    """The different n-grams as a share of all n-grams, over all the replies together."""
    grams = [gram for reply in replies for gram in ngrams(reply, order)]
    return 100 * len(set(grams)) / len(grams) if grams else 0.0


def _bleu_counts(reply: Tokens, reference: Tokens, prefix: str = "") -> dict[Any, float]:
    counts: dict[Any, float] = {
        f"{prefix}length": len(reply),
        f"{prefix}reference_length": len(reference),
    }
    for n in BLEU_ORDERS:
        precision = modified_precision([reference], reply, n)
        counts[f"{prefix}matches", n] = precision.numerator
        counts[f"{prefix}ngrams", n] = precision.denominator
    return counts


def _smoothed_bleu(reply: Tokens, reference: Tokens, order: int) -> float:
    """The CSD paper's sentence BLEU, with NLTK's smoothing method 7. It can exceed 100."""
    weights, method = (1 / order,) * order, SmoothingFunction().method7
    return 100 * float(sentence_bleu([reference], reply, weights, smoothing_function=method))


@lru_cache(2**15)  # This is slow, and every system and floor has the same references.
def _treebank_tokens(text: str) -> Tokens:
    """NLTK's ``word_tokenize`` with a simpler sentence splitter, as NLTK's needs a download.

    "That's" is two tokens here and three in ``tokenize``, whose BLEU is therefore higher.
    """
    sentences = _BETWEEN_SENTENCES.split(text.lower())
    return [word for sentence in sentences for word in NLTKWordTokenizer().tokenize(sentence)]


@cache
def _rouge_scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rouge1", "rouge2"])
