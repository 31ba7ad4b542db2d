"""What clients send. Unknown fields are ignored; what cannot be honoured is refused."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from corpora.conversation import Turn
from serve_apps.api.errors import ApiError, unsupported
from warmline.listener.reply import Prompt, as_turns

MAX_BODY_BYTES = 1 << 20
MAX_MESSAGES = 200
MAX_CHARACTERS = 4000
AUTO = "auto"


class Part(BaseModel):
    type: str = Field("text", description="Only `text` is supported.")
    text: str = ""


def _as_parts(content: object) -> object:
    return [{"text": content}] if isinstance(content, str) else content


def _as_list(stop: object) -> object:
    return [stop] if isinstance(stop, str) else stop


class Message(BaseModel):
    model_config = ConfigDict(extra="allow")

    role: Literal["user", "assistant", "system", "developer", "tool", "function"] = Field(
        description="`system` and `developer` messages are ignored. Tools' messages are refused."
    )
    content: Annotated[
        list[Part] | None,
        BeforeValidator(_as_parts, json_schema_input_type=str | list[Part] | None),
    ] = Field(None, description=f"At most {MAX_CHARACTERS:,} characters.")

    def turn(self, param: str) -> Turn | None:
        """None for a message that is blank, or an instruction."""
        extra = self.model_extra or {}
        if (
            self.role in ("tool", "function")
            or extra.get("tool_calls")
            or extra.get("function_call")
        ):
            raise unsupported(param, "tools")
        parts = self.content or ()
        if any(part.type not in ("text", "input_text", "output_text", "refusal") for part in parts):
            raise unsupported(f"{param}.content", "images, audio or files: send text")
        if self.role in ("system", "developer"):
            return None
        text = "\n".join(part.text for part in parts)
        if len(text) > MAX_CHARACTERS:
            message = (
                f"A message may hold {MAX_CHARACTERS:,} characters; {param} has {len(text):,}."
            )
            raise ApiError(400, "context_length_exceeded", message, f"{param}.content")
        return next(iter(as_turns([{"role": self.role, "text": text}])), None)


class ConversationRequest(BaseModel):
    model_config = ConfigDict(extra="allow")

    model: str = Field(AUTO, description="A family's name, or `auto` to choose by script.")
    messages: list[Message] = Field(max_length=MAX_MESSAGES)

    def turns(self) -> dict[int, Turn]:
        """By their place in ``messages``."""
        read = {at: each.turn(f"messages[{at}]") for at, each in enumerate(self.messages)}
        return {at: turn for at, turn in read.items() if turn}


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(ConversationRequest):
    messages: list[Message] = Field([], max_length=MAX_MESSAGES)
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
        None, description="Write the reply, or choose it from the bank. The bundle has a default."
    )
    therapy: str | None = Field(None, description="The therapy that the reply should have.")
    strategy: str | None = Field(None, description="The strategy that the reply should have.")
    theme: str | None = Field(None, description="Open talk on this theme. Needs no messages.")
    user: str | None = Field(
        None, max_length=256, description="Who is speaking. Only the alert webhook is told."
    )

    def prompt(self) -> Prompt:
        _refuse_unsupported(self.model_extra or {})
        steering = {"therapy": self.therapy, "strategy": self.strategy}
        return Prompt(
            tuple(self.turns().values()),
            seed=self.seed,
            temperature=self.temperature,
            top_p=self.top_p,
            max_tokens=self.max_completion_tokens or self.max_tokens,
            plan={name: value for name, value in steering.items() if value},
            mode=self.mode,
            theme=self.theme or None,
            user=self.user or None,
        )


def _refuse_unsupported(fields: dict[str, Any]) -> None:
    for tools, choice in (("tools", "tool_choice"), ("functions", "function_call")):
        if fields.get(tools) and fields.get(choice) != "none":
            raise unsupported(tools, "tools")
    for name, harmless, what in (
        ("n", 1, "more than one choice"),
        ("logprobs", False, "log probabilities"),
        ("response_format", {"type": "text"}, "structured output"),
        ("modalities", ["text"], "any output but text"),
    ):
        if fields.get(name) not in (None, harmless):
            raise unsupported(name, what)
