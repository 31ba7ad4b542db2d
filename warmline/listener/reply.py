"""What a listener is asked, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import takewhile
from typing import Any, Literal

from corpora.conversation import Role, Turn
from corpora.errors import InputError, did_you_mean
from models.responder import Request
from warmline.alerts.store import Progress
from warmline.language import Language, Script, script_of, speaks_cantonese

MODES = ("generated", "retrieved")
ReplyMode = Literal["generated", "retrieved", "fixed"]
# A history is one text, texts that alternate and end with the speaker's, or turns with their roles.
History = str | Sequence[str | Turn | Mapping[str, Any]]
_ROLES: dict[str, Role] = {
    "speaker": "speaker",
    "user": "speaker",
    "listener": "listener",
    "assistant": "listener",
}


def as_turns(history: History) -> tuple[Turn, ...]:
    items = [history] if isinstance(history, str) else list(history)
    turns = []
    for index, item in enumerate(items):
        if isinstance(item, str):
            item = Turn("speaker" if (len(items) - index) % 2 else "listener", item)
        elif isinstance(item, Mapping):
            role, text = item.get("role"), item.get("text", item.get("content"))
            if not isinstance(role, str) or role not in _ROLES or not isinstance(text, str):
                raise InputError(f"Turn {index + 1} needs a text and a role: {', '.join(_ROLES)}.")
            item = Turn(_ROLES[role], text)
        elif not isinstance(item, Turn):
            raise InputError(f"Turn {index + 1} is a {type(item).__name__}, and not text.")
        # Half a surrogate pair is valid in JSON and in Python, and crashes tokenizers.
        if text := item.text.encode("utf-8", "replace").decode().strip():
            turns.append(Turn(item.role, text))
    return tuple(turns)


def check_choice(name: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(
            f"{value!r} is not a {name}: choose from {', '.join(choices)}."
            + did_you_mean(str(value), choices)
        )


@dataclass(frozen=True)
class Prompt(Request):
    """A request for the model, with the options that only the listener reads."""

    # One of ``MODES``; None takes the bundle's.
    mode: str | None = None
    # One of ``Listener.themes``, for the listener to raise. The prompt then needs no turns.
    theme: str | None = None
    # A guided session's id. With no turns it begins, and with no new turn it hears a silence.
    activity: str | None = None
    # The language that a session begins in, and the zone whose date it gives.
    language: str | None = None
    time_zone: str | None = None
    # Who is speaking, such as a room's number. Only the records of alerts and sessions keep it.
    user: str | None = None
    # Any text that stays the same through a conversation. It stands in for a missing ``user``.
    conversation: str | None = None
    # The endpoint sets this once it has itself read the prompt for an emergency.
    screened: bool = False

    @property
    def speaker(self) -> str | None:
        """What tells this person's alerts and sessions from another's."""
        if self.user:
            return f"user {self.user}"
        return f"conversation {self.conversation}" if self.conversation else None

    @property
    def last_question(self) -> str:
        """The listener's turn that a bare "yes" may turn into an alert.

        A session asks only for opinions, and "yes" to hanging a picture is no emergency.
        """
        if self.activity:
            return ""
        return next((turn.text for turn in reversed(self.turns) if turn.role == "listener"), "")

    @property
    def unanswered(self) -> list[Turn]:
        """The speaker's turns since the listener last spoke, newest first."""
        return list(takewhile(lambda turn: turn.role == "speaker", reversed(self.turns)))

    @property
    def speaker_script(self) -> Script | None:
        """The script of the speaker's last turn that shows one: 你好 is the same in both."""
        scripts = (script_of([t.text]) for t in reversed(self.turns) if t.role == "speaker")
        return next(filter(None, scripts), "traditional" if self.is_cantonese else None)

    @property
    def is_cantonese(self) -> bool:
        return speaks_cantonese([turn.text for turn in self.turns if turn.role == "speaker"])


@dataclass(frozen=True)
class Emergency:
    """What a reply is about, from an alert until the talk moves on."""

    kind: str
    language: Language
    carers: Progress


@dataclass(frozen=True)
class Reply:
    text: str
    model: str
    version: int | None = None
    mode: ReplyMode = "generated"
    # The labels that the model gave to the speaker's turn, and those that it planned for the reply.
    heard: Mapping[str, str] = field(default_factory=dict)
    plan: Mapping[str, str] = field(default_factory=dict)
    knowledge: Mapping[str, Any] | None = None
    # The kind of alert that this turn raised.
    alert: str | None = None
    emergency: Emergency | None = None
    finish_reason: Literal["stop", "length"] = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    # The large model that worded the reply, if the bundle did not.
    writer: str | None = None
    # Where a guided session stands, with this turn's likely answers and picture.
    activity: Mapping[str, Any] | None = None

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """Return what `warmline chat --json` prints. Parts that do not apply are left out."""
        optional = {
            "version": self.version,
            "mode": self.mode,
            "writer": self.writer,
            "heard": dict(self.heard),
            "plan": dict(self.plan),
            "knowledge": self.knowledge,
            "emergency": self.emergency and asdict(self.emergency),
            "activity": self.activity,
        }
        parts = {name: part for name, part in optional.items() if part}
        return {"reply": self.text, "model": self.model, **parts, "alert": self.alert}
