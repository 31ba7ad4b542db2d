"""Grouping a table's rows by conversation, and ordering each group."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import eq, lt

from corpora.formats.columns import ColumnMap
from corpora.report import Report

# A row's number, and its cells by field.
FieldRow = tuple[int, dict[str, str]]
# A conversation's id, and its rows.
RowGroup = tuple[str | None, list[FieldRow]]

_NUMBER = re.compile(r"\d{1,15}(\.\d+)?")


def group_rows(entries: list[FieldRow], column_map: ColumnMap, report: Report) -> list[RowGroup]:
    fields = column_map.fields
    if "conversation" not in fields:
        report.note(
            "No conversation column, so each row is a conversation"
            if _has_one_conversation_per_row(entries, fields)
            else "No conversation column, so blank rows or turn numbers divide conversations; "
            "--column conversation=NAME names one"
        )
        groups = _by_gaps(entries, fields)
    elif _id_numbers_rows(entries, column_map):
        report.note(
            "The id numbers rows, so a conversation ends at a blank row or where it counts from 1 "
            "again; --column conversation=NAME names the column that tells conversations apart"
        )
        groups = _by_gaps(entries, fields | {"turn"})
    else:
        groups = _by_id(entries, report)
        if (
            column_map.speech_columns
            and column_map.ambiguous_id
            and len(groups) == len(entries) > 1
        ):
            report.note("The id differs on every row, so each row is a conversation")
    return groups


def _has_speech(cells: dict[str, str]) -> bool:
    return "text" in cells or "speaker" in cells


def _normalised_id(written: str) -> str:
    number = re.fullmatch(r"(\d{1,20})(\.0+)?", written)
    return unicodedata.normalize("NFKC", number[1]) if number else written


def _id_numbers_rows(entries: list[FieldRow], column_map: ColumnMap) -> bool:
    """Whether the id column numbers the rows. Ids that restart are copied to the number field."""
    rows = [cells for _, cells in entries if _has_speech(cells)]
    ids = [_normalised_id(cells["conversation"]) for cells in rows]
    # When another column numbers the turns, the id can only be the conversation's.
    if "turn" in column_map.fields or len(ids) < 2 or not all(ids):
        return False
    if len(set(ids)) == len(ids):
        return "text" in column_map.fields or (column_map.ambiguous_id and any(_gaps(entries)[1:]))
    if not column_map.ambiguous_id or not all(map(_NUMBER.fullmatch, ids)):
        return False
    if not all(b > a or (b < a and b <= 1) for a, b in pairwise(map(float, ids))):
        return False
    # Conversations whose rows are interleaved count the same way, but their roles do not alternate.
    gathered = sorted(rows, key=lambda cells: float(cells["conversation"]))
    if not any(_gaps(entries)[1:]) and _repeated_roles(gathered, eq) < _repeated_roles(rows, lt):
        return False
    for cells in rows:
        cells["number"] = cells["conversation"]
    return True


def _repeated_roles(rows: list[dict[str, str]], continues: Callable[[float, float], bool]) -> int:
    """How often a role follows itself, among rows that ``continues`` puts in one conversation."""
    return sum(
        continues(float(a["conversation"]), float(b["conversation"])) and a["role"] == b["role"]
        for a, b in pairwise(rows)
        if "role" in a
    )


def _by_id(entries: Iterable[FieldRow], report: Report) -> list[RowGroup]:
    """A blank id repeats the one above, as merged cells do once they are saved as CSV."""
    groups: dict[str, list[FieldRow]] = {}
    identity = last = ""
    for number, cells in entries:
        identity = _normalised_id(cells.pop("conversation", "")) or identity
        if not _has_speech(cells):
            continue
        if not identity and not groups:
            report.note("Took the rows above the first id as a conversation of their own", number)
        if identity != last and identity in groups:
            report.note("Gathered rows of one conversation that lie apart", number, identity)
        groups.setdefault(identity, []).append((number, cells))
        last = identity
    return [(identity or None, rows) for identity, rows in groups.items()]


def _gaps(entries: list[FieldRow]) -> list[int]:
    """The number of blank rows above each row of speech."""
    gaps, gap = [], 0
    for _, cells in entries:
        gap += not cells
        if _has_speech(cells):
            gaps.append(gap)
            gap = 0
    return gaps


def _has_one_conversation_per_row(entries: list[FieldRow], fields: frozenset[str]) -> bool:
    return not fields & {"text", "turn"} and not any(_gaps(entries)[1:])


def _by_gaps(entries: list[FieldRow], fields: frozenset[str]) -> list[RowGroup]:
    """With no id, a conversation ends at a blank row or where the turns count from 1 again."""
    gaps, rows = _gaps(entries), [row for row in entries if _has_speech(row[1])]
    if _has_one_conversation_per_row(entries, fields):
        return [(None, [row]) for row in rows]
    spacing = min(gaps[1:], default=0)
    groups: list[RowGroup] = []
    previous = None
    for gap, row in zip(gaps, rows, strict=True):
        turn = _turn(row)
        restarts = turn is not None and previous is not None and turn < previous
        if not groups or gap > spacing or restarts:
            groups.append((None, []))
        groups[-1][1].append(row)
        previous = turn
    return groups


def _turn(row: FieldRow) -> float | None:
    turn = row[1].get("turn") or row[1].get("number", "")
    return float(turn) if _NUMBER.fullmatch(turn) else None


def in_turn_order(rows: list[FieldRow], report: Report) -> list[FieldRow]:
    """Restore the order of turns, as a reviewer may have sorted the sheet by confidence."""
    turns = [turn for row in rows if (turn := _turn(row)) is not None]
    if turns == sorted(turns):
        return rows
    if len(set(turns)) < len(rows):
        cause = "this conversation's turn numbers are out of order, and some are blank or repeated."
        report.problem(f"{cause} Do two conversations share an id?", rows[0][0])
        return rows
    report.note("Put rows in the order of their turn numbers", rows[0][0])
    return sorted(rows, key=lambda row: _turn(row) or 0)
