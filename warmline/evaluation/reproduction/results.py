"""A table's runs, gathered over their seeds into what `--json` prints."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from warmline.evaluation.reproduction.table import Row, Table

FORMAT_VERSION = 1
KINDS = ("data", "base model", "knowledge", "settings", "failed")


@dataclass(frozen=True)
class RowResult:
    """One row's run with one seed. It has metrics, or else an error."""

    row: str
    seed: int
    run_id: str | None = None
    metrics: dict[str, float] = field(default_factory=dict)
    # From the paper's run, by their kinds.
    differences: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    error: str | None = None


def table_results(
    table: Table, rows: Sequence[Row], outcomes: Sequence[RowResult]
) -> dict[str, Any]:
    outcomes = sorted(outcomes, key=lambda each: each.seed)
    by_row = [[each for each in outcomes if each.row == row.name] for row in rows]
    quoted = table.quoted if all(row in rows for row in table.pick()) else {}
    return {
        "format_version": FORMAT_VERSION,
        "table": table.name,
        "title": f"{table.title} of {table.paper.citation}",
        "columns": dict(table.columns),
        "seeds": sorted({each.seed for each in outcomes}),
        "quoted": {title: dict(figures) for title, figures in quoted.items()},
        "rows": [_row(table, row, runs) for row, runs in zip(rows, by_row, strict=True)],
        "notes": [*table.notes, *_majorities(table, outcomes), *_remarks(rows, by_row)],
    }


def _row(table: Table, row: Row, runs: Sequence[RowResult]) -> dict[str, Any]:
    finished = [each for each in runs if not each.error]
    return {
        "row": row.name,
        "title": row.title,
        "published": dict(row.published),
        "measured": {
            metric: _spread([each.metrics[metric] for each in finished])
            for metric in table.columns
            if finished and all(metric in each.metrics for each in finished)
        },
        "marks": list(_marks(runs)),
        "runs": [
            {"seed": each.seed, "run_id": each.run_id}
            | ({"error": each.error} if each.error else {"metrics": each.metrics})
            for each in runs
        ],
    }


def _marks(runs: Sequence[RowResult]) -> Iterator[dict[str, str]]:
    """One that is not true of every seed names its own: a model may change before a resume."""
    for kind in KINDS:
        among = runs if kind == "failed" else [each for each in runs if not each.error]
        seeds: dict[str, list[str]] = {}
        for each in among:
            if text := each.error or each.differences.get(kind):
                seeds.setdefault(text, []).append(str(each.seed))
        for text, own in seeds.items():
            which = f"seed{'s' * (len(own) > 1)} {', '.join(own)}, of {len(runs)}: "
            yield {"kind": kind, "text": which * (len(own) < len(among)) + text}


def _remarks(rows: Sequence[Row], by_row: Sequence[Sequence[RowResult]]) -> Iterator[str]:
    """The finished runs' notes. One that is not true of every row names its own."""
    said = {
        row.title: [note for each in finished for note in each.notes]
        for row, runs in zip(rows, by_row, strict=True)
        if (finished := [each for each in runs if not each.error])
    }
    for note in dict.fromkeys(note for notes in said.values() for note in notes):
        titles = [title for title, notes in said.items() if note in notes]
        yield note if len(titles) == len(said) else f"{'; '.join(titles)}: {note}"


def _spread(values: Sequence[float]) -> dict[str, float]:
    spread = {"sd": statistics.stdev(values)} if len(values) > 1 else {}
    return {"mean": statistics.fmean(values), **spread}


def _majorities(table: Table, outcomes: Sequence[RowResult]) -> Iterator[str]:
    """Every run is scored on the same turns, so any of them has this floor."""
    floors = {
        heading: each.metrics[floor]
        for metric, heading in table.columns.items()
        for each in outcomes
        if metric.endswith("_accuracy")
        and (floor := metric.removesuffix("accuracy") + "majority") in each.metrics
    }
    if floors:
        scores = ", ".join(f"{heading} {score:.2f}" for heading, score in floors.items())
        yield f"Always giving the commonest label scores {scores}."
