"""The workbook in which people check a model's labels. It is read back like any other table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from corpora.conversation import LABELS
from corpora.corpus import ParsedCorpus
from corpora.errors import InputError
from corpora.sheet_writer import workbook_bytes
from corpora.writing import as_rows, check_target, drop_empty_columns, write_user_file

# A turn's prediction maps each label's name to the model's value and its probability.
TurnPrediction = Mapping[str, tuple[str, float]]
_SHARE_TO_CHECK = 0.2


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
    overwrite: bool = False,
) -> ReviewSummary:
    """Fill in the absent labels, mark the least confident rows, and write the workbook.

    ``predictions[c][t]`` is for turn ``t`` of ``parsed.conversations[c]``. A row's confidence is
    the lowest probability among its new labels.
    """
    check_review_target(path, overwrite=overwrite)
    rows = as_rows(parsed)
    kept = sum(row[name] is not None for row in rows for name in LABELS)
    added, scored = 0, []
    turn_predictions = (prediction for turns in predictions for prediction in turns)
    for row, prediction in zip(rows, turn_predictions, strict=True):
        row["confidence"] = row["check"] = None
        if new := [name for name in LABELS if name in prediction and row[name] is None]:
            row.update((name, prediction[name][0]) for name in new)
            row["model_labelled"] = " ".join(filter(None, [row["model_labelled"], *new]))
            row["confidence"] = round(min(float(prediction[name][1]) for name in new), 3)
            added += len(new)
            scored.append(row)
    marked_count = math.ceil(_SHARE_TO_CHECK * len(scored))
    for row in sorted(scored, key=lambda row: row["confidence"])[:marked_count]:
        row["check"] = "check"
    shown = drop_empty_columns(rows, keep=[*LABELS, "confidence", "check"])
    write_user_file(path, workbook_bytes(shown, parsed.labels))
    return ReviewSummary(len(rows), kept, added, marked_count)
