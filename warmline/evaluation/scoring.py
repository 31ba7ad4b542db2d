"""Run a responder over conversations, and record its output for every listener's turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from zlib import crc32

from corpora.conversation import Conversation, Turn
from models.batching import in_sorted_batches
from models.responder import Likelihood, Request, Responder
from warmline.evaluation.settings import EvaluationSettings

LabelScope = Literal["turn", "conversation"]
# This and a label's name score the plan for a reply, which is made without seeing that reply.
PLANNED = "next_"


@dataclass
class ScoredReply:
    position: int
    reference: str
    reply: str | None  # None if generation was off.
    likelihood: Likelihood | None = None  # None for a floor or a file of replies.
    heard: dict[str, str] = field(default_factory=dict)
    plan: dict[str, str] = field(default_factory=dict)
    knowledge: dict[str, Any] | None = None
    bertscore: float | None = None


@dataclass
class ScoredConversation:
    conversation: Conversation
    replies: list[ScoredReply] = field(default_factory=list)
    # (label, gold, predicted), for each turn that has a gold label.
    labels: list[tuple[str, str, str]] = field(default_factory=list)
    # Whether the labels describe each turn, or the conversation as it stood at each reply.
    label_scope: LabelScope = "conversation"


def score_conversations(
    responder: Responder,
    conversations: Sequence[Conversation],
    settings: EvaluationSettings,
    seed: int,
) -> list[ScoredConversation]:
    scored = [ScoredConversation(c, label_scope=responder.label_scope) for c in conversations]
    # The responder sees no gold label, so that none can leak into a score.
    unlabelled = [tuple(Turn(turn.role, turn.text) for turn in c.turns) for c in conversations]
    if responder.label_scope == "turn":
        for record, predictions in zip(scored, responder.label(unlabelled), strict=True):
            for turn, predicted in zip(record.conversation.turns, predictions, strict=True):
                record.labels += [
                    (label, gold, predicted[label].value)
                    for label, gold in turn.labels.items()
                    if label in predicted
                ]

    turns = [(i, position) for i, c in enumerate(conversations) for position in c.reply_positions]
    requests = [
        Request(
            unlabelled[i][:position],
            # The seed depends only on the turn, so that any sharding gives the same reply.
            seed=crc32(f"{seed}/{conversations[i].id}/{position}".encode()),
            candidates=(unlabelled[i][position].text,),
            generate=settings.generate,
        )
        for i, position in turns
    ]
    responses = in_sorted_batches(responder.respond, requests, _history_length, settings.batch_size)
    for (i, position), response in zip(turns, responses, strict=True):
        scored[i].replies.append(
            ScoredReply(
                position,
                reference=unlabelled[i][position].text,
                reply=response.text if settings.generate else None,
                likelihood=response.likelihoods[0],
                heard=response.heard,
                plan=response.plan,
                knowledge=response.knowledge,
            )
        )
        gold_labels = conversations[i].turns[position].labels
        scored[i].labels += [
            (PLANNED + label, gold_labels[label], planned)
            for label, planned in response.plan.items()
            if label in gold_labels
        ]
        emotion = conversations[i].emotion
        if responder.label_scope == "conversation" and emotion and "emotion" in response.heard:
            scored[i].labels.append(("emotion", emotion, response.heard["emotion"]))
    return scored


def _history_length(request: Request) -> int:
    return sum(len(turn.text) for turn in request.turns)


def sample_replies(scored: Sequence[ScoredConversation], count: int) -> list[dict[str, Any]]:
    """Choose replies to show by a hash, so that nobody picks the good ones. They quote the data."""
    rows = [
        {
            "id": record.conversation.id,
            "position": turn.position,
            "said": record.conversation.turns[turn.position - 1].text,
            "reference": turn.reference,
            "reply": turn.reply,
            "heard": turn.heard,
            "plan": turn.plan,
            "knowledge": turn.knowledge,
        }
        for record in scored
        for turn in record.replies
        if turn.reply is not None
    ]
    rows.sort(key=lambda row: crc32(f"{row['id']}/{row['position']}".encode()))
    return [{k: v for k, v in row.items() if v not in (None, {})} for row in rows[:count]]
