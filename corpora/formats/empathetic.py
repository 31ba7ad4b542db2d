"""EmpatheticDialogues: one utterance per row, with commas written ``_comma_``."""

import re
import sys
from collections.abc import Iterable, Iterator

from corpora.formats.delimited import Row
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn
from corpora.read_report import ReadReport, excerpt
from corpora.word_matching import fold

_COLUMNS = ("convid", "utteranceidx", "context", "utterance")


def is_empathetic(header: list[str]) -> bool:
    return set(_COLUMNS) <= set(map(fold, header))


def read_empathetic(
    header: list[str], rows: Iterable[Row], report: ReadReport
) -> Iterator[RawConversation]:
    if not is_empathetic(header):
        raise report.error("expected the columns conv_id, utterance_idx, context and utterance.")
    headings = list(map(fold, header))
    columns = [headings.index(name) for name in _COLUMNS]
    turns: dict[str, dict[int, RawTurn]] = {}
    emotions: dict[str, str] = {}
    for number, raw_cells in rows:
        cells = [cell.strip() for cell in raw_cells]
        if not any(cells) or cells == header:
            continue
        if sum(map(bool, cells)) <= 2 and not cells[0].startswith("hit:"):
            report.note("Skipped a row with no text", number, excerpt(" ".join(cells).strip()))
            continue
        if len(cells) <= max(columns) or _is_shifted(cells, headings):
            cause = f"expected {len(header)} fields but found {len(cells)}."
            report.problem(f"{cause} A comma in this format is written _comma_.", number)
            continue
        conv_id, index, emotion, text = (cells[column] for column in columns)
        if re.search(r"\n[^\s,]+,\d+,", text):
            cause = "this cell holds the rows below it, as a spreadsheet misread a lone quote."
            report.problem(f"{cause} Use the file as it was published.", number)
        if not re.fullmatch(r"\d{1,9}(\.0+)?(E\+00)?", index):
            report.problem(f"utterance_idx is {excerpt(index)}, not a number.", number)
            continue
        position = int(float(index))
        conv_id = conv_id or next(reversed(turns), "")
        if position in turns.setdefault(conv_id, {}):
            report.problem(f"{conv_id} has utterance {position} twice.", number)
        name = UNNAMED[(position - 1) % 2]
        turns[conv_id][position] = RawTurn(number, name, text.replace("_comma_", ","))
        emotions.setdefault(conv_id, sys.intern(emotion.lower()))
    for conv_id, emotion in emotions.items():
        by_position = turns.pop(conv_id)
        ordered = [by_position[position] for position in sorted(by_position)]
        if max(by_position) > len(by_position):
            report.note("A conversation lacks some of its rows", ordered[0].number, conv_id)
        yield RawConversation(report, ordered, conv_id, emotion or None)


def _is_shifted(cells: list[str], headings: list[str]) -> bool:
    """Whether a bare comma shifted the cells. The official files may have one extra last field."""
    extra = cells[len(headings) :]
    if len(extra) != 1 and not any(extra):
        return False
    row = dict(zip(headings, cells, strict=False))
    ratings, speaker = row.get("selfeval") or "|", row.get("speakeridx") or "0"
    return any(extra[1:]) or "|" not in ratings or not speaker.isdigit()
