"""What clients send. What a reply does not need is ignored; what cannot be honoured is refused."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from corpora.conversation import Turn
from serve_apps.api.errors import ApiError, unsupported
from warmline.listener.reply import Prompt, as_turns

# The most of a conversation that a model is given. Each model's own context is far shorter.
MAX_MESSAGES = 200
MAX_CHARACTERS = 4000
MAX_HISTORY_CHARACTERS = 16_000
AUTO = "auto"
_MAX_NAME_CHARACTERS = 256
_MAX_PARTS = 256
_TEXT_PARTS = ("text", "input_text", "output_text")


class Part(BaseModel):
    type: str = Field("text", description="Parts that are not text, such as images, are ignored.")
    text: str | None = None


def _as_parts(content: object) -> object:
    return [{"text": content}] if isinstance(content, str) else content


def _as_list(stop: object) -> object:
    return [stop] if isinstance(stop, str) else stop


class Message(BaseModel):
    model_config = ConfigDict(extra="allow")

    role: Literal["user", "assistant", "system", "developer", "tool", "function"] = Field(
        description="Only the text of `user` and `assistant` messages is read."
    )
    content: Annotated[
        Annotated[list[Part], Field(max_length=_MAX_PARTS)] | None,
        BeforeValidator(_as_parts, json_schema_input_type=str | list[Part] | None),
    ] = None

    def text(self) -> str:
        """Empty for an instruction, a call to a tool, or a tool's result."""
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
    messages: list[Message] = Field(
        max_length=MAX_MESSAGES, description=f"Each of at most {MAX_CHARACTERS:,} characters."
    )

    def turns(self) -> dict[int, Turn]:
        """By their place in ``messages``. Each is to be labelled, so none may be cut."""
        turns = {}
        for at, message in enumerate(self.messages):
            if len(text := message.text()) > MAX_CHARACTERS:
                param = f"messages[{at}].content"
                reason = f"{param} has {len(text):,} characters, and may have {MAX_CHARACTERS:,}."
                raise ApiError(400, "context_length_exceeded", reason, param)
            if text:
                (turns[at],) = as_turns([{"role": message.role, "text": text}])
        return turns


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(ConversationRequest):
    messages: list[Message] = Field([], description="The model reads the newest part.")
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
    user: Any = Field(None, description="Who is speaking. Only the alert webhook is told.")
    safety_identifier: Any = Field(None, description="Names the speaker, where `user` does not.")

    def prompt(self) -> Prompt:
        _refuse_unsupported(self.model_extra or {})
        if not self.theme:
            newest = next((each for each in reversed(self.messages) if each.role == "user"), None)
            if newest and newest.is_only_attachments():
                raise unsupported("messages", "images, audio or files: send text")
        steering = {"therapy": self.therapy, "strategy": self.strategy}
        return Prompt(
            self._newest_turns(),
            seed=self.seed,
            temperature=self.temperature,
            top_p=self.top_p,
            max_tokens=self.max_completion_tokens or self.max_tokens,
            plan={name: value for name, value in steering.items() if value},
            mode=self.mode,
            theme=self.theme or None,
            user=speaker_name(dict(self)),
        )

    def _newest_turns(self) -> tuple[Turn, ...]:
        kept, room = [], MAX_HISTORY_CHARACTERS
        for message in reversed(self.messages):
            text = message.text()[-MAX_CHARACTERS:]
            if (room := room - len(text)) < 0:
                break
            if text:
                kept.append({"role": message.role, "text": text})
        return as_turns(kept[::-1])


R = TypeVar("R", bound=ConversationRequest)


def parse_chat(fields: Mapping[str, Any]) -> ChatRequest:
    """Messages that are too old to be read are not validated either."""
    messages = fields.get("messages")
    if not isinstance(messages, list):
        return parse(ChatRequest, fields)
    skipped = max(0, len(messages) - MAX_MESSAGES)
    return parse(ChatRequest, {**fields, "messages": messages[skipped:]}, skipped)


def parse(kind: type[R], fields: Mapping[str, Any], skipped_messages: int = 0) -> R:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
    path = list(first["loc"])
    if len(path) > 1 and path[0] == "messages":
        path[1] = int(path[1]) + skipped_messages
    param = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in path)[1:]
    raise ApiError(400, "invalid_value", f"{param or 'The body'}: {first['msg']}.", param or None)


def speaker_name(fields: Mapping[str, Any]) -> str | None:
    """Some clients send a number, or a whole account, in place of a name."""
    for given in (fields.get("user"), fields.get("safety_identifier")):
        name = given.get("name") or given.get("id") if isinstance(given, dict) else given
        if isinstance(name, str | int | float) and name != "":
            return str(name)[:_MAX_NAME_CHARACTERS]
    return None


def _refuse_unsupported(fields: dict[str, Any]) -> None:
    # A model is free to call none of the tools that it is offered, unless the client insists.
    for name in ("tool_choice", "function_call"):
        if fields.get(name) not in (None, "none", "auto"):
            raise unsupported(name, "calling tools")
    for name, harmless, what in (
        ("n", 1, "more than one choice"),
        ("logprobs", False, "log probabilities"),
        ("response_format", {"type": "text"}, "structured output"),
        ("modalities", ["text"], "any output but text"),
    ):
        if fields.get(name) not in (None, harmless):
            raise unsupported(name, what)
