"""Turning each group of a table's rows into a raw conversation."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from corpora.conversation import LABELS
from corpora.formats.columns import ColumnMap
from corpora.formats.line_patterns import split_name, split_tags
from corpora.formats.participants import find_participants
from corpora.formats.row_groups import FieldRow, RowGroup, group_rows, in_turn_order
from corpora.formats.transcript import read_transcript
from corpora.labels import is_missing, known_label, read_labels
from corpora.options import ReadOptions
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn
from corpora.report import Report, excerpt
from corpora.roles import name_key, named_roles, role_word
from corpora.spelling import fold
from corpora.split_names import read_split

_YES = {"yes", "y", "true", "1", "x", "ok", "done", "reviewed", "是", "已审核", "已复核", *"✓✔√"}
_NO = {"", "no", "n", "false", "0", "否"}


class MergedValue(str):
    """The value of a merged cell, as seen from a row below its first."""


def read_rows(
    entries: list[FieldRow], column_map: ColumnMap, options: ReadOptions, report: Report
) -> Iterator[RawConversation]:
    """Empties the list it is given, so that a large table is not held in memory twice."""
    fields = column_map.fields
    people = _people_in_text(entries, options) if "role" not in fields else set()
    if people and fields == {"text"}:
        texts = ((number, cells.get("text", "")) for number, cells in entries)
        lines = ((number, line) for number, text in texts for line in text.split("\n"))
        yield from read_transcript(lines, options, report)
        return
    groups = group_rows(entries, column_map, report)
    entries.clear()
    if (
        "emotion" in fields
        and "conversation_emotion" not in fields
        and _emotion_labels_conversations(groups)
    ):
        report.note("Took the emotion column as each whole conversation's emotion")
        for _, rows in groups:
            for _, cells in rows:
                cells["conversation_emotion"] = cells.pop("emotion")
    groups.reverse()
    while groups:
        identity, rows = groups.pop()
        raw = RawConversation(
            report,
            list(_raw_turns(in_turn_order(rows, report), column_map, people, report)),
            identity,
        )
        raw.emotion = _common_value(rows, "conversation_emotion", report)
        raw.split = read_split(_common_value(rows, "split", report), report, rows[0][0])
        yield raw


def _people_in_text(entries: list[FieldRow], options: ReadOptions) -> set[str]:
    """The names that open the text of a table with no role column, if enough rows have one."""
    split = [split_name(cells["text"]) for _, cells in entries if "text" in cells]
    people, _ = find_participants(split, named_roles(options))
    rows = sum(name is not None and name_key(name) in people for name, _ in split)
    return people if rows > 0.3 * len(split) else set()


def _emotion_labels_conversations(groups: list[RowGroup]) -> bool:
    """Whether the column holds free words such as "proud", one per conversation."""
    each = [{cells["emotion"] for _, cells in rows} - {""} for _, rows in groups]
    words = {word for found in each for word in found if not is_missing(word)}
    unknown = [word for word in words if known_label("emotion", word) is None]
    if any(len(found) > 1 for found in each) or len(unknown) < len(words) / 2:
        return False
    # A misspelt turn label must be reported, not taken as a free word.
    return not all(get_close_matches(word.title(), LABELS["emotion"], 1, 0.75) for word in unknown)


def _common_value(rows: list[FieldRow], field: str, report: Report) -> str | None:
    values = {cells[field]: number for number, cells in rows if cells.get(field)}
    if len(values) > 1:
        listed = " and ".join(map(excerpt, list(values)[:2]))
        report.problem(f"one conversation has {listed} as its {field}.", max(values.values()))
    return next(iter(values), None)


def _raw_turns(
    rows: list[FieldRow], column_map: ColumnMap, people: set[str], report: Report
) -> Iterator[RawTurn]:
    who = ""
    has_names = bool(people) and any(
        name_key(split_name(cells["text"])[0] or "") in people for _, cells in rows
    )
    for at, (number, cells) in enumerate(rows):
        labels = read_labels({name: cells.get(name, "") for name in LABELS}, report, number)
        marks = _model_labelled(cells, report, number)
        if "text" not in cells:
            if labels:
                report.note("Gave a row's labels to its listener", number)
            for column in column_map.speech_columns:
                line = RawTurn(number, column.name, cells[column.field])
                if column.listens:
                    line.labels, line.model_labelled = labels, marks
                yield line
            continue
        text = cells["text"]
        if "\n" in text and _contains_rows(text):
            report.problem("a stray quote makes this cell run over the rows below it.", number)
        if not cells.keys() & LABELS.keys() and "turn" not in cells:
            text, tagged = split_tags(text, report, number)
            labels = tagged or labels
        if has_names:
            name, speech = split_name(text)
            if name and name_key(name) in people:
                who, text = name, speech
            elif who:
                report.note("Joined a line without a name to the one above", number)
            else:
                cause = "this row has no name, unlike others in its conversation."
                report.problem(f"{cause} Start it with a name and a colon.", number)
        elif "role" not in cells:
            who, text = _role_in_text(text, at, report, number)
        elif cells["role"]:
            who = cells["role"]
        elif who:
            report.note("Took a blank role as the one above", number)
        else:
            report.problem("the role is blank on the first row of a conversation.", number)
        yield RawTurn(number, who, text, labels, marks)


def _role_in_text(text: str, at: int, report: Report, number: int) -> tuple[str, str]:
    name, speech = split_name(text)
    if name and role_word(name):
        return name, speech
    if not at:
        report.note(
            "No role column, so rows alternate and the speaker opens; --column role=NAME names "
            "one and --listener first swaps them",
            number,
        )
    return UNNAMED[at % 2], text


def _contains_rows(text: str) -> bool:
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
