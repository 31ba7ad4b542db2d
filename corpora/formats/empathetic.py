"""EmpatheticDialogues: a row an utterance, with commas written ``_comma_``."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from corpora.drafts import UNNAMED, Draft, Line
from corpora.report import Report, excerpt
from corpora.spelling import fold
from corpora.text_file import TextFile

COLUMNS = ("convid", "utteranceidx", "context", "utterance")
_FIELD = r'(?:"(?:[^"]|"")*+"|[^",]*+)'
_QUOTED_ROW = re.compile(f"{_FIELD}(?:,{_FIELD})*+")


def is_empathetic(headings: Sequence[str]) -> bool:
    return set(COLUMNS) <= set(map(fold, headings))


def is_unquoted(file: TextFile) -> bool:
    """The published files have no quoting, but a copy saved by a spreadsheet has."""
    needs_quoting = False
    for _, line in file.lines():
        if '"' in line:
            if not _QUOTED_ROW.fullmatch(line):
                return True
            quoted = re.findall(r'"((?:[^"]|"")*)"', line)
            needs_quoting |= any('"' in cell or "," in cell or cell == "conv_id" for cell in quoted)
    return not needs_quoting


def read_empathetic(
    headings: Sequence[str], rows: Iterable[tuple[int, list[str]]], report: Report
) -> Iterator[Draft]:
    if not is_empathetic(headings):
        raise report.error("expected the columns conv_id, utterance_idx, context and utterance.")
    folded = list(map(fold, headings))
    columns = [folded.index(name) for name in COLUMNS]
    # The official validation and test files have one more column than their header names.
    widths = range(max(columns) + 1, len(headings) + 2)
    turns: dict[str, dict[int, Line]] = {}
    emotions: dict[str, str] = {}
    for number, cells in rows:
        if not any(map(str.strip, cells)) or cells == headings:
            continue
        if sum(map(bool, cells)) <= 2 and not cells[0].startswith("hit:"):
            report.note("Skipped a row with no text", number, excerpt(" ".join(cells).strip()))
            continue
        if len(cells) not in widths and (len(cells) < widths[0] or any(cells[widths[-1] :])):
            found = f"expected {len(headings)} fields but found {len(cells)}"
            report.problem(f"{found}. A comma in this format is written _comma_.", number)
            continue
        identity, index, emotion, text = (cells[column].strip() for column in columns)
        if not re.fullmatch(r"\d{1,9}(\.0+)?", index):
            report.problem(f"utterance_idx is {excerpt(index)}, not a number.", number)
            continue
        position = int(float(index))
        identity = identity or next(reversed(turns), "")
        if position in turns.setdefault(identity, {}):
            report.problem(f"{identity} has utterance {position} twice.", number)
        who = UNNAMED[(position - 1) % 2]
        turns[identity][position] = Line(number, who, text.replace("_comma_", ","))
        emotions.setdefault(identity, sys.intern(emotion.lower()))
    for identity in list(turns):
        lines = turns.pop(identity)
        ordered = [lines[position] for position in sorted(lines)]
        if max(lines) > len(lines):
            report.note("A conversation lacks some of its rows", ordered[0].number, identity)
        yield Draft(report, ordered, identity, emotions[identity] or None)
