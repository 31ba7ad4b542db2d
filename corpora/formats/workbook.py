"""Excel workbooks, where each sheet is a table or a transcript."""

import re
from collections.abc import Iterator
from itertools import islice

from corpora.formats.columns import MAX_ROWS_TO_HEADER, candidate_columns, find_header
from corpora.formats.delimited import Row
from corpora.formats.sheets import read_sheets
from corpora.formats.table import read_table
from corpora.formats.transcript import read_transcript
from corpora.label_values import VALUES_SHEET, read_values_sheet
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation, prefix_id
from corpora.read_report import ReadReport
from corpora.split_names import split_of_name

_NOTES_SHEET = re.compile(
    "(?i)notes?|read ?me|about|instructions?|info|cover|说明|說明|[备備][注註]"
)


def read_workbook(
    data: bytes, options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    sheets = read_sheets(data, report, skip_hidden_rows=True)
    value_rows = (cells for _, cells in sheets.pop(VALUES_SHEET, ()))
    label_values = read_values_sheet(value_rows, report.within_sheet(VALUES_SHEET))
    options = options.with_file_labels(label_values)
    tables = {title for title, rows in sheets.items() if _is_table(rows, options)}
    for title, rows in sheets.items():
        sheet_report = report.within_sheet(title)
        if title not in tables and (tables or (len(sheets) > 1 and _NOTES_SHEET.fullmatch(title))):
            sheet_report.note("Skipped a sheet that is not a table of conversations")
            continue
        with report.collect_errors():
            reader = read_table if title in tables else _read_plain
            raw_conversations = list(reader(rows, options, sheet_report))
            for raw in raw_conversations:
                raw.label_values = label_values
            unsplit = [raw for raw in raw_conversations if not raw.split]
            if unsplit and (split := split_of_name(title, tables or sheets, sheet_report)):
                sheet_report.note("A sheet's name chose its split", example=split)
                for raw in unsplit:
                    raw.split = split
            if len(tables or sheets) > 1:
                for number, raw in enumerate(raw_conversations, 1):
                    prefix_id(raw, title, number)
            yield from raw_conversations


def _is_table(rows: list[Row], options: ReadOptions) -> bool:
    top = list(islice((row for row in rows if any(row[1])), MAX_ROWS_TO_HEADER))
    index = find_header(top, options)
    header = [] if index is None else top[index][1]
    return bool(candidate_columns(header, options.columns).keys() & {"text", "role", "speaker"})


def _read_plain(
    rows: list[Row], options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    """Read a sheet with no header. One column is a transcript, and more need ``--column``."""
    if options.columns or any(sum(map(bool, cells)) > 1 for _, cells in rows):
        return read_table(rows, options, report)
    lines = ((number, line) for number, cells in rows for line in "".join(cells).split("\n"))
    return read_transcript(lines, options, report)
