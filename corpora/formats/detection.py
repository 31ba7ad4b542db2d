"""Detecting a file's format from its content, and calling that format's reader."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from corpora.errors import InputError, did_you_mean
from corpora.formats.columns import check_fields, header_score
from corpora.formats.dailydialog import END, read_dailydialog
from corpora.formats.datasets import read_parquet
from corpora.formats.delimited import (
    find_separator,
    has_loose_quotes,
    quoted_rows,
    split_line,
    unquoted_rows,
)
from corpora.formats.empathetic import is_empathetic, is_unquoted
from corpora.formats.json_file import read_json, starts_json
from corpora.formats.line_patterns import has_tags, split_name
from corpora.formats.table import read_table
from corpora.formats.transcript import read_transcript
from corpora.formats.workbook import read_workbook
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation
from corpora.report import Report
from corpora.roles import role_word
from corpora.text_file import TextFile, read_bytes

# Each name that --format takes, and the reader that it needs.
FORMATS = {
    "transcript": "transcript",
    "csconv": "transcript",
    "csv": "table",
    "tsv": "table",
    "xlsx": "xlsx",
    "parquet": "parquet",
    "jsonl": "json",
    "json": "json",
    "messages": "json",
    "sharegpt": "json",
    "dailydialog": "dailydialog",
    "xdailydialog": "dailydialog",
    "empatheticdialogues": "table",
    "cped": "table",
}
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as .xlsx or .txt",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"%PDF": "a PDF. Save its text as .txt",
    b"{\\rtf": "rich text. Save it as plain text",
}
_TITLE_LINES = 5


def check_options(options: ReadOptions) -> None:
    if options.format is not None and options.format not in FORMATS:
        raise InputError(
            f"--format {options.format} is not a format.{did_you_mean(options.format, FORMATS)} "
            f"The formats: {', '.join(FORMATS)}."
        )
    check_fields(options.columns)


def read_file(path: Path, options: ReadOptions, report: Report) -> Iterator[RawConversation]:
    data = read_bytes(path, report)
    reader = FORMATS.get(options.format or "")
    for start, kind in _UNREADABLE.items():
        if data.startswith(start):
            raise report.error(f"this file is {kind}.")
    if reader == "xlsx" or data.startswith(b"PK\x03\x04"):
        return read_workbook(data, options, report)
    if reader == "parquet" or data.startswith(b"PAR1\x15"):
        return read_parquet(data, options, report)
    return read_text_file(TextFile(data, options.encoding, report), path, options)


def read_text_file(file: TextFile, path: Path, options: ReadOptions) -> Iterator[RawConversation]:
    reader = FORMATS.get(options.format or "") or _detect(file, path, options)
    if reader == "json":
        return read_json(file, options)
    if reader == "dailydialog":
        return read_dailydialog(file, path)
    if reader == "table":
        return _read_delimited(file, options)
    if options.columns:
        file.report.note("--column does not apply to a transcript; --format csv reads a table")
    return read_transcript(file.lines(), options, file.report)


def _detect(file: TextFile, path: Path, options: ReadOptions) -> str:
    head = [line for line in file.head() if line.strip()]
    suffix = path.suffix.lower()
    if not head:
        return "transcript"
    if re.match(r"\s*<(!doctype|html|\?xml)", head[0], re.IGNORECASE):
        raise file.report.error("this file is a web page or XML, which is not read.")
    if starts_json(head[0]):
        return "json"
    name, _ = split_name(head[0].replace("\t", "\0"))
    if name and role_word(name):
        return "transcript"
    separator, score = _separator(head, options)
    if score >= 2:
        return "table"
    if any(END in line for line in head[:_TITLE_LINES]):
        return "dailydialog"
    if suffix in (".json", ".jsonl") or any(map(_is_json_record, head[:_TITLE_LINES])):
        return "json"
    if any(map(has_tags, head)) and not _is_table(head, separator):
        return "transcript"
    if suffix in (".csv", ".tsv") or _is_table(head, separator):
        return "table"
    return "transcript"


def _is_json_record(line: str) -> bool:
    return line.startswith(('{"', "[{")) or line.strip() in ("[", "{")


def _separator(head: list[str], options: ReadOptions) -> tuple[str, int]:
    def score(cells: list[str]) -> int:
        return value if (value := header_score(cells, options.columns)) >= 2 else 0

    return find_separator(head, score)


def _is_table(head: list[str], separator: str) -> bool:
    """Whether the lines are a table with an unknown header, and so not a transcript."""
    rows = [split_line(line, separator) for line in head]
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if count < 0.8 * len(rows) or width < 2 or separator in "，；":
        return False
    if separator == "\t":
        return width > 2
    roles = sum(any(map(role_word, row[:-1])) for row in rows)
    numbered = sum(row[0].isdigit() for row in rows)
    return max(roles, numbered) > len(rows) / 2


def _read_delimited(file: TextFile, options: ReadOptions) -> Iterator[RawConversation]:
    head = file.head()
    separator, score = _separator(head, options)
    if separator in "，；" and not score:
        separator = ","
    if any(is_empathetic(line.split(separator)) for line in head):
        rows = unquoted_rows if is_unquoted(file, separator) else quoted_rows
        return read_table(rows(file, separator), options, file.report)
    if separator == "\t" and has_loose_quotes(file, separator):
        file.report.note(
            "Quotes do not pair up as a spreadsheet's would, so they were kept as text"
        )
        return read_table(unquoted_rows(file, separator), options, file.report)
    return read_table(quoted_rows(file, separator), options, file.report)
