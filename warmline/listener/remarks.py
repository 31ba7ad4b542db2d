"""Telling what kind of remark a Chinese line is: a memory, a pain, a request, and so on.

Similar words often hide another kind: 我不会打牌 is not about enjoying cards. So a retrieved reply
should have answered a line of the same kind, and each kind has fixed lines for when none has.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from scipy.special import softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize as unit_rows

from warmline.language import normalize
from warmline.listener.sentence_encoder import Vectors
from warmline.tfidf import Scores

_FILE = "remark-classifier.npz"
# A stored classifier depends on these settings.
_NGRAMS = HashingVectorizer(
    preprocessor=normalize,
    analyzer="char",
    ngram_range=(1, 2),
    n_features=2**15,
    alternate_sign=False,
    binary=True,
    norm=None,
    dtype=np.float32,
)


@cache
def remark_examples() -> dict[str, str]:
    """Each example's kind."""
    lines = (files(__package__) / "remark_examples.txt").read_text(encoding="utf-8").splitlines()
    return {text: kind for kind, text in (line.split(" ", 1) for line in lines)}


@dataclass(frozen=True)
class RemarkClassifier:
    """Logistic regression on a line's character n-grams and its sentence vector."""

    kinds: NDArray[np.str_]
    idf: Vectors  # [n-grams]
    centre: Vectors  # [d]
    weights: Vectors  # [n-grams + d, kinds]
    bias: Vectors  # [kinds]

    @classmethod
    def fit(cls, examples: dict[str, str], vectors: Vectors) -> "RemarkClassifier":
        idf = TfidfTransformer().fit(_NGRAMS.transform(examples)).idf_.astype(np.float32)
        centre = vectors.mean(0)
        # The iterations are limited because every job that writes a bundle waits for them.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = LogisticRegression(C=5, max_iter=60)
            model.fit(_features(list(examples), vectors - centre, idf), list(examples.values()))
        return cls(model.classes_, idf, centre, model.coef_.T, model.intercept_)

    @classmethod
    def load(cls, bundle_folder: Path) -> "RemarkClassifier | None":
        if not (bundle_folder / _FILE).exists():
            return None
        with np.load(bundle_folder / _FILE) as arrays:
            return cls(**arrays)

    def save(self, bundle_folder: Path) -> None:
        np.savez(bundle_folder / _FILE, **vars(self))

    def probabilities(self, texts: Sequence[str], vectors: Vectors) -> Scores:
        """[texts, kinds]."""
        features = _features(texts, vectors - self.centre, self.idf)
        return np.asarray(softmax(features @ self.weights + self.bias, axis=1))


def _features(texts: Sequence[str], centred: Vectors, idf: Vectors) -> csr_array:
    ngrams = unit_rows(_NGRAMS.transform(texts).multiply(idf))
    return csr_array(hstack([ngrams, csr_array(unit_rows(centred))]))
