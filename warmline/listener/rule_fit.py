"""How well each general reply is expected to fit, by rule, for a bundle that has no encoder."""

from collections.abc import Sequence

import numpy as np

from warmline.listener.general_reply import GeneralReply
from warmline.listener.situation_classifier import Classification
from warmline.listener.situations import MIN_EXAMPLE_CUES, columns, situation_names, situations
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


class RuleFit:
    def __init__(self, replies: Sequence[GeneralReply]) -> None:
        cues = np.zeros((len(replies), len(columns())))
        for counts, reply in zip(cues, replies, strict=True):
            counts[list(reply.cues)] = list(reply.cues.values())
        # Words alone tell no stance.
        cues = cues[:, : len(situation_names())]
        self._replies, self._rows = replies, np.flatnonzero(cues.any(1))
        tones = [situations()[name].tone for name in situation_names()]
        self._worth = _worth(cues[self._rows], tones)
        has_keywords = np.array([bool(reply.keywords) for reply in replies], bool)[self._rows]
        self._worth[has_keywords[:, None] & (self._worth > 0)] *= _WITH_KEYWORD

    def __call__(self, classified: Classification, text: str) -> Scores:
        fit = np.full(len(self._replies), -np.inf)
        fit[self._rows] = self._worth @ classified.situations
        return np.where([reply.may_answer(text) for reply in self._replies], fit, -np.inf)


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
