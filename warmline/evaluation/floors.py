"""Floors: trivial baselines that a model must beat before its scores mean anything."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from corpora.conversation import Conversation
from corpora.corpus import Corpus
from corpora.splitting import subsample
from warmline.evaluation.constant_reply import best_constant_reply
from warmline.evaluation.metrics import confusion_counts
from warmline.evaluation.scoring import PLANNED, LabelScope, ScoredConversation
from warmline.evaluation.systems import System, with_replies

FLOOR_NAMES = ("constant", "echo", "majority", "tf-idf")
# The floors hold their n-grams in memory, so they learn from a sample of a larger split.
MAX_TRAIN_CONVERSATIONS = 20_000
_MAX_VALID_CONVERSATIONS = 5_000


class _LabelledText(NamedTuple):
    conversation_index: int
    text: str
    gold: str


def floors_for(
    systems: Sequence[System], corpus: Corpus, split: str, language: str, seed: int
) -> tuple[list[System], list[str]]:
    """Return floors for the metrics that ``systems`` have, and notes on missing or flawed ones."""
    notes: list[str] = []
    conversations = list(corpus.splits[split])  # one copy, which all the floors share
    corpus = replace(corpus, train=subsample(corpus.train, MAX_TRAIN_CONVERSATIONS))
    generators = [system for system in systems if system.has_replies]
    floors = [shuffled_floor(system, seed) for system in generators if len(system.replies) > 1]
    if generators:
        floors += _reply_floors(corpus, conversations, split, language, notes)
    scopes = {
        label: system.scored[0].label_scope
        for system in systems
        for label in confusion_counts(system.scored)
    }
    if scopes:
        floors += _label_floors(scopes, corpus, conversations, language, notes)
    return floors, notes


def shuffled_floor(system: System, seed: int) -> System:
    """Move each reply to another conversation, unless one conversation has over half the turns."""
    random = Random(seed)
    conversations = [record.conversation for record in system.scored]
    turns = [
        (conversation.id, position)
        for conversation in random.sample(conversations, len(conversations))
        for position in random.sample(
            conversation.reply_positions, len(conversation.reply_positions)
        )
    ]
    # Rotating by the longest conversation's length moves every reply out of its conversation.
    shift = min(max(len(c.reply_positions) for c in conversations), len(turns) // 2)
    sources = dict(zip(turns, turns[shift:] + turns[:shift], strict=True))
    replies = system.replies
    scored = with_replies(conversations, lambda c, i: replies[sources[c.id, i]].reply or "")
    description = f"the replies of {system.name}, each moved to another conversation"
    return System(f"{system.name}, shuffled", "floor", description, scored, shuffles=system.name)


def _reply_floors(
    corpus: Corpus,
    conversations: Sequence[Conversation],
    split: str,
    language: str,
    notes: list[str],
) -> Iterator[System]:
    if references := _references(subsample(corpus.valid, _MAX_VALID_CONVERSATIONS)):
        reply = best_constant_reply(_references(corpus.train) or references, references, language)
        # Descriptions go to MLflow, and this reply is made of the corpus's own sentences.
        quoted = "the same reply" if corpus.origin == "private" else f"“{reply}”"
        scored = with_replies(conversations, lambda *_: reply)
        yield System("constant", "floor", f"always {quoted}, chosen on validation", scored)
        if split == "valid":
            notes.append("The constant reply was chosen on this same split, which flatters it.")
    else:
        notes.append("There is no constant floor, because the data has no validation reply.")
    echoes = with_replies(conversations, lambda c, i: c.turns[i - 1].text)
    yield System("echo", "floor", "the last utterance, said back", echoes)


def _references(conversations: Sequence[Conversation]) -> list[str]:
    return [c.turns[position].text for c in conversations for position in c.reply_positions]


def _label_floors(
    scopes: dict[str, LabelScope],
    corpus: Corpus,
    scored: Sequence[Conversation],
    language: str,
    notes: list[str],
) -> Iterator[System]:
    majority = [ScoredConversation(conversation) for conversation in scored]
    tfidf = [ScoredConversation(conversation) for conversation in scored]
    for label, scope in scopes.items():
        train = _labelled_texts(corpus.train, label, scope)
        test = _labelled_texts(scored, label, scope)
        if not train:
            notes.append(f"No {label} label is in train, so the majority is this split's own.")
        [(commonest, _)] = Counter(example.gold for example in train or test).most_common(1)
        for index, _, gold in test:
            majority[index].labels.append((label, gold, commonest))
        if (predictions := _predict_by_tfidf(train, test, language)) is None:
            notes.append(f"There is no TF-IDF floor for {label}: train has too little to learn.")
            continue
        for (index, _, gold), predicted in zip(test, predictions, strict=True):
            tfidf[index].labels.append((label, gold, predicted))
    yield System("majority", "floor", "always the commonest label in training", majority)
    if confusion_counts(tfidf):
        terms = "character 1- and 2-grams" if language == "zh" else "words"
        source = f"{len(corpus.train):,} training conversations"
        description = f"logistic regression on TF-IDF of {terms}, from {source}"
        yield System("tf-idf", "floor", description, tfidf)


def _labelled_texts(
    conversations: Sequence[Conversation], label: str, scope: LabelScope
) -> list[_LabelledText]:
    """The inputs that a model is scored on. A conversation's label is predicted at each reply."""
    if label.startswith(PLANNED):
        return [
            _LabelledText(index, conversation.turns[position - 1].text, gold)
            for index, conversation in enumerate(conversations)
            for position in conversation.reply_positions
            if (gold := conversation.turns[position].labels.get(label.removeprefix(PLANNED)))
        ]
    if scope == "turn":
        return [
            _LabelledText(index, turn.text, gold)
            for index, conversation in enumerate(conversations)
            for turn in conversation.turns
            if (gold := turn.labels.get(label))
        ]
    return [
        _LabelledText(index, " ".join(turn.text for turn in conversation.turns[:position]), gold)
        for index, conversation in enumerate(conversations)
        for position in conversation.reply_positions
        if (gold := conversation.emotion)
    ]


def _predict_by_tfidf(
    train: Sequence[_LabelledText], test: Sequence[_LabelledText], language: str
) -> list[str] | None:
    gold = [example.gold for example in train]
    if len(set(gold)) < 2:
        return None
    terms = {"analyzer": "char", "ngram_range": (1, 2)} if language == "zh" else {}
    vectorizer = TfidfVectorizer(sublinear_tf=True, min_df=2, **terms)
    try:
        features = vectorizer.fit_transform(example.text for example in train)
    except ValueError:  # No term occurs twice.
        return None
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        classifier = LogisticRegression(C=10, max_iter=300).fit(features, gold)
    return classifier.predict(vectorizer.transform(example.text for example in test)).tolist()
