"""Which split a conversation belongs to, and which conversations a smaller run keeps."""

import hashlib
import re

from corpora.conversation import Conversation
from corpora.report import Report, excerpt

_NAMES = {
    "train": re.compile(r"(?<![a-z])train(ing|set)?(?![a-z])|[训訓][练練]集"),
    "valid": re.compile(r"(?<![a-z])(val|valid|validation|dev)(set)?(?![a-z])|[验驗][证證]集"),
    "test": re.compile(r"(?<![a-z])test(ing|set)?(?![a-z])|[测測][试試]集"),
}


def named_split(name: str) -> str | None:
    """The split that is a word of ``name``: ``zh_dev_human`` has one and ``latest`` has none."""
    name = name.casefold()
    found = [split for split, word in _NAMES.items() if word.search(name)]
    return found[0] if len(found) == 1 else None


def read_split(written: str | None, report: Report, number: int) -> str | None:
    split = named_split(written) if written else None
    if written and not split:
        report.problem(f"the split {excerpt(written)} is not train, valid or test.", number)
    return split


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
