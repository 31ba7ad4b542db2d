"""Reading a table of utterances, from CSV, a sheet, Parquet or flat JSON records."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from corpora.errors import did_you_mean
from corpora.formats.columns import candidate_columns, header_score, map_columns
from corpora.formats.cped import is_cped, read_cped
from corpora.formats.delimited import Row
from corpora.formats.empathetic import is_empathetic, read_empathetic
from corpora.formats.row_groups import FieldRow
from corpora.formats.table_rows import MergedValue, read_rows
from corpora.formula_escape import unescape_row
from corpora.limits import MAX_COLUMNS
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation
from corpora.report import Report, excerpt

HEADER_ROWS = 30
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A"}
_TOTAL = re.compile(r"(grand )?total\b|合[计計]|[总總][计計]", re.IGNORECASE)


def find_header(rows: list[Row], options: ReadOptions) -> int | None:
    """The best-scoring row is the header, since a title may hold a word like "conversation"."""
    scores = [header_score(cells, options.columns) for _, cells in rows[:HEADER_ROWS]]
    return scores.index(max(scores)) if scores and max(scores) >= 2 else None


def read_table(
    rows: Iterable[Row], options: ReadOptions, report: Report
) -> Iterator[RawConversation]:
    rest = iter(rows)
    top = list(islice((row for row in rest if any(map(str.strip, row[1]))), 1))
    if not top:
        return
    top += islice(rest, HEADER_ROWS)
    if max(len(cells) for _, cells in top) > MAX_COLUMNS:
        raise report.error(f"the table is over the limit of {MAX_COLUMNS:,} columns.")
    at = find_header(top, options)
    if at is None and not options.columns.get("text", "").isdigit():
        at = max(range(len(top)), key=lambda at: sum(map(bool, top[at][1])))
    header = [] if at is None else top[at][1]
    for number, cells in top[: at or 0]:
        if title := " ".join(filter(str.strip, cells)):
            report.note("Skipped a title", number, excerpt(title))
    body = chain(top if at is None else top[at + 1 :], rest)
    if options.format == "empatheticdialogues" or (is_empathetic(header) and not options.columns):
        yield from read_empathetic(header, body, report)
    elif options.format == "cped" or (is_cped(header) and not options.columns):
        yield from read_cped(header, body, options, report)
    else:
        columns = _columns(header, options, report)
        entries = list(_field_rows(body, header, columns, report))
        yield from read_rows(entries, map_columns(header, columns, options), options, report)


def _columns(header: list[str], options: ReadOptions, report: Report) -> dict[str, int]:
    names = [cell.strip() for cell in header if cell.strip()]
    listed = f"The columns found: {', '.join(excerpt(name)[1:-1] for name in names[:30])}."
    found = candidate_columns(header, options.columns)
    for field, name in options.columns.items():
        if field not in found and re.fullmatch(r"[1-9]\d{0,3}", name):
            found[field] = [int(name) - 1]
        elif field not in found:
            hint = did_you_mean(name, names)
            raise report.error(f"--column {field}={name} names no column.{hint} {listed}")
    if "text" not in found and not {"speaker", "listener"} <= found.keys():
        raise report.error(
            f"no column holds the text. {listed} Name it with --column text=NAME, or give "
            "numbers if there is no header: --column role=1 --column text=2."
        )
    for field, columns in found.items():
        if len(columns) > 1:
            numbers = " or ".join(f"--column {field}={at + 1}" for at in columns)
            raise report.error(f"several columns could hold the {field}. Give {numbers}. {listed}")
    used = {columns[0] for columns in found.values()}
    unused = [cell.strip() for at, cell in enumerate(header) if cell.strip() and at not in used]
    if unused := [name for name in unused if name not in ("confidence", "check")]:
        what = "Left out columns that are not read; --column FIELD=NAME takes one in"
        report.note(what, example=", ".join(unused[:30]))
    return {field: columns[0] for field, columns in found.items()}


def _field_rows(
    body: Iterable[Row], header: list[str], columns: dict[str, int], report: Report
) -> Iterator[FieldRow]:
    """Each row's cells by field. A blank row has no fields."""
    headings = [cell.strip() for cell in header]
    width = max((at + 1 for at, cell in enumerate(headings) if cell), default=0)
    width = max(width, max(columns.values()) + 1)
    speech = [field for field in ("text", "speaker", "listener") if field in columns]
    for number, raw in body:
        cells = [cell.strip() for cell in raw]
        filled = [cell for cell in cells if cell]
        if not filled or cells[:width] == headings[:width]:
            yield number, {}
            continue
        fields = {name: cells[at] if at < len(cells) else "" for name, at in columns.items()}
        fields = unescape_row(fields)
        for name in ("conversation", "role", *speech):
            if fields.get(name) in _SPREADSHEET_ERRORS:
                cause = f"the {name} is {fields[name]}: a spreadsheet took it for a formula."
                report.problem(cause, number)
        for name in speech:
            # Text merged over several rows was said once.
            if fields[name] and isinstance(raw[columns[name]], MergedValue):
                fields[name] = ""
        is_remark = len(filled) == 1 or (
            _TOTAL.match(filled[0]) and filled[0] != fields.get("text")
        )
        if is_remark and not any(fields[name] for name in speech) and fields.get("conversation"):
            report.note("Skipped a row with no text", number, excerpt(" ".join(filled)))
            yield number, {"conversation": fields["conversation"]}
        elif header and any(cells[width:]):
            report.problem(
                f"the row has more cells than the header's {width}. Put text that holds the "
                "separator in quotes, or give the extra column a heading.",
                number,
            )
        elif any(fields[name] for name in speech):
            yield number, fields
        else:
            report.note("Skipped a row with no text", number, excerpt(" ".join(filled)))
            yield number, {name: fields.get(name, "") for name in ("conversation", "role")}
