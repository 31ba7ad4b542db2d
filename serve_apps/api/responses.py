"""What clients get back: OpenAI's objects, with the explanation in a `warmline` field."""

import json
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NotRequired
from uuid import uuid4

# Pydantic accepts the standard library's TypedDict only from Python 3.12.
from typing_extensions import TypedDict

from warmline.language import Language
from warmline.listener.reply import Emergency, Reply

_CLAUSE = re.compile(r".+?(?:[，。！？；]+|[,.!?;]+(?=\s)|\Z)", re.DOTALL)


class PictureObject(TypedDict):
    """`url` is a `data:` URL."""

    url: str
    description: str


class ActivityProgress(TypedDict):
    """`answers` are likely ones, for buttons. Send one back as the user's words."""

    id: str
    step: int
    steps: int
    finished: bool
    language: Language
    answers: list[str]
    picture: PictureObject | None


class Explanation(TypedDict):
    model: str
    version: NotRequired[int]
    mode: Literal["generated", "retrieved", "fixed"]
    writer: NotRequired[str]
    heard: NotRequired[dict[str, str]]
    plan: NotRequired[dict[str, str]]
    knowledge: NotRequired[dict[str, Any]]
    emergency: NotRequired[Emergency]
    activity: NotRequired[ActivityProgress]
    alert: str | None


class Usage(TypedDict):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class AssistantMessage(TypedDict):
    role: Literal["assistant"]
    content: str
    refusal: None


class CompletionChoice(TypedDict):
    index: int
    message: AssistantMessage
    logprobs: None
    finish_reason: Literal["stop", "length"]


class ChatCompletion(TypedDict):
    id: str
    object: Literal["chat.completion"]
    created: int
    model: str
    choices: list[CompletionChoice]
    usage: Usage
    warmline: Explanation


class PredictedLabel(TypedDict):
    value: str
    confidence: float


class LabelledTurn(TypedDict):
    index: int
    role: Literal["user", "assistant"]
    labels: dict[str, PredictedLabel]


class AnalysisResponse(TypedDict):
    """`scope` says whether labels describe each turn, or the conversation up to it."""

    object: Literal["analysis"]
    model: str
    version: int | None
    scope: Literal["turn", "conversation"]
    turns: list[LabelledTurn]


class ModelDetails(TypedDict):
    """`plans`, `themes` and `modes` hold the values that a request may choose from."""

    version: int | None
    language: str
    plans: dict[str, list[str]]
    themes: list[str]
    modes: list[str]
    default_mode: str


class ModelObject(TypedDict):
    id: str
    object: Literal["model"]
    created: int
    owned_by: str
    warmline: NotRequired[ModelDetails]


class ModelList(TypedDict):
    object: Literal["list"]
    data: list[ModelObject]


def cut_at_stop(reply: Reply, stops: Sequence[str]) -> Reply:
    """Cut a reply before its first stop sequence. An emergency's reply is never cut."""
    positions = [reply.text.index(stop) for stop in stops if stop and stop in reply.text]
    if reply.emergency or not positions:
        return reply
    return replace(reply, text=reply.text[: min(positions)], finish_reason="stop")


def to_completion(reply: Reply) -> ChatCompletion:
    explanation: Any = {name: part for name, part in reply.to_dict().items() if name != "reply"}
    return {
        "id": f"chatcmpl-{uuid4().hex}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": reply.model,
        "choices": [
            {
                "index": 0,
                "message": {"role": "assistant", "content": reply.text, "refusal": None},
                "logprobs": None,
                "finish_reason": reply.finish_reason,
            }
        ],
        "usage": {
            "prompt_tokens": reply.prompt_tokens,
            "completion_tokens": reply.completion_tokens,
            "total_tokens": reply.prompt_tokens + reply.completion_tokens,
        },
        "warmline": explanation,
    }


def to_event_stream(completion: ChatCompletion, include_usage: bool) -> str:
    """Write a completion as server-sent events, with one clause in each.

    The listener checks a reply whole before any of it may be sent, so they all leave together.
    """
    choice, explanation = completion["choices"][0], {"warmline": completion["warmline"]}

    def delta(change: dict[str, str], finish: str | None = None) -> dict[str, Any]:
        choices = [{"index": 0, "delta": change, "logprobs": None, "finish_reason": finish}]
        return {"choices": choices} | ({"usage": None} if include_usage else {})

    chunks = [
        delta({"role": "assistant", "content": ""}),
        *(delta({"content": clause}) for clause in _CLAUSE.findall(choice["message"]["content"])),
        delta({}, choice["finish_reason"]) | explanation,
    ]
    if include_usage:
        chunks.append({"choices": [], "usage": completion["usage"]} | explanation)
    header = {
        "id": completion["id"],
        "object": "chat.completion.chunk",
        "created": completion["created"],
        "model": completion["model"],
    }
    # The JSON is escaped to ASCII, since some clients also end a line at U+2028 or U+0085.
    lines = [json.dumps(header | chunk) for chunk in chunks]
    return "".join(f"data: {line}\n\n" for line in [*lines, "[DONE]"])
