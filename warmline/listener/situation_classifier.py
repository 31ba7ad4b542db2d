"""Telling which situation a speaker's Chinese turn belongs to, by its meaning or by its words."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.preprocessing import normalize as unit_rows

from warmline.bundle.bundle import Bundle
from warmline.listener.bank import BankEntry
from warmline.listener.mandarin import as_mandarin
from warmline.listener.negation import polarity
from warmline.listener.sentence_encoder import (
    ENCODER_SETTING,
    SITUATION_MODEL,
    SentenceEncoder,
    open_encoder,
)
from warmline.listener.situation_network import EARLIER_TURNS, earlier_rows, trained_network
from warmline.listener.situations import example_lines, has_situations, situation_columns
from warmline.tfidf import Scores, TfIdf, terms

# The network shares its chances among all the situations that fit, so it is right more often than
# they say. This and the turns' weights were chosen on benchmarks/data/situation_talk_valid.txt.
_TEMPERATURE = 0.7
# The logits' weight of a match of words, and that of each turn, newest first.
_WORDS, _TURN_WEIGHTS = 55.0, (1.0, 0.6, 0.3)
# Words alone put 头不晕 ("not dizzy") beside 头晕.
_DENIAL = -4.0


class SituationClassifier(Protocol):
    def probabilities(self, said: Sequence[str]) -> Scores:
        """Return the chance of each of ``situation_names()``, for the last of a speaker's turns."""


class MeaningClassifier:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self._encoder, self._network = encoder, trained_network()

    def probabilities(self, said: Sequence[str]) -> Scores:
        texts = [as_mandarin(text) for text in said[-1 - EARLIER_TURNS :]]
        states = dict(self._encoder.token_states(texts))
        logits = self._network([states[text] for text in texts], earlier_rows([len(texts)]))
        return np.asarray(softmax(logits[-1].double().numpy() / _TEMPERATURE))


class WordClassifier:
    """The nearest centroid of the example lines' TF-IDF vectors. It needs no encoder."""

    def __init__(self) -> None:
        lines = list(map(as_mandarin, example_lines()))
        labels = [situation_columns()[name] for name in example_lines().values()]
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

    def probabilities(self, said: Sequence[str]) -> Scores:
        texts = [as_mandarin(text) for text in said[::-1][: len(_TURN_WEIGHTS)]]
        words = self._tfidf.vectors(list(map(terms, texts))) @ self._centroids
        denied = self._tfidf.vectors([list(polarity(texts[0])[1])]).sign() @ self._affirms
        logits = _WORDS * np.array(_TURN_WEIGHTS[: len(texts)]) @ words
        return np.asarray(softmax(logits + _DENIAL * denied.toarray()[0].clip(max=1)))


def searches_by_situation(bundle: Bundle, entries: Sequence[BankEntry]) -> bool:
    """If the bank has situations, or the bundle their encoder, which no other search can use."""
    return _has_situation_encoder(bundle) or has_situations(entries)


def open_classifier(bundle: Bundle) -> SituationClassifier:
    encoder = open_encoder(bundle.folder) if _has_situation_encoder(bundle) else None
    return MeaningClassifier(encoder) if encoder else _word_classifier()


def _has_situation_encoder(bundle: Bundle) -> bool:
    return bundle.provenance.base_models.get(ENCODER_SETTING) == SITUATION_MODEL


_word_classifier = cache(WordClassifier)
