"""The listener's turns that DCKS learns from. No torch is imported."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from corpora.conversation import Conversation, Turn


class Exchange(NamedTuple):
    history: tuple[Turn, ...]
    reply: str
    emotion: str | None


def last_speaker_text(turns: Sequence[Turn]) -> str:
    """The speaker's last utterance, which is what the knowledge model is asked about."""
    return next((turn.text for turn in reversed(turns) if turn.role == "speaker"), "")


def exchanges(conversations: Sequence[Conversation], limit: int = 0) -> list[Exchange]:
    """Every listener's turn with what came before it, or a fixed sample of ``limit`` of them."""
    examples = [
        Exchange(conversation.turns[:i], conversation.turns[i].text, conversation.emotion)
        for conversation in conversations
        for i in conversation.reply_positions
    ]
    return Random(0).sample(examples, limit) if 0 < limit < len(examples) else examples


def utterances_of(examples: Sequence[Exchange]) -> list[str]:
    """The distinct utterances that need knowledge."""
    return list(dict.fromkeys(last_speaker_text(example.history) for example in examples))


def emotions_of(examples: Sequence[Exchange]) -> list[str]:
    """The labels to tell apart. One label alone teaches nothing, so it counts as none."""
    labels = sorted({example.emotion for example in examples if example.emotion})
    return labels if len(labels) > 1 else []
