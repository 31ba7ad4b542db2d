"""Finding a table's header, and mapping its headings to the fields that we read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from corpora.conversation import Role
from corpora.errors import did_you_mean
from corpora.formats.delimited import ESCAPED_COLUMN, Row
from corpora.labels import LABEL_NAMES
from corpora.options import ReadOptions
from corpora.read_report import ReadReport, excerpt
from corpora.roles import OTHER_ROLE, QUESTION_ANSWER_WORDS, name_key, named_roles, role_word
from corpora.word_matching import fold, look_up, spellings

MAX_COLUMNS = 1_000
MAX_ROWS_TO_HEADER = 30
_HEADINGS = LABEL_NAMES | spellings(
    {
        "conversation": "conversation conversation-id conversation-no conv conv-id dialog-id "
        "dialogue-id session session-id chat-id transcript-id interview-id "
        "对话编号 对话id 对话序号 会话 会话编号 会话id 场次",
        "role": "role roles interlocutor 角色 身份",
        "text": "text content utterance utterance-text 内容 文本 话语 对话内容 发言内容 说话内容",
        "turn": "turn turn-id turn-no turn-index utterance-idx utterance-id 轮次 顺序",
        "conversation_emotion": "conversation-emotion 对话情绪",
        "split": "split",
        "model_labelled": "model-labelled",
        "reviewed": "reviewed 已审核 已复核",
        ESCAPED_COLUMN: ESCAPED_COLUMN,
    }
)
# These count only when no column has one of the headings above.
_AMBIGUOUS_HEADINGS = spellings(
    {
        "conversation": "id dialog dialogue 对话 编号",
        "role": "speaker speaker-name speaker-id who from name author sender "
        "说话人 说话者 发言人 发言者 讲者 姓名",
        "text": "message value sentence said transcript 发言 句子 消息",
    }
)
# Like "id" and 编号, these may number rows or conversations, and only the cells show which.
_SERIAL_HEADINGS = spellings({"number": "序号 行号"})
FIELDS = (*dict.fromkeys(_HEADINGS.values()), "speaker", "listener")


class SpeechColumn(NamedTuple):
    """The speaker's or the listener's column, in a table with one exchange per row."""

    field: str
    name: str
    is_listener: bool


@dataclass(frozen=True)
class ColumnMap:
    """The position of each field that a table has. ``speech_columns`` are in the order spoken.

    ``ambiguous_id`` is set when a heading such as "id" could number rows or conversations.
    """

    positions: dict[str, int]
    speech_columns: list[SpeechColumn]
    ambiguous_id: bool


def find_header(rows: list[Row], options: ReadOptions) -> int | None:
    """Return the index of the best-scoring row, since a title may hold a heading's word too."""
    scores = [header_score(cells, options.columns) for _, cells in rows[:MAX_ROWS_TO_HEADER]]
    return scores.index(max(scores)) if any(scores) else None


def header_score(cells: Sequence[str], named: Mapping[str, str]) -> int:
    """Count the fields that the cells name, the text twice. A row that is no header scores 0."""
    fields = candidate_columns(cells, named).keys()
    # A row of data can name one field by chance: its role may be "speaker", or its text "message".
    if fields == {"text"} and not named and any(map(role_word, cells)):
        return 0
    score = len(fields) + 1 if "text" in fields else len(fields)
    return score if score >= 2 else 0


def candidate_columns(cells: Sequence[str], named: Mapping[str, str]) -> dict[str, list[int]]:
    """Return the columns that each field would have if ``cells`` were the header.

    ``named`` holds the headings given with ``--column``, which outrank the known ones.
    """
    headings = {column: cell for column, cell in enumerate(cells) if 0 < len(cell.strip()) <= 80}
    candidates: dict[str, list[int]] = {}
    for field, name in named.items():
        if columns := [column for column, cell in headings.items() if fold(cell) == fold(name)]:
            candidates[field] = columns
    for known in (_HEADINGS, _AMBIGUOUS_HEADINGS, _SERIAL_HEADINGS):
        assigned = {*candidates, *named}
        taken = {column for columns in candidates.values() for column in columns}
        for column, cell in headings.items():
            meaning = look_up(cell, known)
            if meaning and meaning not in assigned and column not in taken:
                candidates.setdefault(meaning, []).append(column)
    assigned = {*candidates, *named}
    if (serial := candidates.pop("number", None)) and "turn" not in assigned:
        candidates["number" if "conversation" in assigned else "conversation"] = serial[:1]
    if "text" not in assigned:
        sides = {
            column: look_up(cell, QUESTION_ANSWER_WORDS) or role_word(cell)
            for column, cell in headings.items()
        }
        if {"speaker", "listener"} <= {*sides.values(), *candidates}:
            candidates.pop("role", None)
            for role in OTHER_ROLE:
                candidates.setdefault(role, [column for column in sides if sides[column] == role])
    return candidates


def map_columns(header: list[str], options: ReadOptions, report: ReadReport) -> ColumnMap:
    """Give each field its one column, or raise an error that lists the columns."""
    names = list(filter(None, header))
    listed = f"The columns found: {', '.join(excerpt(name)[1:-1] for name in names[:30])}."
    candidates = candidate_columns(header, options.columns)
    for field, name in options.columns.items():
        if field not in candidates and re.fullmatch(r"[1-9]\d{0,3}", name):
            candidates[field] = [int(name) - 1]
        elif field not in candidates:
            hint = did_you_mean(name, names)
            raise report.error(f"--column {field}={name} names no column.{hint} {listed}")
    if "text" not in candidates and not {"speaker", "listener"} <= candidates.keys():
        raise report.error(
            f"no column holds the text. {listed} Name it with --column text=NAME, or give "
            "numbers if there is no header: --column role=1 --column text=2, or for pairs, "
            "--column speaker=1 --column listener=2."
        )
    for field, columns in candidates.items():
        if len(columns) > 1:
            numbers = " or ".join(f"--column {field}={column + 1}" for column in columns)
            raise report.error(f"several columns could hold the {field}. Give {numbers}. {listed}")
    positions = {field: columns[0] for field, columns in candidates.items()}
    unused = [name for column, name in enumerate(header) if column not in positions.values()]
    # A review workbook's own columns need no note.
    if unused := [name for name in unused if name not in ("", "confidence", "check")]:
        message = "Left out columns that are not read; --column FIELD=NAME takes one in"
        report.note(message, example=", ".join(unused[:30]))
    if "text" in positions and "role" not in positions:
        require_no_sender(unused, options, report)
    if "history" in unused and "text" not in positions and not options.columns:
        hint = "Save it as JSON Lines, or leave those turns out with --column speaker=NAME."
        raise report.error(f"a table's history column is not read. {hint}")
    headings = {field: header[index] for field, index in positions.items() if index < len(header)}
    is_id_guessed = "conversation" in positions and "conversation" not in options.columns
    return ColumnMap(
        positions,
        speech_columns=[] if "text" in positions else _speech_columns(positions, headings, options),
        ambiguous_id=is_id_guessed and not look_up(headings["conversation"], _HEADINGS),
    )


def require_no_sender(unread: Iterable[str], options: ReadOptions, report: ReadReport) -> None:
    """Turns with no role alternate, which a recorder's segments and an app's messages do not."""
    keys = [key for key in unread if re.match("start|sender|talker|user|发送|开始", fold(key))]
    if keys and not named_roles(options):
        raise report.error(
            f"nothing says who speaks, and with {keys[0]!r} this looks like a recorder's or an "
            "app's export. Export it with speakers, or name them with --column role=NAME. If the "
            "turns do alternate, give --speaker first."
        )


def _speech_columns(
    positions: dict[str, int], headings: dict[str, str], options: ReadOptions
) -> list[SpeechColumn]:
    named = named_roles(options)
    names = {role: headings.get(role, role) for role in OTHER_ROLE}
    is_swapped = any(named.get(name_key(names[role])) == OTHER_ROLE[role] for role in names)
    # An answer follows its question wherever its column lies.
    ranks: dict[Role | None, int] = {"speaker": 0, None: 1, "listener": 2}
    order = sorted(
        names,
        key=lambda role: (ranks[look_up(names[role], QUESTION_ANSWER_WORDS)], positions[role]),
    )
    for role in names:
        # "--column listener=问" settles the role, so that heading must not be guessed from.
        if role in options.columns and not named.keys() & map(name_key, headings.values()):
            names[role] = role
    return [SpeechColumn(role, names[role], (role == "listener") != is_swapped) for role in order]
