"""The listener's turns that DCKS learns from. No torch is imported."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from corpora.conversation import Conversation, Turn
from corpora.sequences import Flattened, fixed_sample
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


def exchanges(conversations: Sequence[Conversation], limit: int = 0) -> Sequence[Exchange]:
    """Every listener's turn with what came before it, or a fixed sample of ``limit`` of them."""
    return fixed_sample(Flattened(_exchanges_of, conversations), limit)


def _exchanges_of(conversation: Conversation) -> list[Exchange]:
    turns, emotion = conversation.turns, conversation.emotion
    return [Exchange(turns[:i], turns[i].text, emotion) for i in conversation.reply_positions]


def all_asked(examples: Iterable[Exchange]) -> Iterator[str]:
    """The utterances that may need knowledge, under any `knowledge.turns`, with repeats."""
    return chain.from_iterable(asked_about(each.history, MAX_KNOWLEDGE_TURNS) for each in examples)


def utterances_of(examples: Iterable[Exchange]) -> list[str]:
    """The distinct utterances that may need knowledge."""
    return list(dict.fromkeys(all_asked(examples)))


def emotions_of(examples: Sequence[Exchange]) -> list[str]:
    """The labels to tell apart. One label alone teaches nothing, so it counts as none."""
    labels = sorted({example.emotion for example in examples if example.emotion})
    return labels if len(labels) > 1 else []
