"""An evaluation's result as plain text. This module imports nothing heavy, for the CLI's sake."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.table import Column, Table

from warmline.evaluation import tables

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
        *(_table_lines(table, "score", interval) for table in tables.system_tables(result)),
        *(_table_lines(table, "difference", interval) for table in tables.paired_tables(result)),
        [f"{metric}: {definition}" for metric, definition in result["definitions"].items()],
        floors,
        [f"note: {note}" for note in result["notes"]],
        [*files, f"report: {result['report']}"],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def format_table(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> str:
    """Aligned columns without borders, colour or wrapping."""
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    text = io.StringIO()
    console = Console(file=text, width=10_000, color_system=None, markup=False, emoji=False)
    console.print(table)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def right_aligned(*headings: str) -> list[Column]:
    return [Column(heading, justify="right") for heading in headings]


def _table_lines(table: tables.Table, *headings: str) -> list[str]:
    lines = [f"{table.title}: {table.description}"]
    for part in table.parts():
        figures = right_aligned(*headings, *part.floors)
        rows = (
            [row.metric, row.value, row.interval, *(score for score, _ in row.floors), row.verdict]
            for row in part.rows
        )
        lines.append(format_table([Column(min_width=_METRIC_WIDTH), *figures, Column()], rows))
    return lines
