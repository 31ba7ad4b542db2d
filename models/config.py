"""What the families' configs share: checks, sampling settings and loading. No torch is imported."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from operator import attrgetter
from typing import Any, TypeVar

from corpora.errors import InputError
from models.responder import Request

Config = TypeVar("Config")


def require(holds: bool, setting: str, value: object, wanted: str) -> None:
    """Raise an error that names the setting, unless ``holds`` is true."""
    if not holds:
        raise InputError(f"{setting} is {value!r}, but must be {wanted}.")


def require_ranges(config: Any, ranges: Mapping[str, tuple[float, float]], at: str = "") -> None:
    """Check dotted settings against inclusive bounds. ``at`` is ``config``'s own dotted name."""
    for name, (low, high) in ranges.items():
        value = attrgetter(name)(config)
        wanted = f"{low} or more" if high == math.inf else f"from {low} to {high}"
        require(low <= value <= high, f"{at}.{name}" if at else name, value, wanted)


def require_choices(config: Any, choices: Mapping[str, Sequence[object]], at: str = "") -> None:
    """Check that each dotted setting has one of its allowed values."""
    for name, allowed in choices.items():
        value = attrgetter(name)(config)
        wanted = " or ".join(map(str, allowed))
        require(value in allowed, f"{at}.{name}" if at else name, value, wanted)


def config_from(config_class: type[Config], record: dict[str, Any]) -> Config:
    """Invert ``asdict``. A missing setting takes its default, so that older bundles still open."""

    def updated(defaults: Any, values: Any) -> Any:
        if not is_dataclass(type(defaults)):
            return values
        return replace(defaults, **{k: updated(getattr(defaults, k), values[k]) for k in values})

    return updated(config_class(), record)


@dataclass
class SamplingSettings:
    temperature: float = 0.7  # 0 takes the likeliest token
    top_k: int = 8  # 0 for no limit
    top_p: float = 0.5
    max_tokens: int = 64

    def check(self, at: str) -> None:
        """Each family bounds ``max_tokens`` itself, by the positions that its decoder has."""
        ranges = {"temperature": (0, math.inf), "top_k": (0, math.inf), "top_p": (0, 1)}
        require_ranges(self, ranges, at)

    def for_request(self, request: Request) -> "SamplingSettings":
        """Apply a request's options. A request can lower ``max_tokens`` but cannot raise it."""
        return replace(
            self,
            temperature=self.temperature if request.temperature is None else request.temperature,
            top_p=self.top_p if request.top_p is None else request.top_p,
            max_tokens=min(self.max_tokens, request.max_tokens or self.max_tokens),
        )
