"""Choosing from a bank: search for candidates, then rank them with the trained model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from corpora.conversation import Turn
from models.responder import Request, Responder, Response
from warmline.listener.bank import Entry
from warmline.listener.checks import Checker
from warmline.listener.embeddings import BankEmbeddings
from warmline.listener.presumptions import Presumptions
from warmline.listener.search import Index, Scores

# The search's weights and the floor were chosen by reading the sample's replies to trial lines.
# The gain's is the best of `benchmarks/listener_replies.py ranking --split valid` on XDailyDialog.
WEIGHTS = {
    "cue": 6.0,
    "overlap": 5.0,
    "foreign": -2.5,
    "presumes": -4.0,
    "cue_meaning": 10.0,
    "meaning": 2.0,
    "gain": 0.1,
    "plan": 0.3,
    "emotion": 0.5,
}
# A reply whose search score is below this does not fit. The model has no say here, since its
# gains are on a different scale for every corpus.
_FLOOR = 1.9
# Nor does one whose cues are this far in meaning: 都不来看我 has the words of 来看我了.
_FARTHEST = -0.1
# The decoder chooses only among replies that are this close to the best on the other evidence,
# so a poorly trained one cannot put a distant reply before a near one.
_DECODERS_MARGIN = 1.0
_FROM_DECODER = ("gain", "plan")
# CSConv's emotions, and then EmpatheticDialogues'. Those that can go either way are left out.
_GLAD = "Happiness Like confident content excited grateful impressed joyful proud"
_SAD = (
    "Sadness Fear Anger Disgust "
    "afraid angry annoyed anxious apprehensive ashamed devastated disappointed disgusted "
    "embarrassed furious guilty jealous lonely sad terrified"
)
_VALENCE = dict.fromkeys(_GLAD.split(), 1) | dict.fromkeys(_SAD.split(), -1)
_CANDIDATES = 16
_REMEMBERED = 100_000


@dataclass(frozen=True)
class Choice:
    entry: Entry
    # The value of each of ``WEIGHTS``.
    evidence: Mapping[str, float]
    tokens: int

    @property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.evidence.items())

    @property
    def score_without_decoder(self) -> float:
        return sum(WEIGHTS[k] * v for k, v in self.evidence.items() if k not in _FROM_DECODER)


class Ranker:
    def __init__(
        self, responder: Responder, entries: Sequence[Entry], meanings: BankEmbeddings | None = None
    ) -> None:
        self._responder, self._entries, self.meanings = responder, entries, meanings
        self._priors: dict[str, float] = {}

    @cached_property
    def index(self) -> Index:
        return Index(self._entries)

    @cached_property
    def _presumptions(self) -> Presumptions:
        return Presumptions(self._entries)

    def search(self, turns: Sequence[Turn]) -> dict[str, Scores]:
        """The evidence that needs no trained model, for every reply of the bank."""
        found = self.index.match(turns) | {"presumes": self._presumptions.unmet(turns)}
        return found | (self.meanings.match(turns[-1].text) if self.meanings else {})

    def rank(self, requests: Sequence[Request]) -> list[tuple[Response, list[Choice]]]:
        """What the model heard and planned, and the candidates that pass the checks, best first."""
        found = [self.search(request.turns) for request in requests]
        shortlists = [self._shortlist(*each) for each in zip(requests, found, strict=True)]
        scored = self.gains(
            [
                replace(request, candidates=tuple(self._entries[at].text for at in shortlist))
                for request, shortlist in zip(requests, shortlists, strict=True)
            ]
        )
        ranked = []
        for matches, shortlist, (response, gains) in zip(found, shortlists, scored, strict=True):
            choices = []
            for at, gain, likelihood in zip(shortlist, gains, response.likelihoods, strict=True):
                entry = self._entries[at]
                if _clashes(entry, response):
                    continue
                evidence = {name: float(values[at]) for name, values in matches.items()}
                evidence |= {"gain": float(gain), **_agreement(entry, response)}
                choices.append(Choice(entry, evidence, likelihood.tokens))
            ranked.append((response, _best_first(choices)))
        return ranked

    def gains(self, requests: Sequence[Request]) -> list[tuple[Response, Scores]]:
        """log p(candidate | history, plan) − log p(candidate), in nats.

        By likelihood alone, the shortest and commonest reply would always win.
        """
        if len(self._priors) > _REMEMBERED:
            self._priors.clear()
        texts = dict.fromkeys(text for request in requests for text in request.candidates)
        if new := tuple(text for text in texts if text not in self._priors):
            [prior] = self._responder.respond([Request((), candidates=new, generate=False)])
            self._priors.update(zip(new, (each.nll for each in prior.likelihoods), strict=True))
        responses = self._responder.respond([replace(each, generate=False) for each in requests])
        return [
            (
                response,
                np.array([self._priors[text] for text in request.candidates])
                - np.array([each.nll for each in response.likelihoods]),
            )
            for request, response in zip(requests, responses, strict=True)
        ]

    def _shortlist(self, request: Request, matches: Mapping[str, Scores]) -> list[int]:
        """A plan that a carer set is binding; the model's own only counts towards the score."""
        rough = np.sum([WEIGHTS[name] * values for name, values in matches.items()], axis=0)
        rough = np.where(matches.get("cue_meaning", 0) < _FARTHEST, -np.inf, rough)
        checker, wanted = Checker(request.turns), request.plan.items()
        order = np.argsort(-rough, kind="stable")[: np.count_nonzero(rough >= _FLOOR)].tolist()
        steered = (at for at in order if wanted <= self._entries[at].labels.items())
        fit = (at for at in steered if not checker.fault(self._entries[at].text))
        return list(islice(fit, _CANDIDATES))


def _best_first(choices: Sequence[Choice]) -> list[Choice]:
    ordered = sorted(choices, key=lambda choice: -choice.score_without_decoder)
    least = ordered[0].score_without_decoder - _DECODERS_MARGIN if ordered else 0
    close = sum(choice.score_without_decoder >= least for choice in ordered)
    return sorted(ordered[:close], key=lambda choice: -choice.score) + ordered[close:]


def _clashes(entry: Entry, response: Response) -> bool:
    """A reply to good news must not be given to bad, however many words the two share."""
    then, now = entry.labels.get("emotion", ""), response.heard.get("emotion", "")
    return _VALENCE.get(then, 0) * _VALENCE.get(now, 0) < 0


def _agreement(entry: Entry, response: Response) -> dict[str, float]:
    """Whether the reply has the planned labels, and once answered the emotion that was heard."""
    emotion = response.heard.get("emotion")
    return {
        "plan": sum(entry.labels.get(name) == value for name, value in response.plan.items()),
        "emotion": emotion is not None and entry.labels.get("emotion") == emotion,
    }
