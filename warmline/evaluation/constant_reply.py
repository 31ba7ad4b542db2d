"""Search for the single reply that scores the best BLEU when it is given to every turn."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from nltk.util import everygrams

from warmline.evaluation.overlap import BLEU_ORDERS, corpus_bleu, tokenize

_SENTENCE = re.compile(r"[^.!?。！？]+[.!?。！？]*")
_CANDIDATE_SENTENCES = 200
_BEAM_WIDTH = 10
_MAX_SENTENCES = 4


def best_constant_reply(replies: Sequence[str], references: Sequence[str], language: str) -> str:
    """Join common sentences of ``replies``, by beam search, for the best BLEU-2 + BLEU-4."""
    counts = Counter(sentence.strip() for reply in replies for sentence in _SENTENCE.findall(reply))
    sentences = [sentence for sentence, _ in counts.most_common(_CANDIDATE_SENTENCES)]
    index = _ReferenceIndex(references, language)
    separator = "" if language == "zh" else " "
    scores: dict[tuple[str, ...], float] = {(): 0}
    beam: list[tuple[str, ...]] = [()]
    for _ in range(_MAX_SENTENCES):
        longer = [(*start, last) for start, last in product(beam, sentences) if last not in start]
        scores |= {parts: index.score(separator.join(parts)) for parts in longer}
        beam = sorted(longer, key=scores.__getitem__, reverse=True)[:_BEAM_WIDTH]
    return separator.join(max(scores, key=scores.__getitem__))


class _ReferenceIndex:
    """The references' n-grams, so that a reply is scored without a pass over the references."""

    def __init__(self, references: Sequence[str], language: str) -> None:
        tokenized = [tokenize(reference, language) for reference in references]
        self.language = language
        self.references = len(references)
        self.length = sum(map(len, tokenized))
        # Maps (n-gram, k) to the number of references that hold that n-gram at least k times.
        self.matches = Counter(key for tokens in tokenized for key in _numbered_ngrams(tokens))

    def score(self, reply: str) -> float:
        tokens = tokenize(reply, self.language)
        totals: Counter[Any] = Counter(
            length=len(tokens) * self.references, reference_length=self.length
        )
        for n in BLEU_ORDERS:
            totals["ngrams", n] = max(1, len(tokens) - n + 1) * self.references
        for ngram, k in _numbered_ngrams(tokens):
            totals["matches", len(ngram)] += self.matches[ngram, k]
        return corpus_bleu(totals, 2) + corpus_bleu(totals, 4)


def _numbered_ngrams(tokens: Sequence[str]) -> list[tuple[tuple[str, ...], int]]:
    """Number each n-gram's occurrences from 1, which lets BLEU's clipping become a lookup."""
    counts = Counter(everygrams(tokens, max_len=BLEU_ORDERS[-1]))
    return [(ngram, k) for ngram, count in counts.items() for k in range(1, count + 1)]
