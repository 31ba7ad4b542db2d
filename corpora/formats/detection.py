"""Telling a file's format from its content, and handing it to that reader."""

from collections.abc import Iterator
from pathlib import Path

from corpora.drafts import Draft
from corpora.formats.dailydialog import END, read_dailydialog
from corpora.formats.empathetic import is_empathetic, read_empathetic
from corpora.formats.json_text import json_records, starts_json
from corpora.formats.records import read_records
from corpora.formats.transcript import read_transcript
from corpora.options import ReadOptions
from corpora.report import Report
from corpora.text_file import TextFile


def read_file(path: Path, options: ReadOptions, report: Report) -> Iterator[Draft]:
    file = TextFile.open(path, report, options.encoding)
    first = next(filter(str.strip, file.head()), "")
    if starts_json(first):
        return read_records(json_records(file), options, report)
    if END in first:
        return read_dailydialog(file, path)
    if is_empathetic(first.split(",")):
        rows = ((number, line.split(",")) for number, line in file.lines())
        return read_empathetic(first.split(","), rows, report)
    return read_transcript(file.lines(), options, report)
