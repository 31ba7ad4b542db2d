"""Hits@1 of 20: how often the listener ranks the true reply first among twenty candidates."""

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
from warmline.listener.sentence_encoder import SentenceEncoder
from warmline.tfidf import Scores, TfIdf, terms, topic_terms

_CANDIDATES = 20
_BATCH_SIZE = 8


@dataclass(frozen=True)
class RankingFeatures:
    """The candidates' ranking features. Each is [turns, 20], with the true reply in column 0."""

    # How much more likely the model finds the reply with its history than without.
    gain: Scores
    # The listener's own TF-IDF, which favours the last turn.
    overlap: Scores
    # scikit-learn's TF-IDF of the whole history.
    whole_history: Scores
    # The sentence encoder's similarity to the last turn, or zero if there is no encoder.
    meaning: Scores

    def score(self, weights: Mapping[str, float] = WEIGHTS) -> Scores:
        """The listener's score without cues and labels, which only a bank's replies have."""
        parts = (weights[name] * getattr(self, name) for name in ("gain", "overlap", "meaning"))
        return np.asarray(sum(parts))


def ranking_requests(
    conversations: Sequence[Conversation], limit: int | None = None, seed: int = 0
) -> list[Request]:
    """Draw ``limit`` listener's turns, each with 19 distractors from other conversations."""
    random, requests = Random(seed), []
    turns = [(c, position) for c in conversations for position in c.reply_positions]
    if limit is not None and limit < len(turns):
        turns = random.sample(turns, limit)
    pool = list(dict.fromkeys(c.turns[position].text for c, position in turns))
    for conversation, position in turns:
        excluded = {turn.text for turn in conversation.turns}
        drawn = random.sample(pool, min(len(pool), _CANDIDATES + len(excluded)))
        distractors = [text for text in drawn if text not in excluded]
        candidates = (conversation.turns[position].text, *distractors)[:_CANDIDATES]
        if len(candidates) < _CANDIDATES:
            raise InputError(f"There are too few replies to draw {_CANDIDATES} different ones.")
        requests.append(Request(conversation.turns[:position], candidates=candidates))
    return requests


def ranking_features(
    responder: Responder,
    requests: Sequence[Request],
    train: Sequence[Conversation],
    encoder: SentenceEncoder | None = None,
) -> RankingFeatures:
    """Compute every candidate's features. Both kinds of TF-IDF are fitted on ``train``."""
    texts = [turn.text for conversation in train for turn in conversation.turns]
    listener_tfidf = TfIdf([topic_terms(text) for text in texts])
    plain_tfidf = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit(map(terms, texts))
    ranker = Ranker(responder, ())
    gains = [
        gain
        for start in range(0, len(requests), _BATCH_SIZE)
        for _, gain in ranker.pmi_scores(requests[start : start + _BATCH_SIZE])
    ]
    overlaps, whole_history = [], []
    for request in requests:
        overlaps.append(listener_tfidf.overlaps(request.turns, request.candidates))
        history = [term for turn in request.turns for term in terms(turn.text)]
        vectors = plain_tfidf.transform([history, *map(terms, request.candidates)])
        whole_history.append((vectors[1:] @ vectors[0].T).toarray()[:, 0])
    similarities = _similarities(encoder, requests) if encoder else np.zeros_like(overlaps)
    return RankingFeatures(
        np.array(gains), np.array(overlaps), np.array(whole_history), similarities
    )


def _similarities(encoder: SentenceEncoder, requests: Sequence[Request]) -> Scores:
    texts = [text for r in requests for text in (r.turns[-1].text, *r.candidates)]
    embeddings = encoder.encode(texts).reshape(len(requests), 1 + _CANDIDATES, -1)
    return np.array([similarity(vectors[1:], vectors[0]) for vectors in embeddings])


def hits_at_1(scores: Scores) -> Scores:
    """Map [turns, 20] to [turns]: 1 if the true reply is first. Replies that tie share the 1."""
    best = scores == scores.max(1, keepdims=True)
    return np.asarray(best[:, 0] / best.sum(1))


def ranking_metrics(features: RankingFeatures) -> dict[str, float]:
    """Hits@1 in percent for the listener, its ablations and two TF-IDF floors."""
    correct = {
        "listener": hits_at_1(features.score()),
        "without_meaning": hits_at_1(features.score(WEIGHTS | {"meaning": 0})),
        "without_model": hits_at_1(features.score(WEIGHTS | {"gain": 0})),
        "model_alone": hits_at_1(features.gain),
        "tfidf_recent_turns": hits_at_1(features.overlap),
        "tfidf_whole_history": hits_at_1(features.whole_history),
    }
    floor = max(correct["tfidf_recent_turns"], correct["tfidf_whole_history"], key=np.sum)
    lead = correct["listener"] - floor
    return {name: 100 * float(by_turn.mean()) for name, by_turn in correct.items()} | {
        "lead_over_tfidf": 100 * float(lead.mean()),
        "lead_standard_error": 100 * float(lead.std() / len(lead) ** 0.5),
    }
