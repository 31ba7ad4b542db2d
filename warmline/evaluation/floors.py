"""What methods that understand nothing would score. A model has to beat these to show anything."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from corpora.conversation import Conversation
from corpora.corpus import Corpus
from warmline.evaluation.constant_reply import choose_constant
from warmline.evaluation.metrics import confusions
from warmline.evaluation.scoring import LabelScope, ScoredConversation
from warmline.evaluation.systems import System, answering

FLOOR_NAMES = ("constant", "echo", "majority", "tf-idf")


class _Example(NamedTuple):
    conversation: int
    text: str
    gold: str


def floors_for(
    systems: Sequence[System], corpus: Corpus, split: str, language: str, seed: int
) -> tuple[list[System], list[str]]:
    """The floors of what ``systems`` were scored on, and notes on any that is missing or flawed."""
    notes: list[str] = []
    writers = [system for system in systems if system.writes]
    floors = [shuffled(system, seed) for system in writers if len(system.replies) > 1]
    if writers:
        floors += _reply_floors(corpus, split, language, notes)
    scopes = {name: s.scored[0].label_scope for s in systems for name in confusions(s.scored)}
    if scopes:
        floors += _label_floors(scopes, corpus, split, language, notes)
    return floors, notes


def shuffled(system: System, seed: int) -> System:
    """Each reply moves to another conversation, unless one holds over half of the turns."""
    random, replies = Random(seed), system.replies
    conversations = [record.conversation for record in system.scored]
    turns = [
        (each.id, at)
        for each in random.sample(conversations, len(conversations))
        for at in random.sample(each.reply_positions, len(each.reply_positions))
    ]
    step = min(max(len(each.reply_positions) for each in conversations), len(turns) // 2)
    donors = dict(zip(turns, turns[step:] + turns[:step], strict=True))
    scored = answering(conversations, lambda each, at: replies[donors[each.id, at]].reply or "")
    description = f"the replies of {system.name}, each moved to another conversation"
    return System(f"{system.name}, shuffled", "floor", description, scored, system.name)


def _references(conversations: Sequence[Conversation]) -> list[str]:
    return [each.turns[at].text for each in conversations for at in each.reply_positions]


def _reply_floors(corpus: Corpus, split: str, language: str, notes: list[str]) -> Iterator[System]:
    conversations = corpus.splits[split]
    if references := _references(corpus.valid):
        reply = choose_constant(_references(corpus.train) or references, references, language)
        # A description is printed and tracked, and this reply is made of the data's sentences.
        quoted = "the same reply" if corpus.origin == "private" else f"“{reply}”"
        description = f"always {quoted}, chosen on validation"
        yield System("constant", "floor", description, answering(conversations, lambda *_: reply))
        if split == "valid":
            notes.append("The constant reply was chosen on this same split, which flatters it.")
    else:
        notes.append(
            "There is no constant floor: the data has no validation reply to choose it on."
        )
    echoes = answering(conversations, lambda each, at: each.turns[at - 1].text)
    yield System("echo", "floor", "the last utterance, said back", echoes)


def _examples(
    conversations: Sequence[Conversation], label: str, scope: LabelScope
) -> list[_Example]:
    """The turns on which a model is scored. A conversation's label is guessed at each reply."""
    if scope == "turn":
        return [
            _Example(row, turn.text, gold)
            for row, each in enumerate(conversations)
            for turn in each.turns
            if (gold := turn.labels.get(label))
        ]
    return [
        _Example(row, " ".join(turn.text for turn in each.turns[:at]), each.emotion)
        for row, each in enumerate(conversations)
        for at in each.reply_positions
        if each.emotion
    ]


def _label_floors(
    scopes: dict[str, LabelScope], corpus: Corpus, split: str, language: str, notes: list[str]
) -> Iterator[System]:
    majority, learnt = ([ScoredConversation(c) for c in corpus.splits[split]] for _ in range(2))
    for label, scope in scopes.items():
        train, scored = (_examples(corpus.splits[s], label, scope) for s in ("train", split))
        if not train:
            notes.append(f"No {label} label is in train, so the majority is this split's own.")
        commonest = Counter(each.gold for each in train or scored).most_common(1)[0][0]
        for each in scored:
            majority[each.conversation].labels.append((label, each.gold, commonest))
        if (guesses := _classify(train, [each.text for each in scored], language)) is None:
            notes.append(f"There is no TF-IDF floor for {label}: train has too little to learn.")
            continue
        for each, guess in zip(scored, guesses, strict=True):
            learnt[each.conversation].labels.append((label, each.gold, guess))
    yield System("majority", "floor", "always the commonest label in training", majority)
    if confusions(learnt):
        terms = "character 1- and 2-grams" if language == "zh" else "words"
        description = (
            f"logistic regression on TF-IDF of {terms}, "
            f"from {len(corpus.train):,} training conversations"
        )
        yield System("tf-idf", "floor", description, learnt)


def _classify(train: Sequence[_Example], texts: Sequence[str], language: str) -> list[str] | None:
    if len({each.gold for each in train}) < 2:
        return None
    terms = {"analyzer": "char", "ngram_range": (1, 2)} if language == "zh" else {}
    vectorizer = TfidfVectorizer(sublinear_tf=True, min_df=2, **terms)
    try:
        features = vectorizer.fit_transform([each.text for each in train])
    except ValueError:  # No term occurs twice.
        return None
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = LogisticRegression(C=10, max_iter=300).fit(features, [each.gold for each in train])
    return list(model.predict(vectorizer.transform(texts)).tolist())
