"""CSV and TSV: finding the separator, splitting rows, and keeping formulas as text."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from corpora.text_file import MAX_LINE_CHARACTERS, TextFile

# A row is its line number and its cells.
Row = tuple[int, list[str]]
# This column marks the rows in which a cell that would be a formula got a leading apostrophe.
# Only those rows are unescaped, so an apostrophe in any other file stays part of the text.
ESCAPED_COLUMN = "formulas_escaped"
# Spreadsheets for Chinese and Japanese also start a formula at a full-width sign.
_FORMULA_START = r"(?=[\s'=+\-@＝＋－＠])"
# Blanks after the quote that ends a row would be an error to the strict parser.
_PADDED_QUOTE = re.compile(r'(?<=[^\s",;|])"[ \xa0]+$')
# The limit applies to the whole process, so it is only ever raised.
csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


def split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def find_separator(head: Sequence[str], score: Callable[[list[str]], int]) -> tuple[str, int]:
    """Return the separator that gives some line of ``head`` the best score, and that score.

    Among equals, the one that splits most lines into the same number of cells wins. csv.Sniffer
    only counts characters, so a title, or the commas in speech, would mislead it.
    """

    def rank(separator: str) -> tuple[int, int]:
        rows = [split_line(line, separator) for line in head if separator in line]
        widths = [len(row) for row in rows]
        return max(map(score, rows), default=0), max(map(widths.count, widths), default=0)

    separator = max(",\t;|，；", key=rank)
    return separator, rank(separator)[0]


def read_rows(file: TextFile, separator: str, quoted: bool = True) -> Iterator[Row]:
    """Yield each row with the line it starts on. Unless ``quoted``, a quote is ordinary text."""
    reader = _reader(file, separator, quoted)
    while True:
        number = reader.line_num + 1
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error:
            hint = 'Put the cell in quotes and write "" for each quote inside it.'
            file.report.problem(f"a quote opens a cell and does not close it. {hint}", number)


def has_loose_quotes(file: TextFile, separator: str) -> bool:
    """Whether some quote can only be text, as in files written with no quoting at all."""
    try:
        for _ in _reader(file, separator, quoted=True):
            pass
    except csv.Error:
        return True
    return False


def is_quoted(file: TextFile, separator: str) -> bool:
    """Whether a spreadsheet added quoting to a corpus that is published with none."""
    if any(f'"{separator}"' in line or '"conv_id"' in line for line in file.head()):
        return True
    pattern = f' ?(?:"(?:[^"]|"")*+"|[^"{separator}]*+)'
    cells = []
    for _, line in file.lines():
        if '"' in line:
            if not re.fullmatch(f"{pattern}(?:[{separator}]{pattern})*+", line):
                return False
            cells += split_line(line, separator)
    # A spreadsheet quotes a cell only when it holds a quote or the separator.
    return any('"' in cell or separator in cell for cell in cells)


def _reader(file: TextFile, separator: str, quoted: bool) -> Any:
    # Excel reads a first line such as "sep=;" as an instruction.
    lines = (
        "" if number == 1 and re.fullmatch(r'"?sep=."?\W*', line) else line
        for number, line in file.lines()
    )
    if not quoted:
        return csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
    lines = (_PADDED_QUOTE.sub('"', line) + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def escape_formulas(row: dict[str, Any]) -> dict[str, Any]:
    escaped = {
        name: re.sub(f"^{_FORMULA_START}", "'", cell) if isinstance(cell, str) else cell
        for name, cell in row.items()
    }
    return row if escaped == row else escaped | {ESCAPED_COLUMN: "yes"}


def unescape_formulas(row: dict[str, str]) -> dict[str, str]:
    if not row.get(ESCAPED_COLUMN):
        return row
    return {name: re.sub(f"^'{_FORMULA_START}", "", cell) for name, cell in row.items()}
