"""The description of a paper's table: its columns, and the run behind each row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from corpora.errors import InputError, did_you_mean

# The part of a model that a row trains and scores. Only CSD has parts.
ModelPart = Literal["whole", "classifiers", "decoder"]


@dataclass(frozen=True)
class Paper:
    family: str
    citation: str
    # The settings that turn our model into the paper's.
    switches: Mapping[str, Any]
    corpus: str
    # The number of conversations in each split, if the corpus is published.
    sizes: Mapping[str, int] | None


@dataclass(frozen=True)
class PaperRow:
    """Rows with the same name are the same run in every table."""

    name: str
    title: str
    # The paper's figure for each metric, exactly as printed.
    published: Mapping[str, str]
    # How the row differs from the paper's main model. These override the user's settings.
    settings: Mapping[str, Any] = field(default_factory=dict)
    fraction: float = 1.0
    part: ModelPart = "whole"


@dataclass(frozen=True)
class PaperTable:
    name: str
    paper: Paper
    title: str
    # Each column's metric and heading.
    columns: Mapping[str, str]
    # A row that the paper lacks has no published figures, and runs only when it is named.
    rows: Sequence[PaperRow]
    # The titles and figures of the paper's baselines, which Warmline does not run.
    quoted: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    notes: Sequence[str] = ()

    def pick(self, names: Sequence[str] = ()) -> list[PaperRow]:
        """Return the named rows in the table's order, or by default those that the paper has."""
        known = [row.name for row in self.rows]
        for name in names:
            if name not in known:
                raise InputError(
                    f"{self.name} has no row {name!r}: choose from {', '.join(known)}."
                    + did_you_mean(name, known)
                )
        return [row for row in self.rows if (row.name in names if names else row.published)]
