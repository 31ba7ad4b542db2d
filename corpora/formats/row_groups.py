"""Grouping a table's rows by conversation, and ordering each group."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from operator import eq, lt
from typing import NamedTuple

from corpora.formats.columns import ColumnMap
from corpora.read_report import ReadReport


class SpeechRow(NamedTuple):
    """A row that holds speech, with its cells by field. ``gap`` counts the blank rows above it."""

    number: int
    gap: int
    cells: dict[str, str]


# A group is a conversation's id and its rows.
RowGroup = tuple[str | None, list[SpeechRow]]
# pandas, R and databases write these for a blank. "Nan" and "Na" may be residents' names.
_MISSING_IDS = {"NaN", "nan", "NA", "N/A", "n/a", "NULL", "null"}
# Excel saves a number of twelve or more digits like this, so different ids become equal.
_ROUNDED_ID = re.compile(r"\d(\.\d{1,5})?E\+(1[1-9]|[2-9]\d)")
_NUMBER = re.compile(r"\d{1,15}(\.\d+)?")


def group_rows(rows: list[SpeechRow], columns: ColumnMap, report: ReadReport) -> list[RowGroup]:
    fields = columns.positions.keys()
    has_gaps = any(row.gap for row in rows[1:])
    if not has_gaps and not fields & {"conversation", "text", "turn"}:
        report.note("No conversation column, so each row is a conversation")
        return [(None, [row]) for row in rows]
    if "conversation" not in fields:
        report.note(
            "No conversation column, so blank rows or turn numbers divide conversations; "
            "--column conversation=NAME names one"
        )
        return _group_by_gaps(rows)
    if _id_numbers_rows(rows, columns, has_gaps):
        report.note(
            "The id numbers rows, so a conversation ends at a blank row or where it counts from 1 "
            "again; --column conversation=NAME names the column that tells conversations apart"
        )
        return _group_by_gaps(rows)
    groups = _group_by_id(rows, report)
    if columns.speech_columns and columns.ambiguous_id and len(groups) == len(rows) > 1:
        report.note("The id differs on every row, so each row is a conversation")
    return groups


def _conversation_id(row: SpeechRow) -> str:
    """Return the row's id, with 1, 1.0 and １ as the same one."""
    cell = row.cells["conversation"]
    if number := re.fullmatch(r"(\d{1,20})(\.0+)?", cell):
        return unicodedata.normalize("NFKC", number[1])
    return "" if cell in _MISSING_IDS else cell


def _id_numbers_rows(rows: list[SpeechRow], columns: ColumnMap, has_gaps: bool) -> bool:
    """Whether the id column numbers the rows. Ids that restart are copied to the number field."""
    # When another column numbers the turns, the id can only be the conversation's.
    if "turn" in columns.positions or len(rows) < 2 or not all(map(_conversation_id, rows)):
        return False
    ids = list(map(_conversation_id, rows))
    if len(set(ids)) == len(ids):
        return "text" in columns.positions or (columns.ambiguous_id and has_gaps)
    if not columns.ambiguous_id or not all(map(_NUMBER.fullmatch, ids)):
        return False
    numbers = list(map(float, ids))
    if not all(b > a or (b < a and b <= 1) for a, b in pairwise(numbers)):
        return False
    if "role" in columns.positions and not has_gaps:
        # Interleaved conversations count the same way, but their roles alternate only once sorted.
        turns = [(number, row.cells["role"]) for number, row in zip(numbers, rows, strict=True)]
        if _repeated_roles(sorted(turns, key=lambda turn: turn[0]), eq) < _repeated_roles(
            turns, lt
        ):
            return False
    for row in rows:
        row.cells["number"] = row.cells["conversation"]
    return True


def _repeated_roles(turns: list[tuple[float, str]], continues: Callable[..., bool]) -> int:
    """Count the roles that follow themselves, where ``continues`` says that the ids run on."""
    pairs = pairwise(turns)
    return sum(role == next_role and continues(a, b) for (a, role), (b, next_role) in pairs)


def _group_by_id(rows: list[SpeechRow], report: ReadReport) -> list[RowGroup]:
    groups: dict[str | None, list[SpeechRow]] = {}
    previous = None
    for row in rows:
        # A blank id repeats the one above, as merged cells do once they are saved as CSV.
        current = _conversation_id(row) or previous
        if current and _ROUNDED_ID.fullmatch(current):
            cause = f"a spreadsheet rounded the id to {current}. Format that column as text."
            raise report.error(cause, row.number)
        if not current and not groups:
            report.note("Took the rows above the first id as one conversation", row.number)
        if current and current != previous and current in groups:
            report.note("Gathered rows of one conversation that lie apart", row.number, current)
        groups.setdefault(current, []).append(row)
        previous = current
    return list(groups.items())


def _group_by_gaps(rows: list[SpeechRow]) -> list[RowGroup]:
    """End a conversation at a blank row, or where the turns count from 1 again."""
    spacing = min((row.gap for row in rows[1:]), default=0)
    groups: list[RowGroup] = []
    previous = None
    for row in rows:
        turn = _turn_number(row)
        restarts = turn is not None and previous is not None and turn < previous
        if not groups or row.gap > spacing or restarts:
            groups.append((None, []))
        groups[-1][1].append(row)
        previous = turn
    return groups


def _turn_number(row: SpeechRow) -> float | None:
    turn = row.cells.get("turn") or row.cells.get("number", "")
    return float(turn) if _NUMBER.fullmatch(turn) else None


def in_turn_order(rows: list[SpeechRow], report: ReadReport) -> list[SpeechRow]:
    """Restore the order of turns, as a reviewer may have sorted the sheet by confidence."""
    # A coded table may repeat an utterance for each of its coders.
    first: dict[object, SpeechRow] = {}
    for row in rows:
        key = tuple(row.cells.values()) if row.cells.get("turn") else id(row)
        if first.setdefault(key, row) is not row:
            report.note("Skipped a row that repeats a numbered turn", row.number)
    rows = list(first.values())
    turns = [turn for row in rows if (turn := _turn_number(row)) is not None]
    if turns == sorted(turns):
        return rows
    if len(set(turns)) < len(rows):
        cause = "this conversation's turn numbers are out of order, and some are blank or repeated."
        report.problem(f"{cause} Do two conversations share an id?", rows[0].number)
        return rows
    report.note("Put rows in the order of their turn numbers", rows[0].number)
    return sorted(rows, key=lambda row: _turn_number(row) or 0)
