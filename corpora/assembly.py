"""Turning drafts into conversations: roles settled, runs of lines joined, ids made unique."""

import re
from collections import Counter
from dataclasses import dataclass, field

from corpora.conversation import Conversation, Role, Turn
from corpora.corpus import LabelKey, Origin
from corpora.drafts import Draft, Line, join_text
from corpora.limits import MAX_UTTERANCE_CHARACTERS
from corpora.options import ReadOptions
from corpora.public import EMPATHETIC_DIALOGUES
from corpora.roles import Casting, drop_asides, named_roles, person

# No format can carry all of these, and none of them is speech.
_UNWRITABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")
_BREAKS = re.compile("\r\n?|[\x0b\x0c]")
_EDGES = re.compile(r"\A[\s\u200b]+|(?<![\s\u200b])[\s\u200b]+\Z")
_NOT_PEOPLE = {"system", "developer", "tool", "function", "functioncall", "observation"}
# Its ids mark this corpus in whatever format it was converted to.
_EMPATHETIC_ID = re.compile(r"hit:\d+_conv:\d+")


@dataclass
class Reading:
    """Conversations in the order of their files, with what is known about them.

    ``splits`` maps the id of each conversation whose file or record names a split to that split.
    """

    name: str
    conversations: list[Conversation] = field(default_factory=list)
    splits: dict[str, str] = field(default_factory=dict)
    model_labelled: set[LabelKey] = field(default_factory=set)
    licence: str | None = None
    notes: tuple[str, ...] = ()
    note_counts: dict[str, int] = field(default_factory=dict)
    # Whether a file's or folder's name gave any of the splits.
    split_by_name: bool = False
    origin: Origin = "private"


def assemble(name: str, drafts: list[Draft], options: ReadOptions) -> Reading:
    """Consume ``drafts``, so that a large corpus is not held twice."""
    licences = {draft.licence for draft in drafts if draft.licence}
    if any(_EMPATHETIC_ID.fullmatch(draft.id or "") for draft in drafts):
        licences.add(EMPATHETIC_DIALOGUES.licence)
    reading = Reading(name, licence="; ".join(sorted(licences)) or None)
    unheard = _NOT_PEOPLE - named_roles(options).keys()
    for draft in drafts:
        draft.lines = [line for line in draft.lines if _tidy(line, draft, unheard)]
    drafts[:] = [draft for draft in drafts if draft.lines]
    if not drafts:
        return reading
    drop_asides(drafts, options)
    casting = Casting(drafts, options)
    seen: Counter[str] = Counter()
    drafts.reverse()
    while drafts:
        draft = drafts.pop()
        if (roles := casting.roles(draft)) is None:
            continue
        identity = _unique(draft, str(len(reading.conversations) + 1), seen)
        turns = []
        for position, (role, lines, labels) in enumerate(_runs(draft, roles)):
            text = lines[0].text if len(lines) == 1 else join_text([line.text for line in lines])
            if len(text) > MAX_UTTERANCE_CHARACTERS:
                limit = f"the utterance is over the limit of {MAX_UTTERANCE_CHARACTERS:,}"
                draft.report.problem(f"{limit} characters.", lines[0].number)
            turns.append(Turn(role, text, **labels))
            for line in lines:
                for label in line.model_labelled:
                    if label in labels:
                        reading.model_labelled.add((identity, position, label))
        reading.conversations.append(Conversation(identity, tuple(turns), draft.emotion))
        if draft.split:
            reading.splits[identity] = draft.split
    return reading


def _tidy(line: Line, draft: Draft, unheard: set[str]) -> bool:
    """Trim a line's text, and say whether the line is speech."""
    if person(line.who) in unheard:
        draft.report.note("Skipped a system or tool message", line.number)
        return False
    text = line.text
    if not text.isprintable():
        text, removed = _UNWRITABLE.subn("", _BREAKS.sub("\n", text).replace("\xa0", " "))
        if removed:
            draft.report.note("Removed control characters", line.number)
        text = _EDGES.sub("", text)
    line.text = text.strip()
    if not line.text:
        draft.report.note("Skipped an empty utterance", line.number)
    return bool(line.text)


def _runs(draft: Draft, roles: dict[str, Role]) -> list[tuple[Role, list[Line], dict[str, str]]]:
    """Group lines in a row from one side, unless joining them would lose a label."""
    runs: list[tuple[Role, list[Line], dict[str, str]]] = []
    for line in draft.lines:
        role = roles[person(line.who)]
        if runs and runs[-1][0] == role:
            _, lines, labels = runs[-1]
            if all(labels.get(name, value) == value for name, value in line.labels.items()):
                draft.report.note("Joined lines in a row from one side into a turn", line.number)
                lines.append(line)
                labels.update(line.labels)
                continue
            draft.report.note("Kept lines from one side apart, as labels differ", line.number)
        runs.append((role, [line], dict(line.labels)))
    return runs


def _unique(draft: Draft, fallback: str, seen: Counter[str]) -> str:
    identity = wanted = draft.id or fallback
    while identity in seen:
        seen[wanted] += 1
        identity = f"{wanted}~{seen[wanted]}"
    seen[identity] += 1
    if draft.id and identity != wanted:
        draft.report.note("Renamed a conversation whose id was taken", example=identity)
    return identity
