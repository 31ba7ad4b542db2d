"""Telling which situation a speaker's Chinese turn belongs to, by its meaning or by its words."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
import torch
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.preprocessing import normalize as unit_rows
from torch import Tensor

from warmline.bundle.bundle import Bundle
from warmline.language import Span
from warmline.listener.bank import BankEntry
from warmline.listener.gist import Gist, first_safe_gist
from warmline.listener.mandarin import as_mandarin, unglossed
from warmline.listener.negation import polarity
from warmline.listener.sentence_encoder import (
    ENCODER_SETTING,
    SITUATION_MODEL,
    SentenceEncoder,
    open_encoder,
)
from warmline.listener.situation_network import (
    EARLIER_TURNS,
    MAX_SPAN,
    earlier_rows,
    trained_network,
)
from warmline.listener.situations import (
    columns,
    example_lines,
    has_situations,
    situation_names,
    situations,
    stance_names,
    stances,
)
from warmline.tfidf import Scores, TfIdf, terms

# The network shares its chances among all the situations that fit, so it is right more often than
# they say. This and the turns' weights were chosen on benchmarks/data/talk/valid.txt.
_TEMPERATURE = 0.7
# Judges prefer a longer gist than the likeliest one, since it less often drops the point.
_PER_TOKEN, _GISTS_TRIED = 0.08, 5
# Nothing is said back, and nothing is cheered, where the stances that have no replies, such as
# shame or a risk to health, are this likely.
_MAX_DELICATE = 0.25
# The logits' weight of a match of words, and that of each turn, newest first.
_WORDS, _TURN_WEIGHTS = 55.0, (1.0, 0.6, 0.3)
# Words alone put 头不晕 ("not dizzy") beside 头晕.
_DENIAL = -4.0


class Classification(NamedTuple):
    situations: Scores  # the chance of each of ``situation_names()``
    stances: Scores  # of each of ``stance_names()``, or zeros if there is no gist to say back
    gist: Gist | None


class SituationClassifier(Protocol):
    def classify(self, said: Sequence[str]) -> Classification:
        """Read the last of a speaker's turns."""


class MeaningClassifier:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder, self._network = encoder, trained_network()
        self._is_delicate = [not stances()[name].replies for name in stance_names()]
        self._is_glad = [situations()[name].tone == "glad" for name in situation_names()]

    def classify(self, said: Sequence[str]) -> Classification:
        said = said[-1 - EARLIER_TURNS :]
        texts = list(map(as_mandarin, said))
        states = dict(self._encoder.token_states(texts))
        logits = self._network([states[text] for text in texts], earlier_rows([len(texts)]))
        tokens = unglossed(self._encoder.token_spans(texts[-1]), said[-1])
        situation, stance = _chances(logits.situations[-1]), _chances(logits.stances[-1])
        if stance[self._is_delicate].sum() >= _MAX_DELICATE:
            situation[self._is_glad] = 0
        elif gist := first_safe_gist(said, _likely_gists(logits.spans[-1], tokens)):
            return Classification(situation, stance, gist)
        return Classification(situation, np.zeros_like(stance), None)


def _chances(logits: Tensor) -> Scores:
    return np.asarray(softmax(logits.double().numpy() / _TEMPERATURE))


def _likely_gists(logits: Tensor, tokens: Sequence[Span]) -> Iterator[Gist]:
    """Yield the best spans in order, until saying nothing back is better."""
    chances = logits.flatten().softmax(0)
    scores = logits + _PER_TOKEN * torch.arange(MAX_SPAN)
    for index in scores.flatten().topk(_GISTS_TRIED).indices.tolist():
        first, further = divmod(index, MAX_SPAN)
        if not 0 < first <= len(tokens) - further:
            return
        yield Gist(tokens[first - 1][0], tokens[first - 1 + further][1], float(chances[index]))


class WordClassifier:
    """The nearest centroid of the example lines' TF-IDF vectors. It needs no encoder."""

    def __init__(self) -> None:
        lines = list(map(as_mandarin, example_lines()))
        labels = [columns()[name] for name in example_lines().values()]
        members = csr_array((np.ones(len(lines), np.float32), (labels, np.arange(len(lines)))))
        documents = list(map(terms, lines))
        self._tfidf = TfIdf(documents)
        self._centroids = unit_rows((members @ self._tfidf.vectors(documents)).sqrt()).T.tocsr()
        affirmed, denied = (
            members @ self._tfidf.vectors(list(map(list, tokens))).sign()
            for tokens in zip(*map(polarity, lines), strict=True)
        )
        # [terms, situations]: how surely a situation's lines affirm a word, and do not deny it.
        self._affirms = (affirmed - 3 * denied).maximum(0).T.tocsr()
        self._affirms.data /= self._affirms.data + 3

    def classify(self, said: Sequence[str]) -> Classification:
        texts = [as_mandarin(text) for text in said[::-1][: len(_TURN_WEIGHTS)]]
        words = self._tfidf.vectors(list(map(terms, texts))) @ self._centroids
        denied = self._tfidf.vectors([list(polarity(texts[0])[1])]).sign() @ self._affirms
        logits = _WORDS * np.array(_TURN_WEIGHTS[: len(texts)]) @ words
        chances = softmax(logits + _DENIAL * denied.toarray()[0].clip(max=1))
        return Classification(chances, np.zeros(len(stance_names())), None)


def searches_by_situation(bundle: Bundle, entries: Sequence[BankEntry]) -> bool:
    """If the bank has situations, or the bundle their encoder, which no other search can use."""
    return _has_situation_encoder(bundle) or has_situations(entries)


def open_classifier(bundle: Bundle) -> SituationClassifier:
    encoder = open_encoder(bundle.folder) if _has_situation_encoder(bundle) else None
    return MeaningClassifier(encoder) if encoder else _word_classifier()


def _has_situation_encoder(bundle: Bundle) -> bool:
    return bundle.provenance.base_models.get(ENCODER_SETTING) == SITUATION_MODEL


_word_classifier = cache(WordClassifier)
