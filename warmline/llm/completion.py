"""A request to a chat model for JSON, and its answer."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, Protocol

from warmline.language import HAN

_THINKING = re.compile(r"^.*</think>|<think>.*", re.DOTALL)


@dataclass(frozen=True)
class ChatRequest:
    system: str
    user: str
    # The answer's JSON Schema. The prompt describes it too, as some models cannot be held to it.
    schema: dict[str, Any]
    max_tokens: int
    # This tells apart requests with the same words, which are to get different answers.
    seed: int = 0

    @property
    def messages(self) -> list[Any]:
        return [{"role": "system", "content": self.system}, {"role": "user", "content": self.user}]

    @cached_property
    def digest(self) -> str:
        return sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()

    @property
    def estimated_tokens(self) -> int:
        """Tokenizers spend about one token on a Chinese character, and one on four others."""
        text = self.system + self.user
        chinese = len(HAN.findall(text))
        return chinese + (len(text) - chinese) // 4


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cut_off: bool = False

    @property
    def json_text(self) -> str:
        """The outermost object, without any thinking, code fence or remark around it."""
        answer = _THINKING.sub("", self.text)
        return answer[answer.find("{") : answer.rfind("}") + 1]


Answer = tuple[ChatRequest, Completion | Exception]


class Refused(Exception):
    """A service would not take one request, as when its content filter objects."""


class ChatModel(Protocol):
    def complete(self, requests: Sequence[ChatRequest]) -> Iterator[Answer]:
        """Yield each answer as it comes. A failure is yielded too, so that it loses no other."""
