"""The cells of an .xlsx or .xls file, as rows of text."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from corpora.errors import InputError
from corpora.formats.cell_formats import CHINESE_FORMATS, cell_text
from corpora.formats.columns import MAX_COLUMNS
from corpora.formats.delimited import Row
from corpora.formats.table import MergedValue
from corpora.read_report import ReadReport
from corpora.text_file import check_size

XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_HIDDEN_ROW = re.compile(rb'row (?=[^>]*\bhidden="[1t])[^>]*?\br="(\d+)"')
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
_LAST_ROW = 2**20


def archive_names(data: bytes, report: ReadReport) -> list[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), report)
            return archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise report.error(f"the file is damaged or is not .xlsx or .docx: {error}.") from error


class _Sheet(NamedTuple):
    """Cells are (value, format). Merges are (column, first row, last row). Rows count from 1."""

    title: str
    is_visible: bool
    cells: Iterable[list[tuple[Any, str]]]
    merges: list[tuple[int, int, int]]
    hidden_rows: Collection[int]


def read_sheets(
    data: bytes, report: ReadReport, skip_hidden_rows: bool = False
) -> dict[str, list[Row]]:
    """Return the rows of each visible sheet that has any, by the sheet's title."""
    sheets = {}
    try:
        # openpyxl's warnings are about styles and extensions, not values.
        with warnings.catch_warnings(action="ignore"):
            for sheet in _xls(data) if data.startswith(XLS_SIGNATURE) else _xlsx(data, report):
                sheet_report = report.within_sheet(sheet.title)
                if not sheet.is_visible:
                    sheet_report.note("Skipped a hidden sheet")
                elif rows := _rows(sheet, skip_hidden_rows, sheet_report):
                    sheets[sheet.title] = rows
    except InputError:
        raise
    except Exception as error:  # A damaged file can fail anywhere in zip, XML or the libraries.
        cause = f"the file is damaged, password-protected or an old Word file ({error})."
        raise report.error(f"{cause} Save it as .xlsx, .docx or .txt.") from error
    return sheets


def _xlsx(data: bytes, report: ReadReport) -> Iterator[_Sheet]:
    from openpyxl import load_workbook
    from openpyxl.utils import range_boundaries
    from openpyxl.utils.datetime import from_excel

    def typed(cell: Any) -> tuple[Any, str]:
        if isinstance(cell.value, str | None):
            return cell.value, ""
        if code := CHINESE_FORMATS.get(cell.style_array.numFmtId):
            return from_excel(cell.value, book.epoch) if cell.data_type == "n" else cell.value, code
        return cell.value, cell.number_format

    if not any(name.startswith("xl/") for name in archive_names(data, report)):
        raise report.error("this is an archive, not a workbook. Unpack it, or save it as .xlsx.")
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book.worksheets:
        # Some programs record the wrong size, and openpyxl would stop at it.
        sheet.reset_dimensions()
        # The read-only mode omits merges and hidden rows, and the full mode is slow on big merges.
        with sheet._get_source() as source:
            xml = source.read()
        ranges = (range_boundaries(reference.decode()) for reference in _MERGE.findall(xml))
        merges = [(column - 1, first, last) for column, first, _, last in ranges]
        # A filter hides rows only for viewing, as when a reviewer shows those to check.
        hidden = set() if b"filterColumn" in xml else set(map(int, _HIDDEN_ROW.findall(xml)))
        cells = (list(map(typed, row)) for row in sheet.iter_rows())
        yield _Sheet(sheet.title, sheet.sheet_state == "visible", cells, merges, hidden)


def _xls(data: bytes) -> Iterator[_Sheet]:
    import xlrd
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    def typed(cell: Any) -> tuple[Any, str]:
        key = book.xf_list[cell.xf_index].format_key
        code = CHINESE_FORMATS.get(key) or book.format_map[key].format_str or ""
        if cell.ctype == xlrd.XL_CELL_DATE:
            return from_excel(cell.value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH), code
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value), code
        is_error = cell.ctype == xlrd.XL_CELL_ERROR
        return xlrd.error_text_from_code[cell.value] if is_error else cell.value, code

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        merges = [(column, first + 1, end) for first, end, column, _ in sheet.merged_cells]
        hidden = {index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden}
        cells = (list(map(typed, row)) for row in sheet.get_rows())
        yield _Sheet(sheet.name, not sheet.visibility, cells, merges, hidden)


def _rows(sheet: _Sheet, skip_hidden_rows: bool, report: ReadReport) -> list[Row]:
    merges = defaultdict(list)
    for column, first, last in sheet.merges:
        merges[first].append((column, last))
    # This maps a column to the last row and the value of the merged cell that covers it.
    open_merges: dict[int, tuple[int, MergedValue]] = {}
    rows: list[Row] = []
    for number, values in enumerate(sheet.cells, 1):
        if number > _LAST_ROW:
            raise report.error(f"the sheet is over Excel's limit of {_LAST_ROW:,} rows.")
        if any(value is not None for value, _ in values[MAX_COLUMNS:]):
            raise report.error(f"the sheet is over the limit of {MAX_COLUMNS:,} columns.", number)
        cells = [cell_text(value, code) for value, code in values[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        open_merges = {column: run for column, run in open_merges.items() if run[0] >= number}
        for column, (_, value) in open_merges.items() if cells else ():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = value
        for column, last in merges.get(number, ()):
            if column < len(cells):
                open_merges[column] = (last, MergedValue(cells[column]))
        if not (skip_hidden_rows and number in sheet.hidden_rows):
            rows.append((number, cells))
        elif cells:
            report.note("Skipped a hidden row", number)
    while rows and not rows[-1][1]:
        rows.pop()
    return rows
