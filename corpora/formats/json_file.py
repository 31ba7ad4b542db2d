"""Parsing a JSON or JSON Lines file into numbered records."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corpora.formats.records import read_records
from corpora.options import ReadOptions
from corpora.raw_conversation import RawConversation
from corpora.read_report import ReadReport, excerpt
from corpora.text_file import TextFile

# This matches the start of JSON, and not a transcript's [10:02] or [Nurse].
JSON_START = re.compile(r'\s*(\{\s*(["\'}]|$)|\[\s*([\[{"\]]|$))')
# This matches a comment, or the Markdown fence around JSON that was pasted from a chat.
_COMMENT = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)
# A tab typed into a string is not strict JSON, but its meaning is plain. To pandas, NaN is null.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def read_json(file: TextFile, options: ReadOptions) -> Iterator[RawConversation]:
    """Read the records, numbered by line in JSON Lines and by position in a JSON array."""
    report, head = file.report, [line.strip() for line in file.head()]
    title_count = next((index for index, line in enumerate(head) if JSON_START.match(line)), 0)
    for number, line in enumerate(head[:title_count], 1):
        if line:
            report.note("Skipped a title", number, excerpt(line))
    first, second, *_ = [*filter(None, head[title_count:]), "", ""]
    # In JSON Lines, the first line is more than a bracket and the next starts with the same one.
    if len(first) > 1 and first != "[{" and second.startswith(first[0]):
        return read_records(_json_lines(file, title_count), options, report)
    body = file.text.split("\n", title_count)[-1]
    document = _parse(_COMMENT.sub("", body), report, title_count + 1)
    records = document if isinstance(document, list) else [document]
    return read_records(enumerate(records, 1), options, report.within(report.place, "record"))


def _json_lines(file: TextFile, title_count: int) -> Iterator[tuple[int, Any]]:
    for number, line in file.lines():
        if number > title_count and line.strip() and not _COMMENT.match(line):
            with file.report.collect_errors():
                yield number, _parse(line.strip().removesuffix(","), file.report, number)


def _parse(text: str, report: ReadReport, first_line: int) -> Any:
    try:
        return _DECODER.decode(text.rstrip())
    except json.JSONDecodeError as error:
        message = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = f"not valid JSON: {message} at column {error.colno}."
        if message.startswith("Unterminated") or error.pos >= len(error.doc):
            cause += " Is it cut short?"
        elif re.search(r",\s*[\]}]$", error.doc[max(0, error.pos - 200) : error.pos + 1]):
            cause += " Remove each trailing comma: JSON allows none before ] or }."
        raise report.error(cause, first_line + error.lineno - 1) from None
    except RecursionError:
        raise report.error("the JSON is nested too deeply.", first_line) from None
    except ValueError:
        raise report.error("the JSON holds a number too long to read.", first_line) from None
