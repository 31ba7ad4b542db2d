"""The workbook in which people check a model's labels. It is read back like any other table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from corpora.corpus import ParsedCorpus
from corpora.errors import InputError
from corpora.serialising import as_rows
from corpora.sheet_writer import workbook_bytes
from corpora.writing import check_target, save

# For one turn: each label's name, with the model's value and its probability.
TurnPrediction = Mapping[str, tuple[str, float]]


@dataclass(frozen=True)
class ReviewSummary:
    turns: int
    labels_kept: int
    labels_added: int
    rows_marked: int


def check_review_target(path: Path, *, overwrite: bool = False) -> None:
    """Refuse a bad name before labelling starts, and do not overwrite a workbook under review."""
    if path.suffix.lower() != ".xlsx":
        raise InputError(f"{path}: a review workbook's name must end in .xlsx.")
    check_target(path, overwrite=overwrite)


def write_review(
    parsed: ParsedCorpus,
    predictions: Sequence[Sequence[TurnPrediction]],
    path: Path,
    *,
    marked_share: float = 0.2,
    overwrite: bool = False,
) -> ReviewSummary:
    """Fill in the absent labels and write the workbook.

    ``predictions[c][t]`` is for turn ``t`` of ``parsed.conversations[c]``. A row's confidence is
    that of its least sure new label, and the lowest ``marked_share`` of them are marked.
    """
    check_review_target(path, overwrite=overwrite)
    labelled, confidences = _fill_in(parsed, predictions)
    scored = sorted((value, at) for at, value in enumerate(confidences) if value is not None)
    marked = {at for _, at in scored[: math.ceil(marked_share * len(scored))]}
    rows = as_rows(labelled, for_review=True)
    for at, (row, confidence) in enumerate(zip(rows, confidences, strict=True)):
        row["confidence"] = None if confidence is None else round(confidence, 3)
        row["check"] = "check" if at in marked else None
    save(path, workbook_bytes(rows))
    kept = sum(len(turn.labels) for each in parsed.conversations for turn in each.turns)
    added = len(labelled.model_labelled) - len(parsed.model_labelled)
    return ReviewSummary(len(rows), kept, added, len(marked))


def _fill_in(
    parsed: ParsedCorpus, predictions: Sequence[Sequence[TurnPrediction]]
) -> tuple[ParsedCorpus, list[float | None]]:
    labelled = replace(parsed, conversations=[], model_labelled=set(parsed.model_labelled))
    confidences: list[float | None] = []
    for conversation, predicted in zip(parsed.conversations, predictions, strict=True):
        turns = []
        for at, (turn, prediction) in enumerate(zip(conversation.turns, predicted, strict=True)):
            new: dict[str, Any] = {
                name: value for name, (value, _) in prediction.items() if name not in turn.labels
            }
            turns.append(replace(turn, **new))
            labelled.model_labelled.update((conversation.id, at, name) for name in new)
            confidences.append(min((float(prediction[name][1]) for name in new), default=None))
        labelled.conversations.append(replace(conversation, turns=tuple(turns)))
    return labelled, confidences
