"""The systems that are compared (models, files of replies and floors), and their names."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from corpora.conversation import Conversation
from warmline.evaluation.replies_file import FileReply, TurnKey
from warmline.evaluation.scoring import ScoredConversation, ScoredReply

# A file is taken to have predicted this on a turn where it gives no emotion.
_NO_ANSWER = "(no answer)"


@dataclass(frozen=True)
class System:
    name: str
    kind: Literal["model", "file", "floor"]
    description: str
    # One record for each conversation of the split, in its order.
    scored: Sequence[ScoredConversation]
    # For a shuffled floor, the name of the system whose replies it holds.
    shuffles: str | None = None

    @property
    def replies(self) -> dict[TurnKey, ScoredReply]:
        return {(r.conversation.id, turn.position): turn for r in self.scored for turn in r.replies}

    @property
    def has_replies(self) -> bool:
        return any(turn.reply is not None for turn in self.replies.values())


def with_replies(
    conversations: Sequence[Conversation], reply: Callable[[Conversation, int], str]
) -> list[ScoredConversation]:
    """Build records in which each listener's turn has ``reply(conversation, position)``."""
    return [
        ScoredConversation(
            c, [ScoredReply(i, c.turns[i].text, reply(c, i)) for i in c.reply_positions]
        )
        for c in conversations
    ]


def score_replies_file(
    conversations: Sequence[Conversation], replies: Mapping[TurnKey, FileReply], emotions: bool
) -> list[ScoredConversation]:
    """Build records of a file's replies. With ``emotions``, score its emotions too, in any case."""
    scored = with_replies(conversations, lambda c, i: replies[c.id, i].text)
    gold_spelling = {c.emotion.casefold(): c.emotion for c in conversations if c.emotion}
    for record in scored:
        for turn in record.replies:
            if predicted := replies[record.conversation.id, turn.position].emotion:
                turn.heard = {"emotion": gold_spelling.get(predicted.casefold(), predicted)}
            if emotions and (gold := record.conversation.emotion):
                record.labels.append(("emotion", gold, turn.heard.get("emotion", _NO_ANSWER)))
    return scored


def file_stem(name: str) -> str:
    return re.sub(r"[^\w@.-]+", "-", name).strip(".-")[:60] or "system"


def distinct_names(requested: Iterable[str], reserved: Iterable[str]) -> list[str]:
    """Number the names that would share a file, even on a disk that ignores letter case."""
    taken, names = set(reserved), []
    for name in requested:
        # A floor's name ends in ", shuffled", and its scores would replace this system's.
        name = name.replace(", shuffled", " shuffled")
        unique, number = name, 1
        while file_stem(unique).casefold() in taken:
            number += 1
            unique = f"{name[:50]}-{number}"
        taken.add(file_stem(unique).casefold())
        names.append(unique)
    return names
