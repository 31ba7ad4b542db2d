"""An evaluation's result as plain text. This module imports nothing heavy, for the CLI's sake."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.table import Column, Table

from warmline.evaluation.tables import ScoreTable, paired_tables, system_tables

# Every table's first column is as wide as the longest metric name, so that the tables line up.
_METRIC_WIDTH = len("perplexity_reply_mean")


def format_evaluation(result: Mapping[str, Any]) -> str:
    sizes = f"{result['conversations']:,} conversations, {result['turns']:,} turns"
    interval = f"{result['bootstrap']['level']}% interval"
    floors = [
        f"{name}: {system['description']}"
        for name, system in result["systems"].items()
        if system["kind"] == "floor"
    ]
    files = [f"replies: {file}" for file in result["replies"].values()]
    paragraphs = [
        [f"{result['data']}, {result['split']} split: {sizes}"],
        *(_table_lines(table, "score", interval) for table in system_tables(result)),
        *(_table_lines(table, "difference", interval) for table in paired_tables(result)),
        [f"{metric}: {definition}" for metric, definition in result["definitions"].items()],
        floors,
        [f"note: {note}" for note in result["notes"]],
        [*files, f"report: {result['report']}"],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def format_table(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> str:
    """Align the columns, without borders, colour or wrapping."""
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    text = io.StringIO()
    console = Console(file=text, width=10_000, color_system=None, markup=False, emoji=False)
    console.print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def right_aligned(*headings: str) -> list[Column]:
    return [Column(heading, justify="right") for heading in headings]


def _table_lines(table: ScoreTable, *headings: str) -> list[str]:
    lines = [f"{table.title}: {table.description}"]
    for floors, rows in table.sections():
        columns = [Column(min_width=_METRIC_WIDTH), *right_aligned(*headings, *floors), Column()]
        cells = (
            [row.metric, row.value, row.interval, *(row.floors[f][0] for f in floors), row.comment]
            for row in rows
        )
        lines.append(format_table(columns, cells))
    return lines
