"""Mapping a table's headings to the fields that we read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corpora.conversation import Role
from corpora.errors import InputError, did_you_mean
from corpora.formula_escape import MARK
from corpora.labels import LABEL_NAMES
from corpora.options import ReadOptions
from corpora.roles import OTHER_ROLE, QUESTION_ANSWER_WORDS, name_key, named_roles, role_word
from corpora.spelling import fold, look_up, spellings

_HEADINGS = LABEL_NAMES | spellings(
    {
        "conversation": "conversation conversation-id conversation-no conv conv-id dialog-id "
        "dialogue-id session session-id chat-id 对话编号 对话id 对话序号 会话 会话编号 会话id 场次",
        "role": "role roles 角色 身份",
        "text": "text content utterance 内容 文本 话语 对话内容 发言内容 说话内容",
        "turn": "turn turn-id turn-no turn-index utterance-idx utterance-id 轮次 顺序",
        "conversation_emotion": "conversation-emotion 对话情绪",
        "split": "split",
        "model_labelled": "model-labelled",
        "reviewed": "reviewed 已审核 已复核",
        MARK: MARK,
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


@dataclass(frozen=True)
class SpeechColumn:
    """The speaker's or the listener's column, in a table with one exchange per row."""

    field: str
    name: str
    listens: bool


@dataclass(frozen=True)
class ColumnMap:
    """The fields that a table has. ``speech_columns`` are in the order spoken.

    ``ambiguous_id`` is set when a heading such as "id" could number rows or conversations.
    """

    fields: frozenset[str]
    speech_columns: tuple[SpeechColumn, ...]
    ambiguous_id: bool


def map_columns(
    header: Sequence[str], columns: Mapping[str, int], options: ReadOptions
) -> ColumnMap:
    headings = {field: header[at].strip() for field, at in columns.items() if at < len(header)}
    ambiguous = "conversation" in columns and "conversation" not in options.columns
    ambiguous = ambiguous and not look_up(headings["conversation"], _HEADINGS)
    if "text" in columns:
        return ColumnMap(frozenset(columns), (), ambiguous)
    named = named_roles(options)
    names = {field: headings.get(field, field) for field in OTHER_ROLE}
    swapped = any(named.get(name_key(names[field])) == OTHER_ROLE[field] for field in OTHER_ROLE)
    # An answer follows its question wherever its column lies.
    places: dict[Role | None, int] = {"speaker": 0, None: 1, "listener": 2}
    order = sorted(
        OTHER_ROLE, key=lambda f: (places[look_up(names[f], QUESTION_ANSWER_WORDS)], columns[f])
    )
    for field in OTHER_ROLE:
        if field in options.columns and not named.keys() & map(name_key, headings.values()):
            names[field] = field
    speech_columns = (
        SpeechColumn(field, names[field], (field == "listener") != swapped) for field in order
    )
    return ColumnMap(frozenset(columns), tuple(speech_columns), ambiguous)


def check_fields(named: Mapping[str, str]) -> None:
    for field in named:
        if field not in FIELDS:
            raise InputError(
                f"--column {field}=… names no field.{did_you_mean(field, FIELDS)} "
                f"The fields: {', '.join(FIELDS)}."
            )


def candidate_columns(cells: Sequence[str], named: Mapping[str, str]) -> dict[str, list[int]]:
    """For each field, the columns that ``cells`` would give it if they were the header."""
    headings = {at: cell for at, cell in enumerate(cells) if 0 < len(cell.strip()) <= 80}
    found: dict[str, list[int]] = {}
    for field, name in named.items():
        if columns := [at for at, cell in headings.items() if fold(cell) == fold(name)]:
            found[field] = columns
    for known in (_HEADINGS, _AMBIGUOUS_HEADINGS):
        assigned, taken = {*found, *named}, {at for columns in found.values() for at in columns}
        for at, cell in headings.items():
            meaning = look_up(cell, known)
            if meaning and meaning not in assigned and at not in taken:
                found.setdefault(meaning, []).append(at)
    taken = {at for columns in found.values() for at in columns}
    serial = [
        at for at, cell in headings.items() if look_up(cell, _SERIAL_HEADINGS) and at not in taken
    ]
    if serial and "turn" not in {*found, *named}:
        found["number" if "conversation" in {*found, *named} else "conversation"] = serial[:1]
    if "text" not in found and "text" not in named:
        speech_columns = {
            at: look_up(cell, QUESTION_ANSWER_WORDS) or role_word(cell)
            for at, cell in headings.items()
        }
        if {"speaker", "listener"} <= {*speech_columns.values(), *found}:
            found.pop("role", None)
            for side in ("speaker", "listener"):
                found.setdefault(side, [at for at in speech_columns if speech_columns[at] == side])
    return found


def header_score(cells: Sequence[str], named: Mapping[str, str]) -> int:
    """A header scores two or more. A data row can score one, when its role is ``speaker``."""
    found = candidate_columns(cells, named)
    if set(found) <= {"role", "text"} and not named:
        filled = [cell for cell in cells if cell.strip()]
        if "text" not in found:
            return len(found)
        if "role" not in found and any(map(role_word, filled)):
            return 0
    return len(found) + ("text" in found)
