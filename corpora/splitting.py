"""Assigning conversations to splits, and subsampling them, by a hash of their text."""

import hashlib

from corpora.conversation import Conversation


def _text(conversation: Conversation) -> str:
    """Only text counts, so correcting a label or an id never moves a conversation."""
    return "\0".join(turn.text for turn in conversation.turns)


def text_digest(conversation: Conversation) -> bytes:
    return hashlib.sha256(_text(conversation).encode()).digest()


def split_of_text(text: str) -> str:
    tenth = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8]) % 10
    return {8: "valid", 9: "test"}.get(tenth, "train")


def hashed_split(conversation: Conversation) -> str:
    return split_of_text(_text(conversation))


def keep(conversations: list[Conversation], count: int) -> list[Conversation]:
    """Choose ``count`` by hash, in their own order. A larger count keeps all of a smaller one's."""
    if count >= len(conversations):
        return conversations
    ranks = [text_digest(conversation)[8:] for conversation in conversations]
    chosen = sorted(range(len(ranks)), key=ranks.__getitem__)[:count]
    return [conversations[position] for position in sorted(chosen)]
