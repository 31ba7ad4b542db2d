"""Searching a bank that has situations: how likely is each reply to fit what was said?

A general reply has situations' example lines as its cues, and fits those situations, or, if it also
has keywords, only their lines that hold one. A particular reply answered one line in a
conversation, and fits only a line that is much like it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from corpora.conversation import Turn
from warmline.language import normalize
from warmline.listener.bank import BankEntry
from warmline.listener.mandarin import as_mandarin
from warmline.listener.negation import contradicts
from warmline.listener.search import LexicalIndex, cues_of
from warmline.listener.situation_classifier import SituationClassifier
from warmline.listener.situations import (
    MIN_EXAMPLE_CUES,
    example_lines,
    keywords_of,
    situation_columns,
    situation_names,
    situations,
)
from warmline.tfidf import Scores

# A reply is worth 1 in its own situation. In another that it fits, it is worth less the more it
# fits, so a narrow reply wins where its situation is likely, and a broad one where several are.
_ELSEWHERE, _BREADTH = 0.6, -0.1
# One that names the speaker's own subject is worth more.
_WITH_KEYWORD = 1.2
# A reply that misfits costs this much if it is narrow. A broad one is then only vague.
_MISFIT = 0.25
# What more a misfit costs, by the tone of the reply (the outer key) and that of the line.
_HARM = {
    "plain": {"plain": 0.0, "glad": 0.0, "sad": 0.1, "grief": 0.3},
    "glad": {"plain": 0.1, "glad": 0.0, "sad": 1.0, "grief": 2.0},
    "sad": {"plain": 0.2, "glad": 0.7, "sad": 0.0, "grief": 0.0},
    "grief": {"plain": 2.0, "glad": 2.0, "sad": 1.0, "grief": 0.3},
}
# Only the nearest particular replies are weighed, because their cues must be encoded.
_NEAREST, _MIN_WORDING, _CACHED_CUES = 3, 0.35, 2048


class SituationSearch:
    def __init__(self, entries: Sequence[BankEntry], classifier: SituationClassifier) -> None:
        self._classifier, known, names = classifier, example_lines(), situation_names()
        column = situation_columns()
        self._cue_situations = lru_cache(_CACHED_CUES)(lambda cue: classifier.probabilities([cue]))
        fits = [[column[known[cue]] for cue in entry.cues if cue in known] for entry in entries]
        self._is_general = np.array([len(each) >= MIN_EXAMPLE_CUES for each in fits], bool)
        self._particular = list(compress(entries, ~self._is_general))
        self._index = LexicalIndex(self._particular)
        self._from_sample = np.array(
            [entry.origin == "sample" for entry in self._particular], float
        )
        cues = np.zeros((self._is_general.sum(), len(names)))
        for row, entry in enumerate(np.flatnonzero(self._is_general)):
            np.add.at(cues[row], fits[entry], 1)
        self._keywords = [keywords_of(e) for e in compress(entries, self._is_general)]
        self._worth = _worth(cues, [situations()[name].tone for name in names])
        has_keywords = np.array([*map(bool, self._keywords)], bool)
        self._worth[has_keywords[:, None] & (self._worth > 0)] *= _WITH_KEYWORD

    def features(self, turns: Sequence[Turn]) -> dict[str, Scores]:
        """Return each entry's features. ``ranking`` weighs them."""
        now = self._classifier.probabilities([t.text for t in turns if t.role == "speaker"])
        particular = self._index.features(turns)
        particular["same_situation"] = self._same_situation(now, particular["cue_wording"])
        particular["from_sample"] = self._from_sample
        fit = self._expected_fit(now, turns[-1].text)
        general = {"general": np.ones(len(fit)), "expected_fit": fit}
        features = {name: np.zeros(len(self._is_general)) for name in (*particular, *general)}
        for rows, group in (~self._is_general, particular), (self._is_general, general):
            for name, values in group.items():
                features[name][rows] = values
        return features

    def _expected_fit(self, probabilities: Scores, text: str) -> Scores:
        """A reply is ruled out, with -inf, if it has keywords and the text affirms none."""
        said = f"{normalize(text)} {as_mandarin(text)}"
        lacks = [
            bool(words) and not any(word in said and not contradicts(text, word) for word in words)
            for words in self._keywords
        ]
        return np.where(lacks, -np.inf, self._worth @ probabilities)

    def _same_situation(self, probabilities: Scores, wording: Scores) -> Scores:
        """The Bhattacharyya coefficient of a line's situations and those of a reply's best cue."""
        same = np.zeros(len(wording))
        near = np.flatnonzero(wording >= _MIN_WORDING)
        # The sample's many replies must not crowd out a team's own.
        for row in near[np.argsort(self._from_sample[near] - wording[near])][:_NEAREST]:
            cues = list(map(self._cue_situations, cues_of(self._particular[row])[:3]))
            same[row] = np.sqrt(np.array(cues) * probabilities).sum(1).max()
        return same


def _worth(cues: Scores, tones: Sequence[str]) -> Scores:
    """[replies, situations]: a reply's worth in each situation, from its number of cues there."""
    covers = cues > 0
    breadth = covers.sum(1, keepdims=True)
    harm = np.array([[_HARM[reply][line] for line in tones] for reply in _HARM])
    # A reply's tone is that of its cues.
    tone = cues @ np.array([[each == tone for each in _HARM] for tone in tones], float)
    misfit = _MISFIT / np.sqrt(breadth) + tone / tone.sum(1, keepdims=True) @ harm
    fit = np.where(cues >= MIN_EXAMPLE_CUES, 1, _ELSEWHERE * breadth**_BREADTH)
    return np.where(covers, fit, -misfit)
