"""Aggregate a table's runs over their seeds, into the record that `--json` prints."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from warmline.evaluation.reproduction.table import PaperRow, PaperTable

FORMAT_VERSION = 1
# A mark says how a row differs from the paper's, or why it failed.
MARK_KINDS = ("data", "base model", "knowledge", "settings", "failed")


@dataclass(frozen=True)
class RowResult:
    """One row's run with one seed. It has metrics, or else an error."""

    row: str
    seed: int
    run_id: str | None = None
    metrics: dict[str, float] = field(default_factory=dict)
    # How the run differs from the paper's, by the kind of difference.
    differences: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    error: str | None = None


def table_results(
    table: PaperTable, rows: Sequence[PaperRow], runs: Sequence[RowResult]
) -> dict[str, Any]:
    runs = sorted(runs, key=lambda run: run.seed)
    by_row = {row.name: [run for run in runs if run.row == row.name] for row in rows}
    quoted = table.quoted if all(row in rows for row in table.pick()) else {}
    return {
        "format_version": FORMAT_VERSION,
        "table": table.name,
        "title": f"{table.title} of {table.paper.citation}",
        "columns": dict(table.columns),
        "seeds": sorted({run.seed for run in runs}),
        "quoted": {title: dict(figures) for title, figures in quoted.items()},
        "rows": [_row_record(table, row, by_row[row.name]) for row in rows],
        "notes": [*table.notes, *_majority_note(table, runs), *_run_notes(rows, runs)],
    }


def _row_record(table: PaperTable, row: PaperRow, runs: Sequence[RowResult]) -> dict[str, Any]:
    finished = [run for run in runs if not run.error]
    return {
        "row": row.name,
        "title": row.title,
        "published": dict(row.published),
        "measured": {
            metric: _mean_and_sd([run.metrics[metric] for run in finished])
            for metric in table.columns
            if finished and all(metric in run.metrics for run in finished)
        },
        "marks": list(_marks(runs)),
        "runs": [
            {"seed": run.seed, "run_id": run.run_id}
            | ({"error": run.error} if run.error else {"metrics": run.metrics})
            for run in runs
        ],
    }


def _marks(runs: Sequence[RowResult]) -> Iterator[dict[str, str]]:
    """A mark that holds for only some seeds names them, as a model may change on a resume."""
    for kind in MARK_KINDS:
        relevant = runs if kind == "failed" else [run for run in runs if not run.error]
        seeds_by_text: dict[str, list[str]] = {}
        for run in relevant:
            if text := run.error or run.differences.get(kind):
                seeds_by_text.setdefault(text, []).append(str(run.seed))
        for text, seeds in seeds_by_text.items():
            if len(seeds) < len(relevant):
                noun = "seeds" if len(seeds) > 1 else "seed"
                text = f"{noun} {', '.join(seeds)}, of {len(runs)}: {text}"
            yield {"kind": kind, "text": text}


def _run_notes(rows: Sequence[PaperRow], runs: Sequence[RowResult]) -> Iterator[str]:
    """Yield the finished runs' notes. A note that holds for only some rows names them."""
    by_title = {
        row.title: [note for run in finished for note in run.notes]
        for row in rows
        if (finished := [run for run in runs if run.row == row.name and not run.error])
    }
    for note in dict.fromkeys(note for notes in by_title.values() for note in notes):
        titles = [title for title, notes in by_title.items() if note in notes]
        yield note if len(titles) == len(by_title) else f"{'; '.join(titles)}: {note}"


def _mean_and_sd(values: Sequence[float]) -> dict[str, float]:
    spread = {"sd": statistics.stdev(values)} if len(values) > 1 else {}
    return {"mean": statistics.fmean(values), **spread}


def _majority_note(table: PaperTable, runs: Sequence[RowResult]) -> Iterator[str]:
    """Every run is scored on the same turns, so any run's majority floor holds for all."""
    floors = {
        heading: run.metrics[floor]
        for metric, heading in table.columns.items()
        for run in runs
        if metric.endswith("_accuracy")
        and (floor := metric.removesuffix("accuracy") + "majority") in run.metrics
    }
    if floors:
        scores = ", ".join(f"{heading} {score:.2f}" for heading, score in floors.items())
        yield f"Always giving the commonest label scores {scores}."
