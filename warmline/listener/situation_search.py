"""Searching a bank that has situations: how likely is each reply to fit what was said?

A general reply has several situations' example lines as its cues, and fits those situations.
Any other is particular: it answered one line, and fits only a line that is much like it.
"""

from collections.abc import Sequence

import numpy as np

from corpora.conversation import Turn
from warmline.listener.bank import BankEntry
from warmline.listener.search import LexicalIndex, cues_of
from warmline.listener.situation_classifier import SituationClassifier
from warmline.listener.situations import MIN_EXAMPLE_CUES
from warmline.tfidf import Scores

# A reply is worth 1 in its own situation. In another that it fits, it is worth less the more it
# fits, so a narrow reply wins where its situation is likely, and a broad one where several are.
_ELSEWHERE, _BREADTH = 0.9, -0.1
# A reply that misfits costs this much if it is narrow. A broad one is then only vague.
_MISFIT = 0.25
# What more a misfit costs, by the tone of the reply (the outer key) and that of the line.
_HARM = {
    "plain": {"plain": 0.0, "glad": 0.0, "sad": 0.1, "grief": 0.3},
    "glad": {"plain": 0.1, "glad": 0.0, "sad": 1.0, "grief": 2.0},
    "sad": {"plain": 0.2, "glad": 0.7, "sad": 0.0, "grief": 0.0},
    "grief": {"plain": 2.0, "glad": 2.0, "sad": 1.0, "grief": 0.3},
}
# How likely a speaker is to stay near the situation of their last two turns.
_STAYS = 0.6
# Only the nearest particular replies are weighed, because their cues are encoded for each turn.
_NEAREST, _MIN_WORDING = 3, 0.35


class SituationSearch:
    def __init__(self, entries: Sequence[BankEntry], classifier: SituationClassifier) -> None:
        self._classifier, known = classifier, classifier.situation_of
        fits = [[known[cue] for cue in entry.cues if cue in known] for entry in entries]
        self._is_general = np.array([len(each) >= MIN_EXAMPLE_CUES for each in fits], bool)
        self._particular = [e for e, g in zip(entries, self._is_general, strict=True) if not g]
        self._index = LexicalIndex(self._particular)
        self._from_sample = np.array(
            [entry.origin == "sample" for entry in self._particular], float
        )
        cues = np.zeros((self._is_general.sum(), len(classifier.names)))
        for row, entry in enumerate(np.flatnonzero(self._is_general)):
            np.add.at(cues[row], fits[entry], 1)
        self._worth = _worth(cues, classifier.tones)
        # Situations are related if a reply fits both.
        covers = cues.clip(max=1)
        related = (covers / covers.sum(1, keepdims=True)).T @ covers
        related = np.sqrt(related + np.eye(len(related)))
        self._related = related / related.sum(1, keepdims=True)

    def features(self, turns: Sequence[Turn]) -> dict[str, Scores]:
        """Return each entry's features. ``ranking`` weighs them."""
        said = [turn.text for turn in turns[:-1] if turn.role == "speaker"][-2:]
        *before, now = self._classifier.probabilities([*said, turns[-1].text])
        particular = self._index.features(turns)
        particular["same_situation"] = self._same_situation(now, particular["cue_wording"])
        particular["from_sample"] = self._from_sample
        if before:
            now = now * (_STAYS * np.mean(before, 0) @ self._related + (1 - _STAYS) / len(now))
        general = {"general": 1.0, "expected_fit": self._worth @ (now / now.sum())}
        features = {name: np.zeros(len(self._is_general)) for name in (*particular, *general)}
        for rows, group in (~self._is_general, particular), (self._is_general, general):
            for name, values in group.items():
                features[name][rows] = values
        return features

    def _same_situation(self, probabilities: Scores, wording: Scores) -> Scores:
        """The Bhattacharyya coefficient of a line's situations and those of a reply's best cue."""
        same = np.zeros(len(wording))
        near = np.flatnonzero(wording >= _MIN_WORDING)
        # The sample's many replies must not crowd out a team's own.
        for row in near[np.argsort(self._from_sample[near] - wording[near])][:_NEAREST]:
            cues = self._classifier.probabilities(cues_of(self._particular[row])[:3])
            same[row] = np.sqrt(cues * probabilities).sum(1).max()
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
