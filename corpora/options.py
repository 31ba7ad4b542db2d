"""The options with which a user overrides what the readers detect."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from corpora.conversation import LabelScheme


@dataclass(frozen=True)
class ReadOptions:
    """The readers detect whatever these options leave unset.

    ``columns`` maps a field such as ``text`` to a column's heading or number. ``speaker`` and
    ``listener`` each hold a name, or several with commas between. ``labels`` gives the values of
    any label that does not have CSConv's, and ``model_labels`` those to use where neither the
    user nor the file gives any.
    """

    format: str | None = None
    encoding: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    speaker: str | None = None
    listener: str | None = None
    labels: Mapping[str, list[str]] = field(default_factory=dict)
    model_labels: Mapping[str, list[str]] = field(default_factory=dict)

    @cached_property
    def scheme(self) -> LabelScheme:
        return LabelScheme(**{**self.model_labels, **self.labels})

    def with_file_labels(self, labels: Mapping[str, list[str]]) -> "ReadOptions":
        """Add the values that a file defines, for the labels that the user has not defined."""
        return replace(self, labels={**labels, **self.labels})
