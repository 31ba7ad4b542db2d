"""Metrics that compare replies with references token by token. All are percentages."""

import re
import warnings
from collections.abc import Sequence
from statistics import fmean

from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu, sentence_bleu
from nltk.util import ngrams

Tokens = Sequence[str]
_WORD_OR_MARK = re.compile(r"\w+|[^\w\s]")


def tokenize(text: str, language: str) -> list[str]:
    """Characters for Chinese; lower-cased words and single punctuation marks for English."""
    if language == "zh":
        return [character for character in text.lower() if not character.isspace()]
    return _WORD_OR_MARK.findall(text.lower())


def bleu(replies: Sequence[Tokens], references: Sequence[Tokens], order: int) -> float:
    """Standard corpus BLEU, unsmoothed."""
    with warnings.catch_warnings(action="ignore"):  # NLTK warns of an order with no match
        score = corpus_bleu([[each] for each in references], replies, (1 / order,) * order)
    return 100 * round(float(score), 12)


def smoothed_bleu(replies: Sequence[Tokens], references: Sequence[Tokens], order: int) -> float:
    """The CSD paper's BLEU: sentences' mean under NLTK's method 7. It can pass 100."""
    weights, method = (1 / order,) * order, SmoothingFunction().method7
    return 100 * fmean(
        sentence_bleu([reference], reply, weights, smoothing_function=method)
        for reply, reference in zip(replies, references, strict=True)
    )


def rouge(replies: Sequence[Tokens], references: Sequence[Tokens], order: int) -> float:
    """The mean of sentences' ROUGE-N F1, on rouge-score's own tokens: words, and no marks."""
    from rouge_score.rouge_scorer import RougeScorer

    name = f"rouge{order}"
    scorer = RougeScorer([name])
    return 100 * fmean(
        scorer.score(" ".join(reference), " ".join(reply))[name].fmeasure
        for reply, reference in zip(replies, references, strict=True)
    )


def distinct(replies: Sequence[Tokens], order: int) -> float:
    """Different n-grams as a share of all n-grams, over the whole set of replies."""
    grams = [gram for reply in replies for gram in ngrams(reply, order)]
    return 100 * len(set(grams)) / len(grams) if grams else 0.0


def overlap_metrics(
    replies: Sequence[str], references: Sequence[str], language: str
) -> dict[str, float]:
    ours = [tokenize(text, language) for text in replies]
    theirs = [tokenize(text, language) for text in references]
    if language == "zh":
        metrics = {f"bleu_{n}": bleu(ours, theirs, n) for n in (2, 4)}
        metrics |= {f"bleu_{n}_method7": smoothed_bleu(ours, theirs, n) for n in (2, 4)}
    else:
        metrics = {f"bleu_{n}": bleu(ours, theirs, n) for n in (1, 2, 3, 4)}
        metrics |= {f"rouge_{n}": rouge(ours, theirs, n) for n in (1, 2)}
    return metrics | {f"distinct_{n}": distinct(ours, n) for n in (1, 2)}
