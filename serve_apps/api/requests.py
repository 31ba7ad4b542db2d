"""What clients send, and which model answers it.

A field that no reply needs is ignored. A field that cannot be honoured is refused.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from corpora.conversation import Turn
from serve_apps.api.errors import ApiError
from warmline.listener.reply import Prompt, as_turns

# A model is given no more of a conversation than this. Each model's own context is far shorter.
MAX_MESSAGES = 200
MAX_CHARACTERS = 4000
MAX_HISTORY_CHARACTERS = 16_000
AUTO = "auto"
_MAX_NAME_CHARACTERS = 256
_TEXT_PARTS = ("text", "input_text", "output_text")
# Each of these fields is refused unless it is null or has one of the listed values.
_UNSUPPORTED: dict[str, tuple[list[Any], str]] = {
    "tool_choice": (["none", "auto"], "calling tools"),
    "function_call": (["none", "auto"], "calling tools"),
    "n": ([1], "more than one choice"),
    "logprobs": ([False], "log probabilities"),
    "response_format": ([{"type": "text"}], "structured output"),
    "modalities": ([["text"]], "any output but text"),
}
_HAN = re.compile(r"[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
_WORD = re.compile(r"[A-Za-z]+(?:['’][A-Za-z]+)?")
# An "OK" or a "好" alone does not change a conversation's language.
_MIN_WORDS_FOR_LANGUAGE = 3


class ContentPart(BaseModel):
    type: str = Field("text", description="Parts that are not text, such as images, are ignored.")
    text: str | None = None


def _as_parts(content: object) -> object:
    return [{"text": content}] if isinstance(content, str) else content


def _as_list(stop: object) -> object:
    return [stop] if isinstance(stop, str) else stop


class ChatMessage(BaseModel):
    model_config = ConfigDict(extra="allow")

    role: Literal["user", "assistant", "system", "developer", "tool", "function"] = Field(
        description="Only the text of `user` and `assistant` messages is read."
    )
    content: Annotated[
        Annotated[list[ContentPart], Field(max_length=256)] | None,
        BeforeValidator(_as_parts, json_schema_input_type=str | list[ContentPart] | None),
    ] = None

    def text(self) -> str:
        """An instruction, a call to a tool and a tool's result all count as having no text."""
        extra = self.model_extra or {}
        calls_tool = extra.get("tool_calls") or extra.get("function_call")
        if self.role not in ("user", "assistant") or calls_tool:
            return ""
        texts = (part.text for part in self.content or () if part.type in _TEXT_PARTS)
        return "\n".join(filter(None, texts)).strip()

    def is_only_attachments(self) -> bool:
        return not self.text() and any(part.type not in _TEXT_PARTS for part in self.content or ())


class ConversationRequest(BaseModel):
    model_config = ConfigDict(extra="allow")

    model: str = Field(AUTO, description="A family's name, or `auto` to choose by script.")


class AnalysisRequest(ConversationRequest):
    messages: list[ChatMessage] = Field(
        max_length=MAX_MESSAGES, description=f"Each of at most {MAX_CHARACTERS:,} characters."
    )

    def turns(self) -> dict[int, Turn]:
        """Return the turns by their index in ``messages``. A long one is refused, and not cut."""
        turns = {}
        for index, message in enumerate(self.messages):
            if len(text := message.text()) > MAX_CHARACTERS:
                param = f"messages[{index}].content"
                reason = f"{param} has {len(text):,} characters, and may have {MAX_CHARACTERS:,}."
                raise ApiError(400, "context_length_exceeded", reason, param)
            if text:
                (turns[index],) = as_turns([{"role": message.role, "text": text}])
        if not turns:
            reason = "There is nothing to label: send a user's or an assistant's message."
            raise ApiError(400, "invalid_value", reason, "messages")
        return turns


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(ConversationRequest):
    messages: list[ChatMessage] = Field([], description="The model reads the newest part.")
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    max_tokens: int | None = Field(None, ge=1)
    max_completion_tokens: int | None = Field(None, ge=1, description="Wins over `max_tokens`.")
    temperature: float | None = Field(None, ge=0, le=2)
    top_p: float | None = Field(None, ge=0, le=1)
    seed: int | None = Field(None, ge=-(2**63), lt=2**64)
    stop: Annotated[
        Annotated[list[str], Field(max_length=16)] | None,
        BeforeValidator(_as_list, json_schema_input_type=str | list[str] | None),
    ] = None
    mode: Literal["generated", "retrieved"] | None = Field(
        None, description="Write the reply, or choose it from the bank. See the model's `modes`."
    )
    therapy: str | None = Field(None, description="The therapy that the reply should have.")
    strategy: str | None = Field(None, description="The strategy that the reply should have.")
    theme: str | None = Field(None, description="Open talk on this theme. Needs no messages.")
    activity: str | None = Field(None, description="Lead this session. Needs no messages.")
    language: Any = Field(
        None, description="A session's first: simplified, traditional, cantonese or english."
    )
    time_zone: Any = Field(None, description="Whose date a session gives, as in Asia/Hong_Kong.")
    user: Any = Field(None, description="Who is speaking, for the records of alerts and sessions.")
    safety_identifier: Any = Field(None, description="Names the speaker, where `user` does not.")
    conversation: Any = Field(None, description="An id that tells a nameless speaker from another.")

    def prompt(self) -> Prompt:
        for name, (accepted, feature) in _UNSUPPORTED.items():
            if (self.model_extra or {}).get(name) not in (None, *accepted):
                raise _unsupported(name, feature)
        from_user = [message for message in self.messages if message.role == "user"]
        if not self.theme and from_user and from_user[-1].is_only_attachments():
            raise _unsupported("messages", "images, audio or files: send text")
        plan = {"therapy": self.therapy, "strategy": self.strategy}
        return Prompt(
            self._newest_turns(),
            seed=self.seed,
            temperature=self.temperature,
            top_p=self.top_p,
            max_tokens=self.max_completion_tokens or self.max_tokens,
            plan={name: value for name, value in plan.items() if value},
            mode=self.mode,
            theme=self.theme or None,
            **session_fields(dict(self)),
            user=speaker_name(dict(self)),
            conversation=as_name(self.conversation),
            screened=True,
        )

    def _newest_turns(self) -> tuple[Turn, ...]:
        newest_first, characters = [], 0
        for message in reversed(self.messages):
            text = message.text()[-MAX_CHARACTERS:]
            characters += len(text)
            # A session chooses for itself what to read, since it must not lose its place.
            if characters > MAX_HISTORY_CHARACTERS and not self.activity:
                break
            if text:
                newest_first.append({"role": message.role, "text": text})
        return as_turns(newest_first[::-1])


R = TypeVar("R", bound=ConversationRequest)


def parse_chat(fields: Mapping[str, Any]) -> ChatRequest:
    """Messages that are too old to be read are not validated either."""
    messages = fields.get("messages")
    if not isinstance(messages, list):
        return parse(ChatRequest, fields)
    skipped = max(0, len(messages) - MAX_MESSAGES)
    return parse(ChatRequest, {**fields, "messages": messages[skipped:]}, skipped)


def parse(schema: type[R], fields: Mapping[str, Any], skipped_messages: int = 0) -> R:
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
    path = list(first["loc"])
    if len(path) > 1 and path[0] == "messages":
        path[1] = int(path[1]) + skipped_messages
    param = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)[1:]
    raise ApiError(400, "invalid_value", f"{param or 'The body'}: {first['msg']}.", param or None)


def speaker_name(fields: Mapping[str, Any]) -> str | None:
    return as_name(fields.get("user")) or as_name(fields.get("safety_identifier"))


def session_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: as_name(fields.get(name)) for name in ("activity", "language", "time_zone")}


def as_name(value: object) -> str | None:
    """Some clients send a number, or a whole account, in place of a name."""
    name = (value.get("name") or value.get("id")) if isinstance(value, dict) else value
    if not isinstance(name, str | int | float):
        return None
    # Half a surrogate pair is valid in JSON, and SQLite cannot store it.
    return str(name)[:_MAX_NAME_CHARACTERS].encode("utf-8", "replace").decode() or None


def require_served(requested: str, served: Collection[str]) -> None:
    if requested not in (choices := [AUTO, *served]):
        message = f"The model {requested[:40]!r} is not served. Choose from {', '.join(choices)}."
        raise ApiError(404, "model_not_found", message, "model")


def choose_model(requested: str, turns: Sequence[Turn], served: Mapping[str, str]) -> str:
    """`auto` takes the first model of the speaker's language, or else the first model.

    ``served`` gives each model's language.
    """
    require_served(requested, served)
    if requested != AUTO:
        return requested
    language = _latest_language(turns)
    matching = [name for name in served if served[name] == language]
    return next(iter(matching or served))


def _latest_language(turns: Sequence[Turn]) -> str | None:
    """Go by the script of the speaker's latest words. A Chinese character counts as one word."""
    chinese = english = 0
    for turn in reversed([turn for turn in turns if turn.role == "speaker"] or turns):
        chinese += len(_HAN.findall(turn.text))
        english += len(_WORD.findall(turn.text))
        if chinese + english >= _MIN_WORDS_FOR_LANGUAGE:
            break
    if not chinese + english:
        return None
    return "zh" if chinese >= english else "en"


def _unsupported(param: str, feature: str) -> ApiError:
    return ApiError(400, "unsupported", f"Warmline's models do not support {feature}.", param)
