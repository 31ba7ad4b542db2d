"""TF-IDF search of a bank: by what each reply once answered, and by its own words."""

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
from warmline.language import units
from warmline.listener.bank import Entry

Scores = NDArray[np.float64]
# How much each turn counts in a query, newest first.
_RECENCY = (1.0, 0.3, 0.3)
_CLAUSE = re.compile("[^,.!?;，。！？；、]+")
# A topic of its own, though both its characters are grammar.
_HELLO = re.compile("[你您]好[啊呀]?")
_GRAMMAR = frozenset(
    "我你您他她它们咱的了吗呢吧啊呀啦嘛哦是这那就都也还又很挺真太个么什怎把给跟和在得"
)
_GRAMMAR |= ENGLISH_STOP_WORDS | {"i'm", "i've", "it's", "that's", "just", "really", "did"}
# These say little alone, and much beside another: 不 in 睡不着, 天 in 冬天.
_WEAK = frozenset("不没一有上下来去到着过可要会能天今以前后时候儿子头大小好多点些说想最才总里为样")


def terms(text: str) -> list[str]:
    """Characters or words, and their pairs."""
    parts = units(text)
    return [*parts, *map(" ".join, pairwise(parts))]


def topic_terms(text: str) -> list[str]:
    """As ``terms``, less the grammar, which in a small bank matches more often than the topic."""
    found = []
    for clause in _CLAUSE.findall(text):
        parts = units(clause)
        if _HELLO.fullmatch(clause.strip()):
            found.append("你 好")
        found += [part for part in parts if part not in _GRAMMAR and part not in _WEAK]
        found += [
            " ".join(pair)
            for pair in pairwise(parts)
            if _GRAMMAR.isdisjoint(pair) and not _WEAK.issuperset(pair)
        ]
    return found


class TfIdf:
    """Unlike scikit-learn's, it lets unseen terms lengthen a vector: they did not match."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        counts = Counter(term for document in documents for term in set(document))
        self._column = {term: at for at, term in enumerate(sorted(counts))}
        self.unseen = math.log(len(documents) + 1) + 1
        self.idf = {term: self.unseen - math.log(count + 1) for term, count in counts.items()}

    def vectors(self, documents: Sequence[Sequence[str]]) -> csr_array:
        """[documents, terms]."""
        values, columns, ends = [], [], [0]
        for document in documents:
            weights = {term: self.idf.get(term, self.unseen) for term in document}
            length = math.hypot(*weights.values())
            known = [term for term in weights if term in self._column]
            values += [weights[term] / length for term in known]
            columns += [self._column[term] for term in known]
            ends.append(len(columns))
        return csr_array((values, columns, ends), (len(documents), len(self._column)), float)

    def query(self, turns: Sequence[Turn]) -> Scores:
        """[terms], of unit length at most."""
        recent = self.vectors([topic_terms(turn.text) for turn in turns[::-1][: len(_RECENCY)]])
        weights = np.array(_RECENCY[: recent.shape[0]])
        return np.asarray(recent.T @ (weights / np.linalg.norm(weights)))

    def overlaps(self, turns: Sequence[Turn], texts: Sequence[str]) -> Scores:
        return np.asarray(self.vectors([topic_terms(text) for text in texts]) @ self.query(turns))


class Cues:
    """Which reply each cue of a bank belongs to."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._size = len(entries)
        self._owners = np.repeat(np.arange(len(entries)), [len(entry.cues) for entry in entries])

    def best(self, scores: Scores, least: float) -> Scores:
        """[cues] -> [entries]: the highest of each reply's cues, or else ``least``."""
        found = np.full(self._size, least)
        np.maximum.at(found, self._owners, scores)
        return found


class Index:
    def __init__(self, entries: Sequence[Entry]) -> None:
        replies = [topic_terms(entry.text) for entry in entries]
        cues = [topic_terms(cue) for entry in entries for cue in entry.cues]
        self.tfidf = TfIdf([*replies, *cues])
        self._replies, self._cues = self.tfidf.vectors(replies), self.tfidf.vectors(cues)
        self._owners = Cues(entries)
        self._mentions = self._rare_units(replies)

    def match(self, turns: Sequence[Turn]) -> dict[str, Scores]:
        """Each is [entries], from 0 to 1."""
        query = self.tfidf.query(turns)
        said = self.tfidf.vectors([[unit for turn in turns[-8:] for unit in units(turn.text)]])
        unsaid = self._mentions @ (said.toarray()[0] == 0)
        return {
            # Likeness of the conversation to the nearest thing that the reply once answered.
            "cue": self._owners.best(self._cues @ query, 0.0),
            # Likeness of the conversation to the reply.
            "overlap": self._replies @ query,
            # How much the reply mentions that nobody in this conversation has.
            "foreign": 1 - np.exp(-unsaid / 10),
        }

    def _rare_units(self, replies: Sequence[Sequence[str]]) -> csr_array:
        """[entries, terms]: the nats by which a unit is rarer than one reply in fifty."""
        mentions = self.tfidf.vectors([[t for t in each if " " not in t] for each in replies])
        counts = np.bincount(mentions.indices, minlength=mentions.shape[1])
        mentions.data = np.log(len(replies) / 50 / counts[mentions.indices]).clip(min=0)
        return mentions
