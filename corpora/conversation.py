"""A conversation, its turns and their labels."""

from dataclasses import dataclass, field
from typing import Any, Literal

Role = Literal["speaker", "listener"]

# These are CSConv's labels. "None" is a value: an unlabelled turn holds Python's None instead.
LABELS: dict[str, tuple[str, ...]] = {
    "therapy": ("None", "Inquiry", "Respect", "Reminiscence", "Expression", "Enjoyment", "Comfort"),
    "emotion": ("None", "Disgust", "Sadness", "Fear", "Surprise", "Like", "Happiness", "Anger"),
    "strategy": (
        "None",
        "Question",
        "Reflection of feelings",
        "Self-disclosure",
        "Providing suggestions",
        "Information",
        "Others",
    ),
}


@dataclass
class LabelScheme:
    """The values that each label may take. A label that the user does not define has CSConv's."""

    therapy: list[str] = field(default_factory=lambda: list(LABELS["therapy"]))
    emotion: list[str] = field(default_factory=lambda: list(LABELS["emotion"]))
    strategy: list[str] = field(default_factory=lambda: list(LABELS["strategy"]))

    def __getitem__(self, name: str) -> list[str]:
        return vars(self)[name]

    @property
    def custom(self) -> dict[str, list[str]]:
        """The labels whose values are not CSConv's."""
        return {name: self[name] for name, values in LABELS.items() if self[name] != list(values)}


@dataclass(frozen=True, slots=True)
class Turn:
    """One utterance. The speaker is listened to, and a model learns the listener's part."""

    role: Role
    text: str
    therapy: str | None = None
    emotion: str | None = None
    strategy: str | None = None

    @property
    def labels(self) -> dict[str, str]:
        """The labels that this turn has, by name."""
        return {name: value for name in LABELS if (value := getattr(self, name)) is not None}

    def to_dict(self) -> dict[str, Any]:
        return {"role": self.role, "text": self.text, **self.labels}

    def __reduce__(self) -> tuple[Any, ...]:
        # A corpus is unpickled on each pass over it, and a frozen dataclass's own way is slow.
        return Turn, (self.role, self.text, self.therapy, self.emotion, self.strategy)


@dataclass(frozen=True, slots=True)
class Conversation:
    """Turns in order. ``emotion`` labels the whole conversation and may be any word."""

    id: str
    turns: tuple[Turn, ...]
    emotion: str | None = None

    @property
    def reply_positions(self) -> list[int]:
        """Positions of the listener turns that answer something, which are the ones scored."""
        return [index for index, turn in enumerate(self.turns) if index and turn.role == "listener"]

    def to_dict(self) -> dict[str, Any]:
        emotion = {} if self.emotion is None else {"emotion": self.emotion}
        return {"id": self.id, **emotion, "turns": [turn.to_dict() for turn in self.turns]}

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> "Conversation":
        """Invert ``to_dict``. Users' files go through the readers, which check them."""
        turns = tuple(Turn(**turn) for turn in record["turns"])
        return cls(record["id"], turns, record.get("emotion"))
