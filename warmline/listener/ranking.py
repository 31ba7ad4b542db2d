"""Choosing from a bank: search for candidates, then rerank them with the trained model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from corpora.conversation import Turn
from models.responder import Request, Responder, Response
from warmline.listener.bank import BankEntry
from warmline.listener.checks import ReplyChecker
from warmline.listener.embeddings import BankEmbeddings
from warmline.listener.search import LexicalIndex
from warmline.tfidf import Scores

# A reply's score is a weighted sum of these features. The weight of `gain` is the best one in
# `benchmarks/listener_replies.py ranking --split valid` on XDailyDialog. The others, and the
# thresholds below, were chosen by reading the sample's replies to trial lines.
WEIGHTS = {
    "cue_overlap": 6.0,  # TF-IDF similarity of the conversation to the reply's nearest cue
    "overlap": 5.0,  # TF-IDF similarity of the conversation to the reply
    "off_topic": -2.5,  # the reply has rare words that nobody in this conversation has said
    "missing_context": -4.0,  # it has a pronoun with no antecedent, or answers an unasked question
    "cue_meaning": 10.0,  # embedding similarity of the last turn to the reply's nearest cue
    "meaning": 2.0,  # embedding similarity of the last turn to the reply
    "gain": 0.1,  # how much likelier the conversation makes the reply: see `Ranker.pmi_scores`
    "plan": 0.3,  # how many of the planned labels the reply has
    "emotion": 0.5,  # the reply once answered the emotion that the model detects now
}
_DECODER_FEATURES = ("gain", "plan")
# The model plays no part in this threshold, since its gains have another scale on every corpus.
_MIN_SEARCH_SCORE = 1.9
# Shared words can mislead: 都不来看我 ("nobody visits") has the words of 来看我了 ("they visited").
_MIN_CUE_MEANING = -0.1
# The decoder chooses only among replies that are this close to the best on the other features,
# so a poorly trained one cannot put a distant reply before a near one.
_RERANK_MARGIN = 1.0
_SHORTLIST_SIZE = 16
_MAX_CACHED_PRIORS = 100_000
# These are CSConv's emotions, and then EmpatheticDialogues'. Ambiguous ones are left out.
_POSITIVE = "Happiness Like confident content excited grateful impressed joyful proud"
_NEGATIVE = (
    "Sadness Fear Anger Disgust "
    "afraid angry annoyed anxious apprehensive ashamed devastated disappointed disgusted "
    "embarrassed furious guilty jealous lonely sad terrified"
)
_VALENCE = dict.fromkeys(_POSITIVE.split(), 1) | dict.fromkeys(_NEGATIVE.split(), -1)


@dataclass(frozen=True)
class RankedReply:
    entry: BankEntry
    features: Mapping[str, float]
    tokens: int

    def score(self, without: Sequence[str] = ()) -> float:
        return sum(WEIGHTS[name] * x for name, x in self.features.items() if name not in without)


class Ranker:
    def __init__(
        self,
        responder: Responder,
        entries: Sequence[BankEntry],
        embeddings: BankEmbeddings | None = None,
    ) -> None:
        self._responder, self._entries, self.embeddings = responder, entries, embeddings
        self._prior_nll: dict[str, float] = {}

    @cached_property
    def _index(self) -> LexicalIndex:
        return LexicalIndex(self._entries)

    def search(self, turns: Sequence[Turn]) -> dict[str, Scores]:
        """Return the features that need no trained model, for every reply of the bank."""
        features = self._index.features(turns)
        return features | (self.embeddings.features(turns[-1].text) if self.embeddings else {})

    def rank(self, requests: Sequence[Request]) -> list[tuple[Response, list[RankedReply]]]:
        """Return, for each request, the model's labels and the replies that fit, best first."""
        searches = [self.search(request.turns) for request in requests]
        shortlists = list(map(self._shortlist, requests, searches))
        scored = self.pmi_scores(
            [
                replace(request, candidates=tuple(self._entries[row].text for row in shortlist))
                for request, shortlist in zip(requests, shortlists, strict=True)
            ]
        )
        ranked = []
        for search, shortlist, (response, gains) in zip(searches, shortlists, scored, strict=True):
            replies, emotion = [], response.heard.get("emotion")
            for row, gain, likelihood in zip(shortlist, gains, response.likelihoods, strict=True):
                labels = self._entries[row].labels
                if _have_opposite_valence(labels.get("emotion"), emotion):
                    continue
                features = {name: float(values[row]) for name, values in search.items()} | {
                    "gain": float(gain),
                    "plan": len(labels.items() & response.plan.items()),
                    "emotion": emotion is not None and labels.get("emotion") == emotion,
                }
                replies.append(RankedReply(self._entries[row], features, likelihood.tokens))
            ranked.append((response, _best_first(replies)))
        return ranked

    def pmi_scores(self, requests: Sequence[Request]) -> list[tuple[Response, Scores]]:
        """Score candidates by log p(candidate | history, plan) − log p(candidate), in nats.

        This is pointwise mutual information. By likelihood alone, the shortest and commonest reply
        would always win.
        """
        if len(self._prior_nll) > _MAX_CACHED_PRIORS:
            self._prior_nll.clear()
        texts = dict.fromkeys(text for request in requests for text in request.candidates)
        if new := tuple(text for text in texts if text not in self._prior_nll):
            [prior] = self._responder.respond([Request((), candidates=new, generate=False)])
            self._prior_nll.update(zip(new, _nlls(prior), strict=True))
        responses = self._responder.respond([replace(r, generate=False) for r in requests])
        return [
            (response, np.array([self._prior_nll[t] for t in request.candidates]) - _nlls(response))
            for request, response in zip(requests, responses, strict=True)
        ]

    def _shortlist(self, request: Request, features: Mapping[str, Scores]) -> list[int]:
        """Return the search's best rows that pass the checks and have any label asked for."""
        scores = np.sum([WEIGHTS[name] * values for name, values in features.items()], axis=0)
        scores = np.where(features.get("cue_meaning", 0) < _MIN_CUE_MEANING, -np.inf, scores)
        rows = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= _MIN_SEARCH_SCORE)]
        checker = ReplyChecker(request.turns)
        allowed = (
            row
            for row in rows.tolist()
            if request.plan.items() <= self._entries[row].labels.items()
            and not checker.failed_check(self._entries[row].text)
        )
        return list(islice(allowed, _SHORTLIST_SIZE))


def _nlls(response: Response) -> list[float]:
    return [likelihood.nll for likelihood in response.likelihoods]


def _best_first(replies: Sequence[RankedReply]) -> list[RankedReply]:
    ordered = sorted(replies, key=lambda reply: -reply.score(without=_DECODER_FEATURES))
    scores = [reply.score(without=_DECODER_FEATURES) for reply in ordered]
    close = sum(score >= scores[0] - _RERANK_MARGIN for score in scores)
    return sorted(ordered[:close], key=lambda reply: -reply.score()) + ordered[close:]


def _have_opposite_valence(emotion: str | None, other: str | None) -> bool:
    """A reply to good news must not be given to bad, however many words the two share."""
    return _VALENCE.get(emotion or "", 0) * _VALENCE.get(other or "", 0) < 0
