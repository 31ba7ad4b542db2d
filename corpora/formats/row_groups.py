"""Which rows of a table make one conversation, and in what order."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import eq, lt

from corpora.formats.columns import Layout
from corpora.report import Report

# A row's number, and its cells by field.
Entry = tuple[int, dict[str, str]]
# A conversation's id, and its rows.
Group = tuple[str | None, list[Entry]]

_NUMBER = re.compile(r"\d{1,15}(\.\d+)?")


def divide_rows(entries: list[Entry], layout: Layout, report: Report) -> list[Group]:
    fields = layout.fields
    if "conversation" not in fields:
        report.note(
            "No conversation column, so each row is a conversation"
            if _is_exchange_a_row(entries, fields)
            else "No conversation column, so blank rows or turn numbers divide conversations; "
            "--column conversation=NAME names one"
        )
        groups = _by_gaps(entries, fields)
    elif _id_numbers_rows(entries, layout):
        report.note(
            "The id numbers rows, so a conversation ends at a blank row or where it counts from 1 "
            "again; --column conversation=NAME names the column that tells conversations apart"
        )
        groups = _by_gaps(entries, fields | {"turn"})
    else:
        groups = _by_id(entries, report)
        if layout.sides and layout.loose_id and len(groups) == len(entries) > 1:
            report.note("The id differs on every row, so each row is a conversation")
    return groups


def _has_speech(cells: dict[str, str]) -> bool:
    return "text" in cells or "speaker" in cells


def _identity(written: str) -> str:
    number = re.fullmatch(r"(\d{1,20})(\.0+)?", written)
    return unicodedata.normalize("NFKC", number[1]) if number else written


def _id_numbers_rows(entries: list[Entry], layout: Layout) -> bool:
    """If so, ids that count from 1 again become the rows' numbers."""
    rows = [cells for _, cells in entries if _has_speech(cells)]
    ids = [_identity(cells["conversation"]) for cells in rows]
    # A table that also numbers its turns means what it says.
    if "turn" in layout.fields or len(ids) < 2 or not all(ids):
        return False
    if len(set(ids)) == len(ids):
        return "text" in layout.fields or (layout.loose_id and any(_gaps(entries)[1:]))
    if not layout.loose_id or not all(map(_NUMBER.fullmatch, ids)):
        return False
    if not all(b > a or (b < a and b <= 1) for a, b in pairwise(map(float, ids))):
        return False
    # Conversations whose rows are interleaved count the same way, but their roles do not alternate.
    gathered = sorted(rows, key=lambda cells: float(cells["conversation"]))
    if not any(_gaps(entries)[1:]) and _repeats(gathered, eq) < _repeats(rows, lt):
        return False
    for cells in rows:
        cells["number"] = cells["conversation"]
    return True


def _repeats(rows: list[dict[str, str]], goes_on: Callable[[float, float], bool]) -> int:
    """How often a role follows itself, where ``goes_on`` says that two ids are one conversation."""
    return sum(
        goes_on(float(a["conversation"]), float(b["conversation"])) and a["role"] == b["role"]
        for a, b in pairwise(rows)
        if "role" in a
    )


def _by_id(entries: Iterable[Entry], report: Report) -> list[Group]:
    """A blank id repeats the one above, as merged cells do once they are saved as CSV."""
    groups: dict[str, list[Entry]] = {}
    identity = last = ""
    for number, cells in entries:
        identity = _identity(cells.pop("conversation", "")) or identity
        if not _has_speech(cells):
            continue
        if not identity and not groups:
            report.note("Took the rows above the first id as a conversation of their own", number)
        if identity != last and identity in groups:
            report.note("Gathered rows of one conversation that lie apart", number, identity)
        groups.setdefault(identity, []).append((number, cells))
        last = identity
    return [(identity or None, rows) for identity, rows in groups.items()]


def _gaps(entries: list[Entry]) -> list[int]:
    """The number of blank rows above each row of speech."""
    gaps, gap = [], 0
    for _, cells in entries:
        gap += not cells
        if _has_speech(cells):
            gaps.append(gap)
            gap = 0
    return gaps


def _is_exchange_a_row(entries: list[Entry], fields: frozenset[str]) -> bool:
    return not fields & {"text", "turn"} and not any(_gaps(entries)[1:])


def _by_gaps(entries: list[Entry], fields: frozenset[str]) -> list[Group]:
    """With no id, a conversation ends at a blank row or where the turns count from 1 again."""
    gaps, rows = _gaps(entries), [row for row in entries if _has_speech(row[1])]
    if _is_exchange_a_row(entries, fields):
        return [(None, [row]) for row in rows]
    spacing = min(gaps[1:], default=0)
    groups: list[Group] = []
    previous = None
    for gap, row in zip(gaps, rows, strict=True):
        turn = _turn(row)
        restarts = turn is not None and previous is not None and turn < previous
        if not groups or gap > spacing or restarts:
            groups.append((None, []))
        groups[-1][1].append(row)
        previous = turn
    return groups


def _turn(row: Entry) -> float | None:
    turn = row[1].get("turn") or row[1].get("number", "")
    return float(turn) if _NUMBER.fullmatch(turn) else None


def in_order(rows: list[Entry], report: Report) -> list[Entry]:
    """Undo a sort, such as a reviewer's by confidence."""
    turns = [turn for row in rows if (turn := _turn(row)) is not None]
    if turns == sorted(turns):
        return rows
    if len(set(turns)) < len(rows):
        cause = "this conversation's turn numbers are out of order, and some are blank or repeated."
        report.problem(f"{cause} Do two conversations share an id?", rows[0][0])
        return rows
    report.note("Put rows in the order of their turn numbers", rows[0][0])
    return sorted(rows, key=lambda row: _turn(row) or 0)
