"""Replies to show beside the figures, chosen by a hash so that nobody picks the good ones."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from warmline.evaluation.scoring import ScoredConversation


def sample_replies(scored: Sequence[ScoredConversation], count: int) -> list[dict[str, Any]]:
    rows = [
        {
            "id": record.conversation.id,
            "position": reply.position,
            "said": record.conversation.turns[reply.position - 1].text,
            "reference": reply.reference,
            "reply": reply.reply,
            "heard": reply.heard,
            "plan": reply.plan,
            "knowledge": reply.knowledge,
        }
        for record in scored
        for reply in record.replies
        if reply.reply is not None
    ]
    rows.sort(key=lambda row: crc32(f"{row['id']}/{row['position']}".encode()))
    return [{k: v for k, v in row.items() if v not in (None, {})} for row in rows[:count]]
