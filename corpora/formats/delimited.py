"""Splitting CSV and TSV text into rows, whatever the separator."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from corpora.limits import MAX_LINE_CHARACTERS
from corpora.text_file import TextFile

Row = tuple[int, list[str]]
SEPARATORS = ",\t;|，；"
# Blanks after the quote that ends a row would be an error to the strict parser.
_PADDED = re.compile(r'(?<=[^\s",;|])"[ \xa0]+$')


def split_line(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return line.split(separator)


def find_separator(head: Sequence[str], score: Callable[[list[str]], int]) -> tuple[str, int]:
    """The separator that gives some line of ``head`` the best score, and that score.

    Among equals, the one that splits most lines into the same number of cells wins.
    """

    def rank(separator: str) -> tuple[int, int]:
        rows = [split_line(line, separator) for line in head if separator in line]
        widths = [len(row) for row in rows]
        return max(map(score, rows), default=0), max(map(widths.count, widths), default=0)

    separator = max(SEPARATORS, key=rank)
    return separator, rank(separator)[0]


def unquoted_rows(file: TextFile, separator: str) -> Iterator[Row]:
    return ((number, line.split(separator)) for number, line in _lines(file))


def quoted_rows(file: TextFile, separator: str) -> Iterator[Row]:
    """Each row with the line it starts on. A quote left open is an error, never a merged row."""
    reader = _strict_reader(file, separator)
    while True:
        number = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            file.report.problem(
                'a quote opens a cell and does not close it. Put the cell in quotes and write ""'
                " for each quote inside it.",
                number,
            )
        else:
            yield number, cells


def has_loose_quotes(file: TextFile, separator: str) -> bool:
    """Whether some quote can only be text, as in files written with no quoting at all."""
    try:
        deque(_strict_reader(file, separator), maxlen=0)
    except csv.Error:
        return True
    return False


def _strict_reader(file: TextFile, separator: str) -> Any:
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    lines = (_PADDED.sub('"', line) + "\n" for _, line in _lines(file))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _lines(file: TextFile) -> Iterator[tuple[int, str]]:
    for number, line in file.lines():
        # Excel reads a first line such as "sep=;" as an instruction.
        yield number, "" if number == 1 and re.fullmatch(r'"?sep=."?\W*', line) else line
