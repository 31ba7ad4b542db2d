"""Excel workbooks, where each sheet is a table or a transcript."""

import datetime
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from corpora.errors import InputError
from corpora.formats.columns import MAX_COLUMNS, MAX_ROWS_TO_HEADER, candidate_columns, find_header
from corpora.formats.delimited import Row
from corpora.formats.table import MergedValue, read_table
from corpora.formats.transcript import read_transcript
from corpora.label_values import VALUES_SHEET, read_values_sheet
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation, prefix_ids
from corpora.read_report import ReadReport
from corpora.split_names import split_of_name
from corpora.text_file import check_size

_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
_NOTES_SHEET = re.compile(
    "(?i)notes?|read ?me|about|instructions?|info|cover|说明|說明|[备備][注註]"
)
_LAST_ROW = 2**20


def read_workbook(
    data: bytes, options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    sheets = read_sheets(data, report)
    value_rows = (cells for _, cells in sheets.pop(VALUES_SHEET, ()))
    label_values = read_values_sheet(value_rows, _sheet_report(report, VALUES_SHEET))
    options = options.with_file_labels(label_values)
    tables = {title for title, rows in sheets.items() if _is_table(rows, options)}
    for title, rows in sheets.items():
        sheet_report = _sheet_report(report, title)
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
                prefix_ids(raw_conversations, title)
            yield from raw_conversations


def _sheet_report(report: ReadReport, title: str) -> ReadReport:
    return report.within(f"{report.place}, sheet {title!r}", "row")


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


def read_sheets(data: bytes, report: ReadReport) -> dict[str, list[Row]]:
    """Return the rows of each visible sheet that has any, by the sheet's title."""
    from openpyxl import load_workbook

    sheets = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not any(name.startswith("xl/") for name in archive.namelist()):
                hint = "Unpack it, or save it as .txt or .xlsx."
                raise report.error(f"this is an archive or a document, not a workbook. {hint}")
            check_size(sum(member.file_size for member in archive.infolist()), report)
        # openpyxl's warnings are about styles and extensions, not values.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet_report = _sheet_report(report, sheet.title)
                if sheet.sheet_state != "visible":
                    sheet_report.note("Skipped a hidden sheet")
                elif rows := _rows(sheet, sheet_report):
                    sheets[sheet.title] = rows
    except InputError:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zip, XML or openpyxl.
        raise report.error(f"the workbook is damaged or is not .xlsx: {error}.") from error
    return sheets


def _rows(sheet: Any, report: ReadReport) -> list[Row]:
    # Some programs record the wrong size, and openpyxl would stop at it.
    sheet.reset_dimensions()
    merges = _merges(sheet)
    # This maps a column to the last row and the value of the merged cell that covers it.
    open_merges: dict[int, tuple[int, MergedValue]] = {}
    rows: list[Row] = []
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _LAST_ROW:
            raise report.error(f"the sheet is over Excel's limit of {_LAST_ROW:,} rows.")
        if any(value is not None for value in values[MAX_COLUMNS:]):
            raise report.error(f"the sheet is over the limit of {MAX_COLUMNS:,} columns.", number)
        cells = [_text(value, report, number) for value in values[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        open_merges = {column: run for column, run in open_merges.items() if run[0] >= number}
        for column, (_, value) in open_merges.items() if cells else ():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = value
        for column, last in merges.get(number, ()):
            if column < len(cells):
                open_merges[column] = (last, MergedValue(cells[column]))
        rows.append((number, cells))
    while rows and not rows[-1][1]:
        rows.pop()
    return rows


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """Return, for each row, the column and last row of each merged cell that starts there.

    openpyxl's read-only mode omits merges, and its full mode is slow on large merged ranges.
    """
    from openpyxl.utils import range_boundaries

    merges = defaultdict(list)
    with sheet._get_source() as source:
        for reference in _MERGE.findall(source.read()):
            column, first, _, last = range_boundaries(reference.decode())
            merges[first].append((column - 1, last))
    return merges


def _text(value: Any, report: ReadReport, number: int) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        # Excel stores a control character as an escape such as _x000D_.
        return re.sub(r"_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        text = str(value).removesuffix(" 00:00:00")
        report.note("Read a date or time cell as text", number, text)
        return text
    return str(value)
