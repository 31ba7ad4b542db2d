"""Choosing from a bank: search for candidates, then rerank them with the trained model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpora.conversation import Turn
from models.responder import Request, Responder, Response
from warmline.language import speaks_cantonese
from warmline.listener.bank import SLOT, BankEntry
from warmline.listener.checks import ReplyChecker
from warmline.listener.embeddings import BankEmbeddings
from warmline.listener.gist import Gist, needs_gist
from warmline.listener.negation import contradicts
from warmline.listener.search import LexicalIndex, cues_of
from warmline.listener.situation_classifier import SituationClassifier
from warmline.listener.situation_search import SituationSearch
from warmline.tfidf import Scores

# A reply's score is a weighted sum of these features. The weight of `gain` is the best one in
# `benchmarks/listener_replies.py ranking --split valid` on XDailyDialog. The others were chosen by
# reading replies to trial lines.
WEIGHTS = {
    "cue_overlap": 6.0,  # TF-IDF similarity of the conversation to the reply's nearest cue
    "cue_wording": 0.0,  # the same for the last turn alone, with its stop words
    "overlap": 5.0,  # TF-IDF similarity of the conversation to the reply
    "off_topic": -2.5,  # the reply has rare words that nobody in this conversation has said
    "assumes": -1.0,  # it has words that listeners only say back, and nobody has said them
    "missing_context": -4.0,  # it has a pronoun with no antecedent, or answers an unasked question
    "cue_meaning": 10.0,  # embedding similarity of the last turn to the reply's nearest cue
    "meaning": 2.0,  # embedding similarity of the last turn to the reply
    "gain": 0.1,  # how much likelier the conversation makes the reply: see `Ranker.pmi_scores`
    "plan": 0.3,  # how many of the planned labels the reply has
    "emotion": 0.5,  # the reply once answered the emotion that the model detects now
}


@dataclass(frozen=True)
class Scoring:
    weights: Mapping[str, float]
    # The model plays no part in this threshold, since its gains have another scale on every corpus.
    min_search_score: float
    # The decoder chooses only among replies that are this close to the best on the other features,
    # so a poorly trained one cannot put a distant reply before a near one.
    rerank_margin: float
    shortlist_size: int

    def __call__(self, features: Mapping[str, Any], without: Sequence[str] = ()) -> Any:
        return sum(self.weights[name] * x for name, x in features.items() if name not in without)


_PLAIN = Scoring(WEIGHTS, min_search_score=1.9, rerank_margin=1.0, shortlist_size=16)
# For a bank with situations. The weights of a particular reply follow a logistic regression on a
# model's marks of 5,520 replies to benchmarks/data/listener_tuning_lines.txt. The last row was
# chosen by reading replies. A general reply needs the expected fit of a vague one, 0.4, and what it
# has above that counts for more if it is a team's own.
_WITH_SITUATIONS = Scoring(
    dict.fromkeys(WEIGHTS, 0.0)
    | {"cue_wording": 2.7, "overlap": 1.8, "same_situation": 2.6}
    | {"off_topic": -0.8, "assumes": -0.6, "missing_context": -1.0, "gain": 0.002, "plan": 0.005}
    | {"from_sample": -1.2, "general": 2.7, "expected_fit": 1.0, "own_gain": 1.5},
    min_search_score=3.1,
    rerank_margin=0.01,
    shortlist_size=4,
)
_DECODER_FEATURES = ("gain", "plan")
# Shared words can mislead: 都不来看我 ("nobody visits") has the words of 来看我了 ("they visited").
_MIN_CUE_MEANING = -0.1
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


class Ranking(NamedTuple):
    response: Response  # the model's labels
    replies: list[RankedReply]  # those that fit, best first
    gist: Gist | None = None  # the words for their slots


class Ranker:
    def __init__(
        self,
        responder: Responder,
        entries: Sequence[BankEntry],
        embeddings: BankEmbeddings | None = None,
        classifier: SituationClassifier | None = None,
    ) -> None:
        self._responder, self._entries, self.embeddings = responder, entries, embeddings
        self._classifier = classifier
        self._wordings = [entry.text.replace(SLOT, "") for entry in entries]
        self._scoring = _WITH_SITUATIONS if classifier else _PLAIN
        self._prior_nll: dict[str, float] = {}

    @cached_property
    def _index(self) -> LexicalIndex | SituationSearch:
        if self._classifier:
            return SituationSearch(self._entries, self._classifier)
        return LexicalIndex(self._entries)

    @cached_property
    def _is_cantonese(self) -> NDArray[np.bool_]:
        return np.array([speaks_cantonese([*e.cues, e.text]) for e in self._entries], bool)

    def search(self, turns: Sequence[Turn]) -> tuple[dict[str, Scores], Gist | None]:
        """Return the features that need no decoder, for every reply of the bank, and the gist."""
        if isinstance(self._index, SituationSearch):
            return self._index.search(turns)
        meaning = self.embeddings.features(turns[-1].text) if self.embeddings else {}
        return self._index.features(turns) | meaning, None

    def rank(self, requests: Sequence[Request], cantonese: Sequence[bool]) -> list[Ranking]:
        """``cantonese`` says which speakers are to be answered in Cantonese."""
        searches, gists = zip(*(self.search(request.turns) for request in requests), strict=True)
        shortlists = list(map(self._shortlist, requests, searches, gists, cantonese))
        scored = self.pmi_scores(
            [
                replace(request, candidates=tuple(self._wordings[row] for row in shortlist))
                for request, shortlist in zip(requests, shortlists, strict=True)
            ]
        )
        ranked = []
        for search, gist, shortlist, (response, gains) in zip(
            searches, gists, shortlists, scored, strict=True
        ):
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
            ranked.append(Ranking(response, _best_first(replies, self._scoring), gist))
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

    def _shortlist(
        self, request: Request, features: Mapping[str, Scores], gist: Gist | None, cantonese: bool
    ) -> list[int]:
        """Return the search's best rows that pass the checks and have any label asked for."""
        scores = self._scoring(features)
        fits = scores >= self._scoring.min_search_score
        fits &= features.get("cue_meaning", 0) >= _MIN_CUE_MEANING
        if cantonese in self._is_cantonese:  # A bank in only one of the two serves both.
            fits &= self._is_cantonese == cantonese
        rows = np.flatnonzero(fits)[np.argsort(-scores[fits], kind="stable")]
        checker, said = ReplyChecker(request.turns), request.turns[-1].text
        allowed = (
            row
            for row in rows.tolist()
            if request.plan.items() <= self._entries[row].labels.items()
            and not all(contradicts(said, cue) for cue in cues_of(self._entries[row]))
            and (gist or not needs_gist(self._entries[row].text))
            and not checker.failed_check(self._wordings[row])
        )
        return list(islice(allowed, self._scoring.shortlist_size))


def _nlls(response: Response) -> list[float]:
    return [likelihood.nll for likelihood in response.likelihoods]


def _best_first(replies: Sequence[RankedReply], score: Scoring) -> list[RankedReply]:
    ordered = sorted(replies, key=lambda reply: -score(reply.features, _DECODER_FEATURES))
    scores = [score(reply.features, _DECODER_FEATURES) for reply in ordered]
    close = sum(each >= scores[0] - score.rerank_margin for each in scores)
    return sorted(ordered[:close], key=lambda reply: -score(reply.features)) + ordered[close:]


def _have_opposite_valence(emotion: str | None, other: str | None) -> bool:
    """A reply to good news must not be given to bad, however many words the two share."""
    return _VALENCE.get(emotion or "", 0) * _VALENCE.get(other or "", 0) < 0
