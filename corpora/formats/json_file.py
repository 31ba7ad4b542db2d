"""Parsing a JSON or JSON Lines file into numbered records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corpora.formats.records import read_records
from corpora.limits import MAX_JSON_DEPTH
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation
from corpora.report import Report, excerpt
from corpora.text_file import TextFile

_TOO_DEEP = f"the JSON is nested past the limit of {MAX_JSON_DEPTH} levels."
_START = re.compile(r'\s*(\{\s*(["\'}]|$)|\[\s*([\[{"\]]|$))')
# A comment, or the Markdown fence around JSON that was pasted from a chat.
_NOT_JSON = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)


def starts_json(line: str) -> bool:
    """Tell ``[{`` from a transcript's ``[10:02]`` or ``[Nurse]``."""
    return _START.match(line) is not None


def read_json(file: TextFile, options: ReadOptions) -> Iterator[RawConversation]:
    """Messages give a line of JSON Lines by its number, and an array's record by its position."""
    report, head = file.report, [line.strip() for line in file.head()]
    titles = next((at for at, line in enumerate(head) if starts_json(line)), 0)
    for number, line in enumerate(head[:titles], 1):
        if line:
            report.note("Skipped a title", number, excerpt(line))
    first, second = [*filter(None, head[titles:]), "", ""][:2]
    if first not in "[{" and first[0] == second[:1]:
        return read_records(_json_lines(file, titles), options, report)
    body = "\n" * titles + file.text.split("\n", titles)[-1]
    document = _parse(_NOT_JSON.sub("", body), report, 1)
    records = document if isinstance(document, list) else [document]
    return read_records(enumerate(records, 1), options, report.within(report.place, "record"))


def _json_lines(file: TextFile, titles: int) -> Iterator[tuple[int, Any]]:
    for number, line in file.lines():
        if number > titles and line.strip() and not _NOT_JSON.match(line):
            with file.report.carrying_on():
                yield number, _parse(line.strip().removesuffix(","), file.report, number)


def _parse(text: str, report: Report, number: int) -> Any:
    try:
        # A tab typed into a string is not strict JSON, but its meaning is plain.
        value = json.loads(text.rstrip(), strict=False)
    except RecursionError:
        raise report.error(_TOO_DEEP, number) from None
    except json.JSONDecodeError as error:
        cut = error.msg.startswith("Unterminated") or error.pos >= len(error.doc)
        message = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = f"not valid JSON: {message} at column {error.colno}."
        raise report.error(cause + " Is it cut short?" * cut, number + error.lineno - 1) from None
    except ValueError:
        raise report.error("the JSON holds a number too long to read.", number) from None
    if _is_deeper(value, MAX_JSON_DEPTH):
        raise report.error(_TOO_DEEP, number)
    return value


def _is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return not levels or any(
        _is_deeper(item, levels - 1) for item in inner if not isinstance(item, str)
    )
