"""Parsing JSON Lines, or JSON documents that run over many lines, into numbered records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corpora.limits import MAX_JSON_DEPTH
from corpora.report import Report, excerpt
from corpora.text_file import TextFile

_TOO_DEEP = f"the JSON is nested past the limit of {MAX_JSON_DEPTH} levels."
_START = re.compile(r'\s*(\{\s*(["\'}]|$)|\[\s*([\[{"\]]|$))')
# JSON pasted from a chat comes inside a Markdown fence.
_SPACE = re.compile(r"(?:[\s\ufeff]|```)*+")
# A tab typed into a string is not JSON, but its meaning is plain.
_DECODER = json.JSONDecoder(strict=False)


def starts_json(line: str) -> bool:
    """Tell ``[{`` from a transcript's ``[10:02]`` or ``[Nurse]``."""
    return _START.match(line) is not None


def json_records(file: TextFile) -> Iterator[tuple[int, Any]]:
    """Each top-level value, or each item of a top-level array, with the line where it starts."""
    head = [line.strip() for line in file.head()]
    first = next((at for at, line in enumerate(head) if starts_json(line)), 0)
    filled = [line for line in head[first:] if line]
    for number, line in enumerate(head[:first], 1):
        if line:
            file.report.note("Skipped a title", number, excerpt(line))
    by_line = len(filled) > 1 and filled[0] not in "[{" and filled[1][0] == filled[0][0]
    for number, record in _lines(file, first) if by_line else _document(file, first):
        if _is_deeper(record, MAX_JSON_DEPTH):
            raise file.report.error(_TOO_DEEP, number)
        yield number, record


def _lines(file: TextFile, skip: int) -> Iterator[tuple[int, Any]]:
    for number, line in file.lines():
        if number <= skip or not line.strip() or line.lstrip().startswith(("#", "//", "```")):
            continue
        try:
            yield number, _DECODER.decode(line.strip().removesuffix(","))
        except RecursionError:
            raise file.report.error(_TOO_DEEP, number) from None
        except ValueError as error:
            file.report.problem(_cause(error), number)


def _document(file: TextFile, skip: int) -> Iterator[tuple[int, Any]]:
    """Decode an array an item at a time, which gives each its line and spares memory."""
    text, report = file.text(), file.report
    at = sum(len(line) + 1 for line in text[: 2**17].split("\n")[:skip])
    at = _after_space(text, at)
    in_array = text.startswith("[", at)
    at = _after_space(text, at + in_array)
    number, counted = 1, 0
    while at < len(text):
        number, counted = number + text.count("\n", counted, at), at
        if in_array and text[at] == "]":
            in_array, at = False, _after_space(text, at + 1)
            continue
        record, at = _decode(text, at, report, number)
        yield number, record
        at = _after_space(text, at)
        at = _after_space(text, at + text.startswith(",", at))
    if in_array:
        raise report.error("the JSON ends before its closing ]. Is the file cut short?", number)


def _decode(text: str, at: int, report: Report, number: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, at)
    except RecursionError:
        raise report.error(_TOO_DEEP, number) from None
    except ValueError as error:
        raise report.error(_cause(error), getattr(error, "lineno", number)) from None


def _after_space(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def _cause(error: ValueError) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "the JSON holds a number too long to read."
    cut = error.msg.startswith("Unterminated") or error.pos >= len(error.doc.rstrip())
    message = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON: {message} at column {error.colno}." + " Is it cut short?" * cut


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(
        _is_deeper(item, levels - 1) for item in inner if not isinstance(item, str)
    )
