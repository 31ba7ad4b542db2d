"""Searching a bank by words: those of each reply, and those of the cues that it once answered."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from corpora.conversation import Turn
from warmline.language import is_question, normalize, tokenize
from warmline.listener.bank import BankEntry
from warmline.tfidf import Scores, TfIdf, terms, topic_terms

_ANY_GENDER = r"老伴|爱人|朋友|孩子|邻居|\b(?:friend|partner|spouse|neighbou?r|cousin|child|baby)\b"
# Each pronoun of a reply is paired with the words in a conversation that it could refer to.
_ANTECEDENTS = [
    (re.compile(pronoun), re.compile(f"{pronoun}|{person}|{_ANY_GENDER}"))
    for pronoun, person in (
        (
            r"她(?!们)|\b(?:she|her)\b",
            r"[妈娘母女姐妹妻婆奶姥姨婶嫂媳姑]|太太|\b(?:wife|m[ou]m|\w*mother|\w*daughter|sister|"
            r"aunt|niece|grandma|girl\w*|lady|woman)\b",
        ),
        (
            r"(?<![其吉])他(?!们)|\b(?:he|him|his)\b",
            r"[爸爹父哥弟夫爷叔伯舅婿男]|儿子|孙(?!女)|老[头公]|先生|\b(?:husband|dad|\w*father|"
            r"(?:grand)?son|brother|uncle|nephew|grandpa|boy\w*|guy|man)\b",
        ),
    )
]
_CHANCE_ECHO_RATE = 0.15


def cues_of(entry: BankEntry) -> list[str]:
    """A reply that a reviewer added without cues serves as its own cue."""
    return entry.cues or [entry.text]


class CueMaxPool:
    """Reduces a score for each cue of a bank to a score for each entry: that of its best cue."""

    def __init__(self, entries: Sequence[BankEntry]) -> None:
        self._size = len(entries)
        self._owners = np.repeat(np.arange(len(entries)), [len(cues_of(e)) for e in entries])

    def __call__(self, scores: Scores) -> Scores:
        best = np.full(self._size, -np.inf)
        np.maximum.at(best, self._owners, scores)
        return best


class LexicalIndex:
    def __init__(self, entries: Sequence[BankEntry]) -> None:
        texts = [cue for entry in entries for cue in cues_of(entry)]
        replies = [topic_terms(entry.text) for entry in entries]
        cues, wordings = list(map(topic_terms, texts)), list(map(terms, texts))
        self._tfidf, self._wording_tfidf = TfIdf([*replies, *cues]), TfIdf(wordings)
        self._replies, self._cues = self._tfidf.vectors(replies), self._tfidf.vectors(cues)
        self._wordings = self._wording_tfidf.vectors(wordings)
        self._best_cue = CueMaxPool(entries)
        self._rarity = self._unigram_rarity(replies)
        self._echoes = self._echo_rates(entries, replies)
        self._has_pronoun = [
            np.array([bool(pronoun.search(entry.text.lower())) for entry in entries], bool)
            for pronoun, _ in _ANTECEDENTS
        ]
        self._is_answer = np.array(
            [bool(entry.cues) and all(map(is_question, entry.cues)) for entry in entries], bool
        )

    def features(self, turns: Sequence[Turn]) -> dict[str, Scores]:
        """Return each entry's features. ``ranking.WEIGHTS`` explains them."""
        query = self._tfidf.query(turns)
        wording = self._wording_tfidf.vectors([terms(turns[-1].text)]).toarray()[0]
        tokens = [token for turn in turns[-8:] for token in tokenize(turn.text)]
        unmentioned = self._tfidf.vectors([tokens]).toarray()[0] == 0
        return {
            "cue_overlap": self._best_cue(self._cues @ query),
            "cue_wording": self._best_cue(self._wordings @ wording),
            "overlap": self._replies @ query,
            "off_topic": 1 - np.exp(-(self._rarity @ unmentioned) / 10),
            "assumes": self._echoes @ unmentioned,
            "missing_context": self._missing_context(turns),
        }

    def _echo_rates(
        self, entries: Sequence[BankEntry], replies: Sequence[Sequence[str]]
    ) -> csr_array:
        """Return [entries, terms]: how far a unigram is one that listeners only ever say back.

        A listener says 儿子 only to someone who has spoken of a son, and 心里 to anyone.
        """
        unigrams = [[term for term in reply if " " not in term] for reply in replies]
        heard = [tokenize(" ".join(entry.cues)) for entry in entries]
        used = self._tfidf.vectors(unigrams).sign()
        echoed = used.multiply(self._tfidf.vectors(heard).sign())
        rates = (echoed.sum(0) + 0.5) / (used.sum(0) + 2)
        return csr_array(used.multiply((rates - _CHANCE_ECHO_RATE).clip(min=0)))

    def _unigram_rarity(self, replies: Sequence[Sequence[str]]) -> csr_array:
        """Return [entries, terms]: the nats by which a unigram is rarer than one reply in fifty."""
        rarity = self._tfidf.vectors([[t for t in reply if " " not in t] for reply in replies])
        counts = np.bincount(rarity.indices, minlength=rarity.shape[1])
        rarity.data = np.log(len(replies) / 50 / counts[rarity.indices]).clip(min=0)
        return rarity

    def _missing_context(self, turns: Sequence[Turn]) -> Scores:
        recent = " ".join(normalize(turn.text) for turn in turns[-4:])
        missing = self._is_answer & (not is_question(turns[-1].text))
        for has_pronoun, (_, antecedent) in zip(self._has_pronoun, _ANTECEDENTS, strict=True):
            if not antecedent.search(recent):
                missing |= has_pronoun
        return np.asarray(missing, np.float64)
