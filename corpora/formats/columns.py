"""Which column of a table holds what."""

from collections.abc import Mapping, Sequence

from corpora.errors import InputError, did_you_mean
from corpora.labels import LABEL_NAMES
from corpora.roles import role_word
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
    }
)
# These count only when no column has one of the headings above.
_LOOSER = spellings(
    {
        "conversation": "id dialog dialogue 对话 编号",
        "role": "speaker speaker-name speaker-id who from name author sender "
        "说话人 说话者 发言人 发言者 讲者 姓名",
        "text": "message value sentence said transcript 发言 句子 消息",
    }
)
# A table with a row an exchange has a column for each side.
_SIDES = spellings(
    {
        "speaker": "prompt question query input 问 问题 提问",
        "listener": "response reply answer output 答 回答 回复",
    }
)
FIELDS = (*dict.fromkeys(_HEADINGS.values()), "speaker", "listener")


def check_fields(named: Mapping[str, str]) -> None:
    for field in named:
        if field not in FIELDS:
            raise InputError(
                f"--column {field}=… names no field.{did_you_mean(field, FIELDS)} "
                f"The fields: {', '.join(FIELDS)}."
            )


def candidates(cells: Sequence[str], named: Mapping[str, str]) -> dict[str, list[int]]:
    """For each field, the columns that ``cells`` would give it if they were the header."""
    headings = {at: cell for at, cell in enumerate(cells) if 0 < len(cell.strip()) <= 80}
    found: dict[str, list[int]] = {}
    for field, name in named.items():
        if columns := [at for at, cell in headings.items() if fold(cell) == fold(name)]:
            found[field] = columns
    for known in (_HEADINGS, _LOOSER):
        settled, taken = {*found, *named}, {at for columns in found.values() for at in columns}
        for at, cell in headings.items():
            meaning = look_up(cell, known)
            if meaning and meaning not in settled and at not in taken:
                found.setdefault(meaning, []).append(at)
    if "text" not in found and "text" not in named:
        sides = {at: look_up(cell, _SIDES) or role_word(cell) for at, cell in headings.items()}
        if {"speaker", "listener"} <= {*sides.values(), *found}:
            found.pop("role", None)
            for side in ("speaker", "listener"):
                found.setdefault(side, [at for at in sides if sides[at] == side])
    return found


def header_score(cells: Sequence[str], named: Mapping[str, str]) -> int:
    """Two or more for a header. A row of data can score one, when its role is ``speaker``."""
    found = candidates(cells, named)
    if set(found) <= {"role", "text"} and not named:
        filled = [cell for cell in cells if cell.strip()]
        if "text" not in found:
            return len(found)
        if "role" not in found and any(map(role_word, filled)):
            return 0
    return len(found) + ("text" in found)
