"""Reading a table of utterances, from CSV, a sheet, Parquet or flat JSON records."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, dropwhile, islice
from statistics import mode

from corpora.conversation import LABELS, LabelScheme
from corpora.formats.columns import (
    MAX_COLUMNS,
    MAX_ROWS_TO_HEADER,
    ColumnMap,
    find_header,
    map_columns,
)
from corpora.formats.cped import is_cped, read_cped
from corpora.formats.delimited import Row, unescape_formulas
from corpora.formats.empathetic import is_empathetic, read_empathetic
from corpora.formats.line_patterns import split_speaker_prefix, split_tags
from corpora.formats.row_groups import RowGroup, SpeechRow, group_rows, in_turn_order
from corpora.formats.transcript import read_transcript
from corpora.formats.transcript_lines import find_participants
from corpora.labels import is_missing, known_label, read_labels
from corpora.options import ReadOptions
from corpora.raw_conversation import UNNAMED, RawConversation, RawTurn
from corpora.read_report import ReadReport, excerpt
from corpora.roles import name_key, named_roles, role_word
from corpora.split_names import read_split
from corpora.word_matching import fold

_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A"}
_YES = {"yes", "y", "true", "1", "x", "ok", "done", "reviewed", "是", "已审核", "已复核", *"✓✔√"}
_NO = {"", "no", "n", "false", "0", "否"}


class MergedValue(str):
    """The value of a merged cell, as seen from a row below its first."""


def read_table(
    rows: Iterable[Row], options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    rest = dropwhile(lambda row: not any(map(str.strip, row[1])), rows)
    top = list(islice(rest, MAX_ROWS_TO_HEADER + 1))
    if not top:
        return iter(())
    if max(len(cells) for _, cells in top) > MAX_COLUMNS:
        raise report.error(f"the table is over the limit of {MAX_COLUMNS:,} columns.")
    index = find_header(top, options)
    if index is None and not any(map(str.isdigit, options.columns.values())):
        # No heading is known, so the error will list the fullest row as the columns found.
        index = top.index(max(top, key=lambda row: sum(map(bool, row[1]))))
    header: list[str] = []
    # With no header, titles are the rows above the first that has two cells.
    full_rows = (place for place, (_, cells) in enumerate(top) if sum(map(bool, cells)) > 1)
    start = next(full_rows, 0) if index is None else index
    for number, cells in top[:start]:
        if title := " ".join(filter(str.strip, cells)):
            report.note("Skipped a title", number, excerpt(title))
    top = top[start:]
    if index is not None:
        header = [cell.strip() for cell in top.pop(0)[1]]
    body = chain(top, rest)
    if options.format == "empatheticdialogues" or (is_empathetic(header) and not options.columns):
        return read_empathetic(header, body, report)
    if options.format == "cped" or (is_cped(header) and not options.columns):
        return read_cped(header, body, options, report)
    columns = map_columns(header, options, report)
    usual_length = mode([len(cells) for _, cells in top if any(cells)] or [0])
    speech_rows = list(_speech_rows(body, header, columns.positions, usual_length, report))
    return _conversations(speech_rows, columns, options, report)


def _speech_rows(
    body: Iterable[Row],
    header: list[str],
    positions: dict[str, int],
    usual_length: int,
    report: ReadReport,
) -> Iterator[SpeechRow]:
    width = 1 + max([*positions.values(), *(index for index, name in enumerate(header) if name)])
    speech_fields = [field for field in ("text", "speaker", "listener") if field in positions]
    after_speech = 1 + max(positions[field] for field in speech_fields)
    tag_names = ("label", "ktotag") if "text" not in positions else ()
    kto_tags = [index for index, name in enumerate(header) if fold(name) in tag_names]
    gap = 0
    carried: dict[str, str] = {}
    for number, raw_cells in body:
        cells = [cell.strip() for cell in raw_cells]
        # A table that was pasted from a chat ends with a Markdown fence.
        if "".join(cells) in ("", "```") or cells[:width] == header[:width]:
            gap += 1
            continue
        # A bare separator in the text pushes cells to the right, and the last may be a blank one.
        is_shifted = len(cells) > max(len(header), usual_length) and any(cells[after_speech:])
        if header and (any(cells[width:]) or is_shifted):
            hint = "Put text that holds the separator in quotes, or give each column a heading."
            report.problem(f"the row has more cells than the header's {width}. {hint}", number)
            continue
        cells += [""] * (width - len(cells))
        if any(cells[index].lower() == "false" for index in kto_tags):
            report.note("Skipped a row with an answer marked not to be learnt", number)
            continue
        fields = unescape_formulas({field: cells[index] for field, index in positions.items()})
        for field in ("conversation", "role", *speech_fields):
            if fields.get(field) in _SPREADSHEET_ERRORS:
                cause = f"the {field} is {fields[field]}: a spreadsheet took it for a formula."
                report.problem(cause, number)
        for field in speech_fields:
            if fields[field] and isinstance(raw_cells[positions[field]], MergedValue):
                fields[field] = ""  # Text that is merged over several rows was said once.
        fields |= {field: value for field, value in carried.items() if not fields[field]}
        if any(fields[field] for field in speech_fields):
            yield SpeechRow(number, gap, fields)
            gap, carried = 0, {}
        else:
            report.note("Skipped a row with no text", number, excerpt(" ".join(cells).strip()))
            # An id or a name on a row of its own applies to the row below it.
            carried = {
                field: fields[field] for field in ("conversation", "role") if field in fields
            }
            if len(positions) == 1:
                gap += 1


def _conversations(
    rows: list[SpeechRow], columns: ColumnMap, options: ReadOptions, report: ReadReport
) -> Iterator[RawConversation]:
    """Yield the conversations. This empties ``rows``, so that memory holds only one copy."""
    fields = columns.positions.keys()
    people = _people_in_text(rows, options) if "text" in fields and "role" not in fields else set()
    if people and fields == {"text"}:
        texts = ((row.number, "\n" * row.gap + row.cells["text"]) for row in rows)
        lines = ((number, line) for number, text in texts for line in text.split("\n"))
        yield from read_transcript(lines, options, report)
        return
    groups = group_rows(rows, columns, report)
    may_be_free = "conversation_emotion" not in fields and "emotion" not in options.scheme.custom
    if "emotion" in fields and may_be_free and _has_free_emotions(groups):
        report.note("Took the emotion column as each whole conversation's emotion")
        for row in rows:
            row.cells["conversation_emotion"] = row.cells.pop("emotion")
    rows.clear()
    groups.reverse()
    while groups:
        conversation_id, group = groups.pop()
        turns = list(
            _raw_turns(in_turn_order(group, report), columns, people, options.scheme, report)
        )
        emotion = _common_value(group, "conversation_emotion", report)
        split = read_split(_common_value(group, "split", report), report, group[0].number)
        yield RawConversation(report, turns, conversation_id, emotion, split)


def _people_in_text(rows: list[SpeechRow], options: ReadOptions) -> set[str]:
    """Return the names that open the text of a table's rows, if enough rows have one."""
    lines = [split_speaker_prefix(row.cells["text"]) for row in rows]
    people, _ = find_participants(lines, named_roles(options))
    named_rows = sum(name_key(name) in people for name, _ in lines)
    return people if named_rows > 0.3 * len(rows) else set()


def _has_free_emotions(groups: list[RowGroup]) -> bool:
    """Whether the emotion column holds free words such as "proud", one per conversation."""
    per_group = [{row.cells["emotion"] for row in rows} - {""} for _, rows in groups]
    words = {word for emotions in per_group for word in emotions if not is_missing(word)}
    unknown = [word for word in words if known_label("emotion", word, LabelScheme()) is None]
    if any(len(emotions) > 1 for emotions in per_group) or len(unknown) < len(words) / 2:
        return False
    # A misspelt turn label must be reported, not taken as a free word.
    return not all(get_close_matches(word.title(), LABELS["emotion"], 1, 0.75) for word in unknown)


def _common_value(rows: list[SpeechRow], field: str, report: ReadReport) -> str | None:
    values = {row.cells[field]: row.number for row in rows if row.cells.get(field)}
    if len(values) > 1:
        listed = " and ".join(map(excerpt, list(values)[:2]))
        report.problem(f"one conversation has {listed} as its {field}.", max(values.values()))
    return next(iter(values), None)


def _raw_turns(
    rows: list[SpeechRow],
    columns: ColumnMap,
    people: set[str],
    scheme: LabelScheme,
    report: ReadReport,
) -> Iterator[RawTurn]:
    name = ""
    has_names_in_text = bool(people) and any(
        name_key(split_speaker_prefix(row.cells["text"])[0]) in people for row in rows
    )
    for index, (number, _, cells) in enumerate(rows):
        cell_labels = {label: cells.get(label, "") for label in LABELS}
        labels = read_labels(cell_labels, scheme, report, number)
        model_labelled = _model_labelled(cells, report, number)
        if columns.speech_columns:
            if labels:
                report.note("Gave a row's labels to its listener", number)
            for field, heading, is_listener in columns.speech_columns:
                turn_labels = labels if is_listener else {}
                yield RawTurn(number, heading, cells[field], turn_labels, model_labelled)
            continue
        text = cells["text"]
        if _contains_rows(text):
            report.problem("a stray quote makes this cell run over the rows below it.", number)
        if not cells.keys() & {*LABELS, "turn"}:
            text, tagged = split_tags(text, scheme, report, number)
            labels = tagged or labels
        prefix, speech = (cells["role"], text) if "role" in cells else split_speaker_prefix(text)
        if "role" in cells or has_names_in_text:
            if prefix and ("role" in cells or name_key(prefix) in people):
                name, text = prefix, speech
            elif name:
                report.note("Gave a row that names nobody to the person above", number)
            elif "role" in cells:
                report.problem("the role is blank on the first row of a conversation.", number)
            else:
                cause = "this row has no name, unlike others in its conversation."
                report.problem(f"{cause} Start it with a name and a colon.", number)
        elif role_word(prefix):
            name, text = prefix, speech
        else:
            name = UNNAMED[index % 2]
            if index == 0:
                hint = "--column role=NAME names one and --listener first swaps them"
                message = f"No role column, so rows alternate and the speaker opens; {hint}"
                report.note(message, number)
        yield RawTurn(number, name, text, labels, model_labelled)


def _contains_rows(text: str) -> bool:
    rows = [re.split(r"[,;\t|]", line) for line in text.split("\n")[1:]]
    return any(any(map(role_word, row[:-1][:3])) for row in rows)


def _model_labelled(cells: dict[str, str], report: ReadReport, number: int) -> tuple[str, ...]:
    """Return the names of the row's labels that a model gave and nobody has reviewed."""
    names, reviewed = cells.get("model_labelled", "").lower(), cells.get("reviewed", "")
    answer = fold(reviewed) or reviewed
    if not names or answer in _YES:
        return ()
    if answer not in _NO:
        report.problem(f"reviewed is {excerpt(reviewed)}; write yes or leave it blank.", number)
    return tuple(name for name in LABELS if name in names or names in _YES)
