"""EmpatheticDialogues: one utterance per row, with commas written ``_comma_``."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn
from corpora.report import Report, excerpt
from corpora.spelling import fold
from corpora.text_file import TextFile

COLUMNS = ("convid", "utteranceidx", "context", "utterance")


def is_empathetic(headings: Sequence[str]) -> bool:
    return set(COLUMNS) <= set(map(fold, headings))


def is_unquoted(file: TextFile, separator: str) -> bool:
    """The published files have no quoting, but a copy saved by a spreadsheet has."""
    between = re.escape(separator)
    field = f' ?(?:"(?:[^"]|"")*+"|[^"{between}]*+)'
    quoted_row = re.compile(f"{field}(?:{between}{field})*+")
    needs_quoting = False
    for _, line in file.lines():
        if '"conv_id"' in line.lower():
            return False
        if '"' in line:
            if not quoted_row.fullmatch(line):
                return True
            quoted = re.findall(r'"((?:[^"]|"")*+)"', line)
            needs_quoting |= any('"' in cell or separator in cell for cell in quoted)
    return not needs_quoting


def read_empathetic(
    headings: Sequence[str], rows: Iterable[tuple[int, list[str]]], report: Report
) -> Iterator[RawConversation]:
    if not is_empathetic(headings):
        raise report.error("expected the columns conv_id, utterance_idx, context and utterance.")
    folded = list(map(fold, headings))
    columns = [folded.index(name) for name in COLUMNS]
    turns: dict[str, dict[int, RawTurn]] = {}
    emotions: dict[str, str] = {}
    for number, cells in rows:
        if not any(map(str.strip, cells)) or cells == headings:
            continue
        if sum(map(bool, cells)) <= 2 and not cells[0].startswith("hit:"):
            report.note("Skipped a row with no text", number, excerpt(" ".join(cells).strip()))
            continue
        if len(cells) <= max(columns) or _is_shifted(cells, folded):
            found = f"expected {len(headings)} fields but found {len(cells)}"
            report.problem(f"{found}. A comma in this format is written _comma_.", number)
            continue
        identity, index, emotion, text = (cells[column].strip() for column in columns)
        if re.search(r"\n[^\s,]+,\d+,", text):
            cause = "this cell holds the rows below it, as a spreadsheet misread a lone quote."
            report.problem(f"{cause} Use the file as it was published.", number)
        if not re.fullmatch(r"\d{1,9}(\.0+)?(E\+00)?", index):
            report.problem(f"utterance_idx is {excerpt(index)}, not a number.", number)
            continue
        position = int(float(index))
        identity = identity or next(reversed(turns), "")
        if position in turns.setdefault(identity, {}):
            report.problem(f"{identity} has utterance {position} twice.", number)
        who = UNNAMED[(position - 1) % 2]
        turns[identity][position] = RawTurn(number, who, text.replace("_comma_", ","))
        emotions.setdefault(identity, sys.intern(emotion.lower()))
    for identity in list(turns):
        lines = turns.pop(identity)
        ordered = [lines[position] for position in sorted(lines)]
        if max(lines) > len(lines):
            report.note("A conversation lacks some of its rows", ordered[0].number, identity)
        yield RawConversation(report, ordered, identity, emotions[identity] or None)


def _is_shifted(cells: list[str], headings: list[str]) -> bool:
    """Whether a bare comma shifted the cells. The official files may have one extra last field."""
    if not any(map(str.strip, cells[len(headings) :])) and len(cells) != len(headings) + 1:
        return False
    named = dict(zip(headings, map(str.strip, cells), strict=False))
    ratings, speaker = named.get("selfeval", ""), named.get("speakeridx", "")
    return (
        any(cells[len(headings) + 1 :])
        or bool(ratings and "|" not in ratings)
        or bool(speaker and not speaker.isdigit())
    )
