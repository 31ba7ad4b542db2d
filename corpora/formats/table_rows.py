"""Gathering a table's rows into conversations."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from corpora.conversation import LABELS
from corpora.drafts import UNNAMED, Draft, Line
from corpora.formats.markup import split_name, split_tags
from corpora.labels import is_missing, known_label, read_labels
from corpora.report import Report, excerpt
from corpora.roles import role_word
from corpora.spelling import fold
from corpora.splitting import read_split

# A row's number, and its cells by field.
Entry = tuple[int, dict[str, str]]

_YES = {
    "yes",
    "y",
    "true",
    "1",
    "x",
    "ok",
    "done",
    "reviewed",
    "是",
    "已审核",
    "已复核",
    "✓",
    "✔",
    "√",
}
_NO = {"", "no", "n", "false", "0", "否"}
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!"}


class Merged(str):
    """The value of a merged cell, as seen from a row below its first."""


def group_rows(entries: Iterable[Entry], fields: set[str], report: Report) -> Iterator[Draft]:
    if "conversation" in fields:
        groups = _by_id(entries, report)
    else:
        groups = _by_gaps(list(entries), fields, report)
    # An "id" column often numbers the rows. A table that also numbers its turns means what it says.
    one_row_each = len(groups) > 1 and all(len(rows) == 1 for _, rows in groups)
    if one_row_each and "text" in fields and "turn" not in fields:
        report.note("The id differs on every row, so the table was read as one conversation")
        groups = [(None, [rows[0] for _, rows in groups])]
    if "emotion" in fields and "conversation_emotion" not in fields and _emotion_is_whole(groups):
        report.note("Took the emotion column as each whole conversation's emotion")
        for _, rows in groups:
            for _, cells in rows:
                cells["conversation_emotion"] = cells.pop("emotion")
    groups.reverse()
    while groups:
        identity, rows = groups.pop()
        draft = Draft(report, list(_lines(_in_order(rows, report), report)), identity)
        draft.emotion = _shared(rows, "conversation_emotion", report)
        draft.split = read_split(_shared(rows, "split", report), report, rows[0][0])
        yield draft


def _has_speech(cells: dict[str, str]) -> bool:
    return "text" in cells or "speaker" in cells


def _by_id(entries: Iterable[Entry], report: Report) -> list[tuple[str | None, list[Entry]]]:
    """A blank id repeats the one above, as merged cells do once they are saved as CSV."""
    groups: dict[str, list[Entry]] = {}
    identity = last = ""
    for number, cells in entries:
        written = cells.pop("conversation", "")
        if number_as_id := re.fullmatch(r"(\d{1,20})(\.0+)?", written):
            written = unicodedata.normalize("NFKC", number_as_id[1])
        identity = written or identity
        if not _has_speech(cells):
            continue
        if not identity and not groups:
            report.note("Took the rows above the first id as a conversation of their own", number)
        if identity != last and identity in groups:
            report.note("Gathered rows of one conversation that lie apart", number, identity)
        groups.setdefault(identity, []).append((number, cells))
        last = identity
    return [(identity or None, rows) for identity, rows in groups.items()]


def _by_gaps(
    entries: list[Entry], fields: set[str], report: Report
) -> list[tuple[str | None, list[Entry]]]:
    """With no id, a conversation ends at a blank row or where the turns count from 1 again."""
    gaps, rows, gap = [], [], 0
    for number, cells in entries:
        gap += not cells
        if _has_speech(cells):
            gaps.append(gap)
            rows.append((number, cells))
            gap = 0
    if "text" not in fields and "turn" not in fields and not any(gaps[1:]):
        report.note("No conversation column, so each row is a conversation")
        return [(None, [row]) for row in rows]
    report.note(
        "No conversation column, so blank rows or turn numbers divide conversations; "
        "--column conversation=NAME names one"
    )
    spacing = min(gaps[1:], default=0)
    groups: list[tuple[str | None, list[Entry]]] = []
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
    turn = row[1].get("turn", "")
    return float(turn) if re.fullmatch(r"\d{1,15}(\.\d+)?", turn) else None


def _in_order(rows: list[Entry], report: Report) -> list[Entry]:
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


def _emotion_is_whole(groups: list[tuple[str | None, list[Entry]]]) -> bool:
    """Words such as "proud", one a conversation, label conversations and not turns."""
    each = [{cells["emotion"] for _, cells in rows} - {""} for _, rows in groups]
    words = {word for found in each for word in found if not is_missing(word)}
    unknown = [word for word in words if known_label("emotion", word) is None]
    if any(len(found) > 1 for found in each) or len(unknown) < len(words) / 2:
        return False
    # A misspelt label of ours is a fault to report, not a free word.
    return not all(get_close_matches(word.title(), LABELS["emotion"], 1, 0.75) for word in unknown)


def _shared(rows: list[Entry], field: str, report: Report) -> str | None:
    values = {cells[field]: number for number, cells in rows if cells.get(field)}
    if len(values) > 1:
        listed = " and ".join(map(excerpt, list(values)[:2]))
        report.problem(f"one conversation has {listed} as its {field}.", max(values.values()))
    return next(iter(values), None)


def _lines(rows: list[Entry], report: Report) -> Iterator[Line]:
    who = ""
    for at, (number, cells) in enumerate(rows):
        labels = read_labels({name: cells.get(name, "") for name in LABELS}, report, number)
        marks = _model_labelled(cells, report, number)
        if "text" not in cells:
            if labels:
                report.note("Gave a row's labels to its listener", number)
            yield Line(number, "speaker", cells["speaker"])
            yield Line(number, "listener", cells["listener"], labels, marks)
            continue
        text = cells["text"]
        if text in _SPREADSHEET_ERRORS:
            report.problem(f"the text is {text}: a spreadsheet took it for a formula.", number)
        if "\n" in text and _swallows_rows(text):
            report.problem("a stray quote makes this cell run over the rows below it.", number)
        if not cells.keys() & LABELS.keys() and "turn" not in cells:
            text, tagged = split_tags(text, report, number)
            labels = tagged or labels
        if "role" not in cells:
            who, text = _role_in_text(text, at, report, number)
        elif cells["role"]:
            who = cells["role"]
        elif who:
            report.note("Took a blank role as the one above", number)
        else:
            report.problem("the role is blank on the first row of a conversation.", number)
        yield Line(number, who, text, labels, marks)


def _role_in_text(text: str, at: int, report: Report, number: int) -> tuple[str, str]:
    name, said = split_name(text)
    if name and role_word(name):
        return name, said
    if not at:
        report.note(
            "No role column, so rows alternate and the speaker opens; --column role=NAME names "
            "one and --listener first swaps them",
            number,
        )
    return UNNAMED[at % 2], text


def _swallows_rows(text: str) -> bool:
    rows = [re.split(r"[,;\t|]", line) for line in text.split("\n")[1:]]
    return any(len(row) > 1 and any(map(role_word, row[:-1][:3])) for row in rows)


def _model_labelled(cells: dict[str, str], report: Report, number: int) -> tuple[str, ...]:
    marks = cells.get("model_labelled", "").lower()
    if not marks:
        return ()
    written = cells.get("reviewed", "")
    reviewed = fold(written) or written
    if reviewed not in _YES | _NO:
        report.problem(f"reviewed is {excerpt(written)}; write yes or leave it blank.", number)
    if reviewed in _YES:
        return ()
    return tuple(name for name in LABELS if name in marks or marks in _YES)
