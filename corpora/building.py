"""Building conversations from raw ones: clean the text, resolve roles, merge lines into turns."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from corpora.conversation import Conversation, Role, Turn
from corpora.corpus import ParsedCorpus
from corpora.labels import read_labels
from corpora.options import ReadOptions
from corpora.public import EMPATHETIC_DIALOGUES
from corpora.raw_conversation import RawConversation, RawSpool, RawTurn, join_text
from corpora.read_report import ReadReport
from corpora.roles import RoleResolver, name_key, named_roles, without_brackets
from corpora.sequences import Spool

MAX_UTTERANCE_CHARACTERS = 20_000
# Colour codes and control characters are not speech, and some formats cannot store them.
_CONTROL_CHARACTERS = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\ud800-\udfff\ufeff\ufffe\uffff]"
)
_COMBINING_ACCENT = re.compile("[\u0300-\u036f]")
_OUTER_SPACE = re.compile(r"\A[\s\u200b]+|(?<![\s\u200b])[\s\u200b]+\Z")
_NON_HUMAN_ROLES = {
    *("system", "developer", "tool", "toolcall", "toolcalls", "toolresponse", "toolresult"),
    *("function", "functioncall", "functionresponse", "observation", "ipython", "系统消息"),
}
# Some chat templates open the thinking themselves, and an answer that was cut short never ends it.
_NOT_SPOKEN = {
    "Left out a model's thinking": re.compile(
        r"(?s)\A.*(?:</(?:think|thinking|thought|reasoning)>|<\|end_of_thought\|>)"
        r"|<think(?:ing)?>.*|</?answer>|<\|\w+_of_solution\|>|(?<![\da-z])/(?:no_)?think$"
    ),
    "Left out a tool call": re.compile(r"(?s)<(tool_call|tool_response)>.*?(?:</\1>|\Z)"),
    "Left out the mark of a picture or a sound": re.compile(
        r"<(?:image|video|audio)>|(?:Picture \d+: ?)?<img>[^<]*</img>"
        r"|(?i:\[(?:[图圖]片|照片|[贴貼][图圖]|(?:动画)?表情"
        r"|[语語]音|视频|影片|文件|音[乐樂]|photo|sticker|music|applause|blank_audio)])"
    ),
}
_MARKUP = re.compile(r"[<\[/]")
# MELD holds Windows-1252's quotes and dashes as the control characters of the same numbers.
_WINDOWS_MARKS = {code: bytes([code]).decode("cp1252") for code in range(0x91, 0x98)}
# EmpatheticDialogues keeps these ids, and so its licence, when it is converted to another format.
_EMPATHETIC_ID = re.compile(r"hit:\d+_conv:\d+")


def build_conversations(
    name: str, raw_conversations: Iterable[RawConversation], options: ReadOptions
) -> ParsedCorpus:
    """Build a corpus in two passes, since a role may rest on evidence from any conversation."""
    skipped_roles = _NON_HUMAN_ROLES - named_roles(options).keys()
    spoken, licences = RawSpool(), set[str]()
    groups: dict[tuple[str, ...], ReadReport] = {}
    for raw in raw_conversations:
        if raw.licence:
            licences.add(raw.licence)
        if _EMPATHETIC_ID.fullmatch(raw.id or ""):
            licences.add(EMPATHETIC_DIALOGUES.licence)
        if raw.label_values:  # The user's values come first, then those of the first such file.
            options = options.with_file_labels(raw.label_values)
        raw.turns = list(_cleaned_turns(raw, skipped_roles))
        if raw.turns:
            groups.setdefault(tuple(dict.fromkeys(turn.name for turn in raw.turns)), raw.report)
            spoken.append(raw)
    conversations, licence = Spool[Conversation](), "; ".join(sorted(licences)) or None
    parsed = ParsedCorpus(name, conversations, licence=licence, labels=options.scheme)
    if not groups:
        return parsed

    names = without_brackets({name for group in groups for name in group}, options)
    parsed.participants = frozenset(names.values())
    renamed = [([names[name] for name in group], report) for group, report in groups.items()]
    resolver = RoleResolver(renamed, options)
    id_counts: Counter[str] = Counter()
    for raw in spoken:
        for turn in raw.turns:
            if names[turn.name] != turn.name:
                raw.report.note("Left out the bracket after a name", turn.number, turn.name)
                turn.name = names[turn.name]
        if (roles := resolver.roles(raw)) is None:
            continue
        unique_id = _unique_id(raw, str(len(conversations) + 1), id_counts)
        turns = tuple(_merged_turns(raw, roles, unique_id, parsed))
        conversations.append(Conversation(unique_id, turns, raw.emotion))
        if raw.split:
            parsed.splits[unique_id] = raw.split
    return parsed


def _merged_turns(
    raw: RawConversation, roles: dict[str, Role], unique_id: str, parsed: ParsedCorpus
) -> Iterator[Turn]:
    """Yield a conversation's turns, and record in ``parsed`` the labels that a model gave."""
    for position, (role, lines, labels) in enumerate(_group_lines(raw, roles)):
        text = lines[0].text if len(lines) == 1 else join_text(line.text for line in lines)
        if len(text) > MAX_UTTERANCE_CHARACTERS:
            limit = f"the limit of {MAX_UTTERANCE_CHARACTERS:,} characters"
            raw.report.problem(f"the utterance is over {limit}.", lines[0].number)
        for label, value in labels.items():
            # A format such as DailyDialog has fixed values, and another file may define others.
            if value not in parsed.labels[label]:
                labels |= read_labels({label: value}, parsed.labels, raw.report, lines[0].number)
            if any(label in line.model_labelled for line in lines):
                parsed.model_labelled.add((unique_id, position, label))
        yield Turn(role, text, **labels)


def _cleaned_turns(raw: RawConversation, skipped_roles: set[str]) -> Iterator[RawTurn]:
    """Trim each turn's text, and yield the turns that are speech."""
    for turn in raw.turns:
        if name_key(turn.name) in skipped_roles:
            raw.report.note("Skipped a system or tool message", turn.number)
            continue
        text = turn.text
        if not text.isprintable():
            text = re.sub("\r\n?|[\x0b\x0c]", "\n", text).replace("\xa0", " ")
            text, removed = _CONTROL_CHARACTERS.subn("", text.translate(_WINDOWS_MARKS))
            if removed:
                raw.report.note("Removed control characters", turn.number)
            text = _OUTER_SPACE.sub("", text)
        if _COMBINING_ACCENT.search(text):
            text = unicodedata.normalize("NFC", text)
        for reason, pattern in _NOT_SPOKEN.items() if _MARKUP.search(text) else ():
            text, removed = pattern.subn("", text)
            if removed:
                raw.report.note(reason, turn.number)
        turn.text = text.strip()
        if turn.text:
            yield turn
        else:
            raw.report.note("Skipped an empty utterance", turn.number)


def _group_lines(
    raw: RawConversation, roles: dict[str, Role]
) -> list[tuple[Role, list[RawTurn], dict[str, str]]]:
    """Group consecutive lines of one role with their labels, unless that would lose a label."""
    groups: list[tuple[Role, list[RawTurn], dict[str, str]]] = []
    for line in raw.turns:
        role = roles[name_key(line.name)]
        if groups and groups[-1][0] == role:
            _, lines, labels = groups[-1]
            if all(labels.get(name, value) == value for name, value in line.labels.items()):
                raw.report.note("Joined one role's consecutive lines into a turn", line.number)
                lines.append(line)
                labels.update(line.labels)
                continue
            raw.report.note("Kept one role's lines apart, as their labels differ", line.number)
        groups.append((role, [line], dict(line.labels)))
    return groups


def _unique_id(raw: RawConversation, default_id: str, id_counts: Counter[str]) -> str:
    unique_id = given_id = raw.id or default_id
    while unique_id in id_counts:
        id_counts[given_id] += 1
        unique_id = f"{given_id}~{id_counts[given_id]}"
    id_counts[unique_id] += 1
    if raw.id and unique_id != given_id:
        raw.report.note("Renamed a conversation whose id was taken", example=unique_id)
    return unique_id
