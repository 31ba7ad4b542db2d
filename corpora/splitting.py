"""Assigning conversations to splits, and subsampling them, by a hash of their text."""

import hashlib
from collections.abc import Sequence
from heapq import nsmallest

from corpora.conversation import Conversation
from corpora.sequences import Spool


def text_digest(conversation: Conversation) -> bytes:
    """Hash only the text, so that correcting a label or an id never moves a conversation."""
    return hashlib.sha256("\0".join(turn.text for turn in conversation.turns).encode()).digest()


def split_of_digest(digest: bytes) -> str:
    """Divide SHA-256 digests 8:1:1 among train, valid and test."""
    return {8: "valid", 9: "test"}.get(int.from_bytes(digest[:8]) % 10, "train")


def subsample(conversations: Sequence[Conversation], count: int) -> Sequence[Conversation]:
    """Choose ``count`` by hash, in their own order. A larger count keeps all of a smaller one's."""
    if count >= len(conversations):
        return conversations
    ranks = ((text_digest(each)[8:], position) for position, each in enumerate(conversations))
    chosen = sorted(position for _, position in nsmallest(count, ranks))
    return Spool(conversations[position] for position in chosen)
