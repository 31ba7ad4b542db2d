"""The listener's turns that DCKS learns from. No torch is imported."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from random import Random
from typing import NamedTuple

from corpora.conversation import Conversation, Turn
from models.dcks.config import MAX_KNOWLEDGE_TURNS
from models.knowledge import RELATIONS, Inferences

# A history, and what was inferred from it if knowledge is on.
InformedHistory = tuple[Sequence[Turn], Inferences | None]


class Exchange(NamedTuple):
    history: tuple[Turn, ...]
    reply: str
    emotion: str | None


def last_speaker_text(turns: Sequence[Turn]) -> str:
    return asked_about(turns, 1)[0]


def asked_about(turns: Sequence[Turn], count: int) -> list[str]:
    """The speaker's latest utterances, oldest first, for the knowledge model."""
    return [turn.text for turn in turns if turn.role == "speaker"][-count:] or [""]


def merged(inferences: Sequence[Inferences]) -> Inferences:
    """Join several utterances' inferences, with each one's best before any one's second."""
    ranks = {name: zip_longest(*(each[name] for each in inferences)) for name in RELATIONS}
    return {name: list(dict.fromkeys(filter(None, chain(*ranks[name])))) for name in RELATIONS}


def exchanges(conversations: Sequence[Conversation], limit: int = 0) -> list[Exchange]:
    """Every listener's turn with what came before it, or a fixed sample of ``limit`` of them."""
    examples = [
        Exchange(conversation.turns[:i], conversation.turns[i].text, conversation.emotion)
        for conversation in conversations
        for i in conversation.reply_positions
    ]
    return Random(0).sample(examples, limit) if 0 < limit < len(examples) else examples


def utterances_of(examples: Sequence[Exchange]) -> list[str]:
    """The distinct utterances that may need knowledge, under any `knowledge.turns`."""
    asked = (asked_about(example.history, MAX_KNOWLEDGE_TURNS) for example in examples)
    return list(dict.fromkeys(chain.from_iterable(asked)))


def emotions_of(examples: Sequence[Exchange]) -> list[str]:
    """The labels to tell apart. One label alone teaches nothing, so it counts as none."""
    labels = sorted({example.emotion for example in examples if example.emotion})
    return labels if len(labels) > 1 else []
