"""The options with which a user overrides what the readers detect."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """The readers detect whatever these options leave unset.

    ``columns`` maps a field such as ``text`` to a column's heading or number. ``speaker`` and
    ``listener`` each hold a name, or several with commas between.
    """

    format: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    speaker: str | None = None
    listener: str | None = None
