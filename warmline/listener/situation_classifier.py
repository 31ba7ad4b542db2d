"""Telling which situation a Chinese line belongs to, by its words and its sentence vector."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.preprocessing import normalize as unit_rows

from warmline.listener.bank import BankEntry
from warmline.listener.mandarin import as_mandarin
from warmline.listener.negation import polarity
from warmline.listener.sentence_encoder import SentenceEncoder, Vectors, open_encoder
from warmline.listener.situations import example_lines, has_situations, situations
from warmline.listener.vector_cache import encode_cached
from warmline.tfidf import Scores, TfIdf, terms

_FILE = "bank-situations.npz"
# The logits' weights were chosen on an eighth of the example lines, and on the tuning lines.
_MEANING, _WORDS, _WORDS_ALONE = 22.0, 20.0, 55.0
# Words and vectors both put 头不晕 ("not dizzy") beside 头晕.
_DENIAL = -4.0
_SHRINKAGE = 0.5


class SituationClassifier:
    """Nearest centroids: of TF-IDF vectors, and of sentence vectors whitened as in LDA.

    Both have a closed form, so learning takes about a second once the examples are encoded.
    """

    def __init__(self, arrays: Mapping[str, NDArray], encoder: SentenceEncoder | None) -> None:
        self._arrays, self._encoder = arrays, encoder
        self.names: list[str] = arrays["names"].tolist()
        self.tones: list[str] = arrays["tones"].tolist()
        lines, labels = arrays["lines"].tolist(), arrays["labels"]
        self.situation_of: dict[str, int] = dict(zip(lines, labels.tolist(), strict=True))
        lines, members = list(map(as_mandarin, lines)), _members(labels)
        documents = list(map(terms, lines))
        self._tfidf = TfIdf(documents)
        self._words = unit_rows((members @ self._tfidf.vectors(documents)).sqrt()).T.tocsr()
        affirmed, denied = (
            members @ self._tfidf.vectors(list(map(list, tokens))).sign()
            for tokens in zip(*map(polarity, lines), strict=True)
        )
        # [terms, situations]: how surely a situation's lines affirm a word, and do not deny it.
        self._affirms = (affirmed - 3 * denied).maximum(0).T.tocsr()
        self._affirms.data /= self._affirms.data + 3

    @classmethod
    def fit(
        cls, examples: Mapping[str, str], encoder: SentenceEncoder | None
    ) -> "SituationClassifier":
        """``examples`` gives the situation of each of Warmline's own lines."""
        names, labels = np.unique(list(examples.values()), return_inverse=True)
        tones = np.array([situations()[name].tone for name in names])
        arrays = {"names": names, "tones": tones, "lines": np.array([*examples]), "labels": labels}
        if encoder:
            arrays |= _discriminant(encode_cached(encoder, [*map(as_mandarin, examples)]), labels)
        return cls(arrays, encoder)

    def save(self, bundle_folder: Path) -> None:
        np.savez_compressed(bundle_folder / _FILE, allow_pickle=False, **self._arrays)

    def probabilities(self, texts: Sequence[str]) -> Scores:
        """[texts, situations]."""
        texts = list(map(as_mandarin, texts))
        words = (self._tfidf.vectors(list(map(terms, texts))) @ self._words).toarray()
        denied = self._tfidf.vectors([list(polarity(text)[1]) for text in texts]).sign()
        logits = _DENIAL * (denied @ self._affirms).toarray().clip(max=1)
        if not self._encoder:
            return np.asarray(softmax(logits + _WORDS_ALONE * words, axis=1))
        centred = self._encoder.encode(texts) - self._arrays["centre"]
        meaning = unit_rows(centred @ self._arrays["whitening"]) @ self._arrays["centroids"].T
        return np.asarray(softmax(logits + _MEANING * meaning + _WORDS * words, axis=1))


def _members(labels: NDArray[np.intp]) -> csr_array:
    """[situations, examples]."""
    return csr_array((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))


def _discriminant(vectors: Vectors, labels: NDArray[np.intp]) -> dict[str, Vectors]:
    """Shrink the directions in which one situation's lines differ, such as dialect and length."""
    centre = vectors.mean(0)
    means = unit_rows(_members(labels), "l1") @ vectors
    covariance = np.cov((vectors - means[labels]).T, dtype=np.float32)
    covariance += _SHRINKAGE * covariance.diagonal().mean() * np.eye(len(covariance))
    whitening = np.linalg.inv(np.linalg.cholesky(covariance)).T
    centroids = unit_rows((means - centre) @ whitening)
    return {"centre": centre, "whitening": whitening, "centroids": centroids}


def write_classifier(bundle_folder: Path, entries: Sequence[BankEntry]) -> bool:
    """Return whether the bundle now has one. An imported bank keeps that of its source."""
    stored = (bundle_folder / _FILE).exists
    if not stored() and has_situations(entries) and (encoder := open_encoder(bundle_folder)):
        SituationClassifier.fit(example_lines(), encoder).save(bundle_folder)
    return stored()


def open_classifier(
    bundle_folder: Path, entries: Sequence[BankEntry]
) -> SituationClassifier | None:
    """A bundle stores none if it has no encoder, or if it gains the sample as it is opened."""
    if (bundle_folder / _FILE).exists():
        with np.load(bundle_folder / _FILE) as arrays:
            return SituationClassifier(dict(arrays), open_encoder(bundle_folder))
    if not has_situations(entries):
        return None
    encoder = open_encoder(bundle_folder)
    return SituationClassifier.fit(example_lines(), encoder) if encoder else _by_words_alone()


@cache
def _by_words_alone() -> SituationClassifier:
    return SituationClassifier.fit(example_lines(), None)
