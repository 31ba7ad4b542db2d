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
from corpora.formats.columns import candidate_columns
from corpora.formats.delimited import Row
from corpora.formats.table import HEADER_ROWS, find_header, read_table
from corpora.formats.table_rows import MergedValue
from corpora.formats.transcript import read_transcript
from corpora.limits import MAX_COLUMNS, MAX_FILE_BYTES
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation
from corpora.report import Report
from corpora.split_names import split_of_name

_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
_DOCUMENTATION_SHEET = re.compile(
    r"(notes?|read ?me|about|instructions?|info|cover|[说說]明|[备備][注註])", re.I
)
_LAST_ROW = 2**20


def read_workbook(data: bytes, options: ReadOptions, report: Report) -> Iterator[RawConversation]:
    sheets = read_sheets(data, report)
    tables = {title for title, rows in sheets.items() if _is_table(rows, options)}
    for title, rows in sheets.items():
        here = report.within(f"{report.place}, sheet {title!r}", "row")
        if title not in tables and (
            tables or (len(sheets) > 1 and _DOCUMENTATION_SHEET.fullmatch(title))
        ):
            here.note("Skipped a sheet that is not a table of conversations")
            continue
        with report.carrying_on():
            reader = _read_sheet if title not in tables else read_table
            raw_conversations = list(reader(rows, options, here))
            unsplit = [raw for raw in raw_conversations if not raw.split]
            if unsplit and (split := split_of_name(title, tables or sheets, here)):
                here.note("A sheet's name chose its split", example=split)
                for raw in unsplit:
                    raw.split = split
            for number, raw in enumerate(raw_conversations, 1):
                if len(tables or sheets) > 1 and (raw.id is None or raw.id.isdigit()):
                    raw.id = f"{title}:{raw.id or number}"
                yield raw


def _is_table(rows: list[Row], options: ReadOptions) -> bool:
    top = list(islice((row for row in rows if any(row[1])), HEADER_ROWS))
    at = find_header(top, options)
    return at is not None and bool(
        candidate_columns(top[at][1], options.columns).keys() & {"text", "role", "speaker"}
    )


def _read_sheet(rows: list[Row], options: ReadOptions, report: Report) -> Iterator[RawConversation]:
    """Read a sheet with no header. One column is a transcript, and more need ``--column``."""
    if options.columns or any(sum(map(bool, cells)) > 1 for _, cells in rows):
        return read_table(rows, options, report)
    lines = ((number, line) for number, cells in rows for line in "".join(cells).split("\n"))
    return read_transcript(lines, options, report)


def read_sheets(data: bytes, report: Report) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    sheets = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise report.error(
                    "this is an archive or a document, not an Excel workbook. Unpack it, or save "
                    "it as .txt or .xlsx."
                )
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                limit = f"the limit of {MAX_FILE_BYTES // 2**20} MiB"
                raise report.error(f"the workbook unpacks to more than {limit}. Split it up.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, not values.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                here = report.within(f"{report.place}, sheet {sheet.title!r}", "row")
                if sheet.sheet_state != "visible":
                    here.note("Skipped a hidden sheet")
                elif rows := _rows(sheet, here):
                    sheets[sheet.title] = rows
    except InputError:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zip, XML or openpyxl.
        raise report.error(f"the workbook is damaged or is not .xlsx: {error}.") from error
    return sheets


def _rows(sheet: Any, report: Report) -> list[Row]:
    # Some programs record the wrong size, and openpyxl would stop at it.
    sheet.reset_dimensions()
    merges = _merges(sheet)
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
        open_merges = {at: run for at, run in open_merges.items() if run[0] >= number}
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
    """For each row, the column and last row of each merge that starts there.

    openpyxl's read-only mode omits merges, and its full mode is slow on large merged ranges.
    """
    from openpyxl.utils import range_boundaries

    merges = defaultdict(list)
    with sheet._get_source() as source:
        for reference in _MERGE.findall(source.read()):
            column, first, _, last = range_boundaries(reference.decode())
            merges[first].append((column - 1, last))
    return merges


def _text(value: Any, report: Report, number: int) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return re.sub(r"_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        text = str(value).removesuffix(" 00:00:00")
        report.note("Read a date or time cell as text", number, text)
        return text
    return str(value)
