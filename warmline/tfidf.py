"""TF-IDF over Chinese characters and English words, for the bank's search."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from corpora.conversation import Turn
from warmline.language import tokenize

Scores = NDArray[np.float64]
# How much each turn counts in a query, newest first.
_TURN_WEIGHTS = (1.0, 0.3, 0.3)
CLAUSE = re.compile("[^,.!?;，。！？；、]+")
# This greeting is a topic of its own, although neither of its characters is a term.
_HELLO = re.compile("[你您]好[啊呀]?")
_STOP_WORDS = frozenset(
    "我你您他她它们咱的了吗呢吧啊呀啦嘛哦是这那就都也还又很挺真太个么什怎把给跟和在得"
)
_STOP_WORDS |= ENGLISH_STOP_WORDS | {"i'm", "i've", "it's", "that's", "just", "really", "did"}
# These characters say little alone, so they count only in a bigram: 不 in 睡不着, 天 in 冬天.
_WEAK = frozenset("不没一有上下来去到着过可要会能天今以前后时候儿子头大小好多点些说想最才总里为样")


def terms(text: str) -> list[str]:
    """Return the text's unigrams and bigrams."""
    tokens = tokenize(text)
    return [*tokens, *map(" ".join, pairwise(tokens))]


def topic_terms(text: str) -> list[str]:
    """Return unigrams and bigrams without stop words, which would dominate a small bank."""
    kept = []
    for clause in CLAUSE.findall(text):
        tokens = tokenize(clause)
        if _HELLO.fullmatch(clause.strip()):
            kept.append("你 好")
        kept += [token for token in tokens if token not in _STOP_WORDS and token not in _WEAK]
        kept += [
            " ".join(bigram)
            for bigram in pairwise(tokens)
            if _STOP_WORDS.isdisjoint(bigram) and not _WEAK.issuperset(bigram)
        ]
    return kept


class TfIdf:
    """Unlike scikit-learn's, this counts unseen terms in a vector's norm, so they lower a match."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        counts = Counter(term for document in documents for term in set(document))
        self._columns = {term: column for column, term in enumerate(sorted(counts))}
        self._unseen_idf = math.log(len(documents) + 1) + 1
        self._idf = {term: self._unseen_idf - math.log(n + 1) for term, n in counts.items()}

    def vectors(self, documents: Sequence[Sequence[str]]) -> csr_array:
        """Return a [documents, terms] matrix."""
        values, columns, row_ends = [], [], [0]
        for document in documents:
            weights = {term: self._idf.get(term, self._unseen_idf) for term in document}
            norm = math.hypot(*weights.values())
            known = [term for term in weights if term in self._columns]
            values += [weights[term] / norm for term in known]
            columns += [self._columns[term] for term in known]
            row_ends.append(len(columns))
        return csr_array((values, columns, row_ends), (len(documents), len(self._columns)), float)

    def query(self, turns: Sequence[Turn]) -> Scores:
        """Return a [terms] vector: the weighted sum of the last turns' topic terms."""
        recent = turns[::-1][: len(_TURN_WEIGHTS)]
        vectors = self.vectors([topic_terms(turn.text) for turn in recent])
        weights = np.array(_TURN_WEIGHTS[: len(recent)])
        return np.asarray(vectors.T @ (weights / np.linalg.norm(weights)))

    def overlaps(self, turns: Sequence[Turn], texts: Sequence[str]) -> Scores:
        """Return each text's similarity to the conversation."""
        return np.asarray(self.vectors([topic_terms(text) for text in texts]) @ self.query(turns))
