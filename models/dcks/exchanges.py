"""The listener's turns that DCKS learns from. This module does not import torch."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from corpora.conversation import Conversation, Turn


class Exchange(NamedTuple):
    history: tuple[Turn, ...]
    reply: str
    emotion: str | None


def last_said(turns: Sequence[Turn]) -> str:
    """The utterance that knowledge is about: the speaker's last."""
    return next((turn.text for turn in reversed(turns) if turn.role == "speaker"), "")


def exchanges(conversations: Sequence[Conversation], limit: int = 0) -> list[Exchange]:
    """Every listener's turn with what came before it, or a fixed sample of ``limit`` of them."""
    found = [
        Exchange(each.turns[:at], each.turns[at].text, each.emotion)
        for each in conversations
        for at in each.reply_positions
    ]
    return Random(0).sample(found, limit) if 0 < limit < len(found) else found


def utterances_of(found: Sequence[Exchange]) -> list[str]:
    """What knowledge is needed for, each once."""
    return list(dict.fromkeys(last_said(each.history) for each in found))


def emotions_of(found: Sequence[Exchange]) -> list[str]:
    """The labels to tell apart. One label alone teaches nothing, so it counts as none."""
    labels = sorted({each.emotion for each in found if each.emotion})
    return labels if len(labels) > 1 else []
