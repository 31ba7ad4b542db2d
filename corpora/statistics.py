"""Corpus statistics: sizes, turn lengths and label counts."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from corpora.conversation import LABELS, Conversation

HAN = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_WORD = re.compile(f"[{HAN}]|[^\\W{HAN}]+(?:['’][a-z]+)?")


@dataclass(frozen=True)
class Statistics:
    """The size of some conversations. Lengths count each Chinese character or word as one."""

    conversations: int
    turns: int
    listener_replies: int
    turns_per_conversation: float
    speaker_turn_length: float
    listener_turn_length: float
    longest_turn: int
    labels: dict[str, dict[str, int]]


def describe(conversations: Sequence[Conversation]) -> Statistics:
    lengths: dict[str, list[int]] = {"speaker": [], "listener": []}
    for conversation in conversations:
        for turn in conversation.turns:
            lengths[turn.role].append(len(_WORD.findall(turn.text)))
    all_lengths = [*lengths["speaker"], *lengths["listener"]]
    return Statistics(
        conversations=len(conversations),
        turns=len(all_lengths),
        listener_replies=sum(len(conversation.reply_positions) for conversation in conversations),
        turns_per_conversation=_ratio(len(all_lengths), len(conversations)),
        speaker_turn_length=_ratio(sum(lengths["speaker"]), len(lengths["speaker"])),
        listener_turn_length=_ratio(sum(lengths["listener"]), len(lengths["listener"])),
        longest_turn=max(all_lengths, default=0),
        labels=label_counts(conversations),
    )


def label_counts(conversations: Sequence[Conversation]) -> dict[str, dict[str, int]]:
    """Count the values of each label that occurs, from the most frequent down."""
    counts: dict[str, Counter[str]] = {
        name: Counter() for name in (*LABELS, "conversation_emotion")
    }
    for conversation in conversations:
        for turn in conversation.turns:
            for name, value in turn.labels.items():
                counts[name][value] += 1
        if conversation.emotion:
            counts["conversation_emotion"][conversation.emotion] += 1
    return {name: dict(values.most_common()) for name, values in counts.items() if values}


def count_characters(conversations: Iterable[Conversation]) -> Counter[str]:
    characters: Counter[str] = Counter()
    for conversation in conversations:
        characters.update("".join(turn.text for turn in conversation.turns))
    return characters


def detect_language(conversations: Iterable[Conversation]) -> str:
    """Return "zh" or "en". A Chinese character counts as much as three letters."""
    counts = count_characters(conversations)
    characters, letters = (
        sum(counts[each] for each in re.findall(pattern, "".join(counts)))
        for pattern in (f"[{HAN}]", "[A-Za-z]")
    )
    return "en" if letters > 3 * characters else "zh"


def _ratio(total: int, count: int) -> float:
    return round(total / count, 2) if count else 0.0
