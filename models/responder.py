"""The interface of a trained model: raw replies and their explanation. No torch is imported."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from corpora.conversation import Turn

if TYPE_CHECKING:
    from torch import nn


@dataclass(frozen=True)
class Request:
    """A history to answer. Decoding options left as None take the bundle's."""

    turns: tuple[Turn, ...]
    seed: int | None = None
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None
    # Labels that the reply must be written under, in place of those that the model would plan.
    plan: Mapping[str, str] = field(default_factory=dict)
    # Replies to score against this history. Scoring shares the history's forward pass.
    candidates: tuple[str, ...] = ()
    generate: bool = True
    # This is called between tokens. Once it returns true, this request leaves its batch.
    cancelled: Callable[[], bool] | None = None


@dataclass(frozen=True)
class Likelihood:
    """How well the model predicts one reply, including its end token."""

    nll: float  # nats, summed over tokens
    tokens: int
    characters: int
    # Tokens outside the vocabulary. Predicting "unknown" is easier than predicting the character.
    unknown: int = 0


@dataclass
class Response:
    text: str = ""
    # The labels that the model gives to the speaker's last turn.
    heard: dict[str, str] = field(default_factory=dict)
    plan: dict[str, str] = field(default_factory=dict)
    knowledge: dict[str, Any] | None = None
    finish_reason: Literal["stop", "length"] = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    likelihoods: list[Likelihood] = field(default_factory=list)


@dataclass(frozen=True)
class LabelPrediction:
    value: str
    confidence: float


class Saveable(Protocol):
    def save(self, folder: Path) -> None:
        """Write everything needed to load the model offline."""


class Responder(ABC):
    """A trained model, which metrics score and the listener wraps. It ignores gold labels."""

    # The labels that the model can give, with their values.
    labels: Mapping[str, Sequence[str]]
    # Whether the labels describe each turn, or the conversation so far.
    label_scope: Literal["turn", "conversation"]
    # The labels that ``Request.plan`` may set.
    plans: Sequence[str] = ()

    @property
    @abstractmethod
    def networks(self) -> Sequence["nn.Module"]:
        """The torch modules whose linear layers may be packed or quantised."""

    def keep_prefixes(self) -> None:  # noqa: B027
        """From now on, reuse the work on a conversation's earlier turns, if the network allows."""

    @abstractmethod
    def respond(self, requests: Sequence[Request]) -> list[Response]:
        """Answer a batch. In fp32, a seeded response does not depend on its neighbours."""

    @abstractmethod
    def label(
        self, conversations: Sequence[Sequence[Turn]]
    ) -> list[list[dict[str, LabelPrediction]]]:
        """Label each turn, from that turn and those before it."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...
