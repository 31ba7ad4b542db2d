"""Building conversations from raw ones: clean the text, resolve roles, merge lines into turns."""

import re
from collections import Counter

from corpora.conversation import Conversation, Role, Turn
from corpora.corpus import ParsedCorpus
from corpora.limits import MAX_UTTERANCE_CHARACTERS
from corpora.options import ReadOptions
from corpora.public import EMPATHETIC_DIALOGUES
from corpora.raw_conversation import RawConversation, RawTurn, join_text
from corpora.roles import RoleResolver, name_key, named_roles, strip_name_brackets

# Colour codes and control characters are not speech, and some formats cannot store them.
_CONTROL_CHARACTERS = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LINE_BREAKS = re.compile("\r\n?|[\x0b\x0c]")
_OUTER_SPACE = re.compile(r"\A[\s\u200b]+|(?<![\s\u200b])[\s\u200b]+\Z")
_NON_HUMAN_ROLES = {"system", "developer", "tool", "function", "functioncall", "observation"}
# EmpatheticDialogues keeps these ids, and so its licence, when it is converted to another format.
_EMPATHETIC_ID = re.compile(r"hit:\d+_conv:\d+")


def build_conversations(
    name: str, raw_conversations: list[RawConversation], options: ReadOptions
) -> ParsedCorpus:
    """Empties the list it is given, so that a large corpus is not held in memory twice."""
    licences = {raw.licence for raw in raw_conversations if raw.licence}
    if any(_EMPATHETIC_ID.fullmatch(raw.id or "") for raw in raw_conversations):
        licences.add(EMPATHETIC_DIALOGUES.licence)
    parsed = ParsedCorpus(name, licence="; ".join(sorted(licences)) or None)
    skipped_roles = _NON_HUMAN_ROLES - named_roles(options).keys()
    for raw in raw_conversations:
        raw.lines = [line for line in raw.lines if _clean_text(line, raw, skipped_roles)]
    raw_conversations[:] = [raw for raw in raw_conversations if raw.lines]
    if not raw_conversations:
        return parsed
    strip_name_brackets(raw_conversations, options)
    resolver = RoleResolver(raw_conversations, options)
    seen: Counter[str] = Counter()
    raw_conversations.reverse()
    while raw_conversations:
        raw = raw_conversations.pop()
        if (roles := resolver.roles(raw)) is None:
            continue
        identity = _unique_id(raw, str(len(parsed.conversations) + 1), seen)
        turns = []
        for position, (role, lines, labels) in enumerate(_merge_lines(raw, roles)):
            text = lines[0].text if len(lines) == 1 else join_text([line.text for line in lines])
            if len(text) > MAX_UTTERANCE_CHARACTERS:
                limit = f"the utterance is over the limit of {MAX_UTTERANCE_CHARACTERS:,}"
                raw.report.problem(f"{limit} characters.", lines[0].number)
            turns.append(Turn(role, text, **labels))
            for line in lines:
                for label in line.model_labelled:
                    if label in labels:
                        parsed.model_labelled.add((identity, position, label))
        parsed.conversations.append(Conversation(identity, tuple(turns), raw.emotion))
        if raw.split:
            parsed.splits[identity] = raw.split
    return parsed


def _clean_text(line: RawTurn, raw: RawConversation, skipped_roles: set[str]) -> bool:
    """Trim a line's text, and say whether the line is speech."""
    if name_key(line.who) in skipped_roles:
        raw.report.note("Skipped a system or tool message", line.number)
        return False
    text = line.text
    if not text.isprintable():
        text = _LINE_BREAKS.sub("\n", text).replace("\xa0", " ")
        text, removed = _CONTROL_CHARACTERS.subn("", text)
        if removed:
            raw.report.note("Removed control characters", line.number)
        text = _OUTER_SPACE.sub("", text)
    line.text = text.strip()
    if not line.text:
        raw.report.note("Skipped an empty utterance", line.number)
    return bool(line.text)


def _merge_lines(
    raw: RawConversation, roles: dict[str, Role]
) -> list[tuple[Role, list[RawTurn], dict[str, str]]]:
    """Group consecutive lines of one role, unless merging them would lose a label."""
    groups: list[tuple[Role, list[RawTurn], dict[str, str]]] = []
    for line in raw.lines:
        role = roles[name_key(line.who)]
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


def _unique_id(raw: RawConversation, fallback: str, seen: Counter[str]) -> str:
    identity = wanted = raw.id or fallback
    while identity in seen:
        seen[wanted] += 1
        identity = f"{wanted}~{seen[wanted]}"
    seen[identity] += 1
    if raw.id and identity != wanted:
        raw.report.note("Renamed a conversation whose id was taken", example=identity)
    return identity
