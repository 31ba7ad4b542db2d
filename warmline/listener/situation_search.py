"""Searching a bank that has situations: how likely is each reply to fit what was said?

A general reply has example lines as its cues, and fits their situations or stances. A particular
reply answered one line in a conversation, and fits only a line that is much like it.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from corpora.conversation import Turn
from warmline.listener.bank import BankEntry
from warmline.listener.general_reply import GeneralReply
from warmline.listener.gist import Gist
from warmline.listener.learned_fit import VAGUE, LearnedFit
from warmline.listener.rule_fit import RuleFit
from warmline.listener.search import LexicalIndex, cues_of
from warmline.listener.situation_classifier import MeaningClassifier, SituationClassifier
from warmline.listener.situations import is_general
from warmline.tfidf import Scores

# Only the nearest particular replies are weighed, because their cues must be encoded.
_NEAREST, _MIN_WORDING, _CACHED_CUES = 3, 0.35, 2048


class SituationSearch:
    def __init__(self, entries: Sequence[BankEntry], classifier: SituationClassifier) -> None:
        self._classifier = classifier
        self._cue_situations = lru_cache(_CACHED_CUES)(
            lambda c: classifier.classify([c]).situations
        )
        self._is_general = np.array(list(map(is_general, entries)), bool)
        self._particular = list(compress(entries, ~self._is_general))
        self._index = LexicalIndex(self._particular)
        from_sample = np.array([entry.origin == "sample" for entry in entries], float)
        self._from_sample = from_sample[~self._is_general]
        self._is_own = 1 - from_sample[self._is_general]
        general = list(map(GeneralReply.of, compress(entries, self._is_general)))
        is_learned = isinstance(classifier, MeaningClassifier)
        self._expected_fit = LearnedFit(general) if is_learned else RuleFit(general)

    def search(self, turns: Sequence[Turn]) -> tuple[dict[str, Scores], Gist | None]:
        """Return each entry's features, which ``ranking`` weighs, and the words to say back."""
        classified = self._classifier.classify(
            [turn.text for turn in turns if turn.role == "speaker"]
        )
        particular = self._index.features(turns)
        wording = particular["cue_wording"]
        particular["same_situation"] = self._same_situation(classified.situations, wording)
        particular["from_sample"] = self._from_sample
        fit = self._expected_fit(classified, turns[-1].text)
        general = {"general": np.ones(len(fit)), "expected_fit": fit}
        general["own_gain"] = self._is_own * (fit - VAGUE).clip(min=0)
        features = {name: np.zeros(len(self._is_general)) for name in (*particular, *general)}
        for rows, group in (~self._is_general, particular), (self._is_general, general):
            for name, values in group.items():
                features[name][rows] = values
        return features, classified.gist

    def _same_situation(self, probabilities: Scores, wording: Scores) -> Scores:
        """The Bhattacharyya coefficient of a line's situations and those of a reply's best cue."""
        same = np.zeros(len(wording))
        near = np.flatnonzero(wording >= _MIN_WORDING)
        # The sample's many replies must not crowd out a team's own.
        for row in near[np.argsort(self._from_sample[near] - wording[near])][:_NEAREST]:
            cues = list(map(self._cue_situations, cues_of(self._particular[row])[:3]))
            same[row] = np.sqrt(np.array(cues) * probabilities).sum(1).max()
        return same
