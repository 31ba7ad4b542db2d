"""How often the true reply is ranked first among twenty: hits@1 of 20."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from corpora.conversation import Conversation
from corpora.errors import InputError
from models.responder import Request, Responder
from warmline.listener.embeddings import similarity
from warmline.listener.ranking import WEIGHTS, Ranker
from warmline.listener.search import Scores, TfIdf, terms, topic_terms
from warmline.listener.sentence_encoder import SentenceEncoder

CHOICES = 20
_BATCH = 8


@dataclass(frozen=True)
class Evidence:
    """Each is [turns, 20], with the true reply first."""

    gain: Scores
    # The listener's own TF-IDF, which favours the last turn.
    overlap: Scores
    # scikit-learn's, of the whole history.
    whole_history: Scores
    # The sentence encoder's likeness to the last turn; zero without one.
    meaning: Scores

    def score(self, weights: Mapping[str, float] = WEIGHTS) -> Scores:
        """These candidates are not a bank's, so they have no cues or labels to go by."""
        parts = (weights[name] * getattr(self, name) for name in ("gain", "overlap", "meaning"))
        return np.asarray(sum(parts))


def questions(
    conversations: Sequence[Conversation], limit: int | None = None, seed: int = 0
) -> list[Request]:
    """``limit`` listener turns, each with nineteen of the others' replies.

    No wrong reply comes from the turn's own conversation.
    """
    random, requests = Random(seed), []
    places = [(each, at) for each in conversations for at in each.reply_positions]
    if limit is not None and limit < len(places):
        places = random.sample(places, limit)
    pool = list(dict.fromkeys(conversation.turns[at].text for conversation, at in places))
    for conversation, at in places:
        own = {turn.text for turn in conversation.turns}
        drawn = random.sample(pool, min(len(pool), CHOICES + len(own)))
        others = [text for text in drawn if text not in own][: CHOICES - 1]
        if len(others) < CHOICES - 1:
            raise InputError(f"There are too few replies to draw {CHOICES} different ones.")
        candidates = (conversation.turns[at].text, *others)
        requests.append(Request(conversation.turns[:at], candidates=candidates))
    return requests


def gather(
    responder: Responder,
    requests: Sequence[Request],
    train: Sequence[Conversation],
    encoder: SentenceEncoder | None = None,
) -> Evidence:
    """Both TF-IDFs count their terms in ``train``."""
    texts = [turn.text for conversation in train for turn in conversation.turns]
    ours, ranker = TfIdf([topic_terms(text) for text in texts]), Ranker(responder, ())
    theirs = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit(map(terms, texts))
    gains = [
        gain
        for at in range(0, len(requests), _BATCH)
        for _, gain in ranker.gains(requests[at : at + _BATCH])
    ]
    whole = []
    for request in requests:
        history = [term for turn in request.turns for term in terms(turn.text)]
        vectors = theirs.transform([history, *map(terms, request.candidates)])
        whole.append((vectors[1:] @ vectors[0].T).toarray()[:, 0])
    overlaps = [ours.overlaps(request.turns, request.candidates) for request in requests]
    meanings = _meanings(encoder, requests) if encoder else np.zeros_like(overlaps)
    return Evidence(np.array(gains), np.array(overlaps), np.array(whole), meanings)


def _meanings(encoder: SentenceEncoder, requests: Sequence[Request]) -> Scores:
    texts = [text for each in requests for text in (each.turns[-1].text, *each.candidates)]
    vectors = encoder.encode(texts).reshape(len(requests), 1 + CHOICES, -1)
    return np.array([similarity(own[1:], own[0]) for own in vectors])


def hits(scores: Scores) -> Scores:
    """[turns, 20] -> [turns]. Replies that tie for first share the hit."""
    best = scores == scores.max(1, keepdims=True)
    return np.asarray(best[:, 0] / best.sum(1))


def ranking_metrics(evidence: Evidence) -> dict[str, float]:
    """Percentages."""
    found = {
        "listener": hits(evidence.score()),
        "without_meaning": hits(evidence.score(WEIGHTS | {"meaning": 0})),
        "without_model": hits(evidence.score(WEIGHTS | {"gain": 0})),
        "model_alone": hits(evidence.gain),
        "tfidf_recent_turns": hits(evidence.overlap),
        "tfidf_whole_history": hits(evidence.whole_history),
    }
    floor = max(found["tfidf_recent_turns"], found["tfidf_whole_history"], key=np.sum)
    lead = found["listener"] - floor
    return {name: 100 * float(each.mean()) for name, each in found.items()} | {
        "lead_over_tfidf": 100 * float(lead.mean()),
        "lead_standard_error": 100 * float(lead.std() / len(lead) ** 0.5),
    }
