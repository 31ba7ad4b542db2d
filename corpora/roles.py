"""Deciding who is the speaker and who the listener.

Swapped roles would train a model to play the patient, so every guess is reported.
"""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache

from corpora.conversation import Role
from corpora.errors import InputError, did_you_mean
from corpora.options import ReadOptions
from corpora.raw_conversation import UNNAMED, RawConversation
from corpora.spelling import fold, look_up, simplified, spellings

_WORDS: dict[Role, str] = {
    "speaker": "speaker user usr human client patient resident elder senior seeker help-seeker "
    "caller participant interviewee customer prompter 说话者 说话人 讲述者 倾诉者 求助者 来访者 "
    "受访者 老人 老人家 老年人 长者 长辈 患者 病人 用户 院友 案主",
    "listener": "listener assistant gpt chatgpt bot chatbot ai model sys agent therapist counselor "
    "counsellor caregiver carer nurse doctor supporter volunteer staff interviewer helper "
    "facilitator social-worker 倾听者 聆听者 听者 护理员 护工 护士 照护者 照顾者 照护员 陪伴者 "
    "治疗师 咨询师 医生 社工 志愿者 义工 助手 机器人 访谈者 工作人员 职员",
}
ROLE_WORDS = spellings(_WORDS)
# The one who asks is usually the speaker, so these words count only as a guess.
QUESTION_ANSWER_WORDS: dict[str, Role] = spellings(
    {
        "speaker": "prompt question query input 问 问题 提问",
        "listener": "response reply answer output 答 回答 回复",
    }
)
_TRAILING_BRACKET = re.compile(r"(?<=\S) ?[(（][^()（）]{1,20}[)）]$")
# A title within a name, such as 王奶奶 or Nurse Lee, is good evidence but still a guess.
_TITLES: dict[Role, re.Pattern[str]] = {
    "listener": re.compile(
        r"护理|护工|护士|治疗师|咨询师|医生|社工|志愿者|义工"
        r"|\b(dr|doctor|nurse|therapist|counsell?or|caregiver|carer|volunteer)\b"
    ),
    "speaker": re.compile(
        r"老人|长者|患者|奶奶|爷爷|婆婆|伯伯|大爷|大妈|\b(grandma|grandpa|patient|resident|client)\b"
    ),
}
OTHER_ROLE: dict[Role, Role] = {"speaker": "listener", "listener": "speaker"}
ROLE_HINT = "--speaker NAME or --listener NAME settles it"


@lru_cache(maxsize=4096)
def role_word(name: str) -> Role | None:
    return look_up(name, ROLE_WORDS)


def role_from_title(name: str) -> Role | None:
    text = simplified(name.casefold())
    return next((role for role, title in _TITLES.items() if title.search(text)), None)


def name_key(name: str) -> str:
    """A key that is the same for all spellings of a name."""
    return fold(name) or name


@lru_cache(maxsize=4096)
def bare_name(name: str) -> str:
    """The name without a trailing bracket, as in 王奶奶（笑）."""
    return _TRAILING_BRACKET.sub("", name)


def strip_name_brackets(raw_conversations: Sequence[RawConversation], options: ReadOptions) -> None:
    """Read 王奶奶（笑） as 王奶奶, if that name also occurs without a bracket or in an option."""
    named = named_roles(options)
    written = {line.who for raw in raw_conversations for line in raw.lines}
    known = {*named, *map(name_key, written)}
    bracketed = {
        name
        for name in written
        if bare_name(name) != name and name_key(bare_name(name)) in known
        if name_key(name) not in named
    }
    for raw in raw_conversations if bracketed else ():
        for line in raw.lines:
            if line.who in bracketed:
                raw.report.note("Left out the bracket after a name", line.number, line.who)
                line.who = bare_name(line.who)


def named_roles(options: ReadOptions) -> dict[str, Role]:
    named: dict[str, Role] = {}
    for role, names in zip(OTHER_ROLE, (options.speaker, options.listener), strict=True):
        for name in filter(str.strip, re.split("[,，、]", names or "")):
            if named.setdefault(name_key(name), role) != role:
                raise InputError(f"{name.strip()!r} is given to both --speaker and --listener.")
    return named


class RoleResolver:
    """Gives each participant a role, which the name then keeps in every conversation."""

    def __init__(self, raw_conversations: Sequence[RawConversation], options: ReadOptions) -> None:
        self._named = named_roles(options)
        self._roles: dict[str, Role] = {}
        self._first_seen: dict[str, tuple[str, RawConversation]] = {}
        self._noted: set[str] = set()
        groups: dict[tuple[str, ...], None] = {}
        for raw in raw_conversations:
            groups[_participants(raw)] = None
            for line in raw.lines:
                self._first_seen.setdefault(name_key(line.who), (line.who, raw))
        self._check_named()
        self._partners: dict[str, list[str]] = defaultdict(list)
        pairs = [participants for participants in groups if len(participants) == 2]
        for one, other in pairs:
            self._partners[one].append(other)
            self._partners[other].append(one)
        self._resolve([opener for opener, _ in pairs])

    def roles(self, raw: RawConversation) -> dict[str, Role] | None:
        """Each person's role in one conversation, or None after reporting why it is unclear."""
        participants = _participants(raw)
        roles = {name: self._roles[name] for name in participants if name in self._roles}
        taken = set(roles.values())
        if len(roles) == len(participants) and (len(participants) == 1 or len(taken) == 2):
            if len(participants) > 2 and self._named:
                self._note_unnamed(raw, {n: r for n, r in roles.items() if not self._is_certain(n)})
            return roles
        named = {self._named[name] for name in participants if name in self._named}
        if len(named) == 1 and len(set(self._named.values())) == 1:
            rest = OTHER_ROLE[named.pop()]
            self._note_unnamed(
                raw, {name: rest for name in participants if name not in self._named}
            )
            return {name: self._named.get(name, rest) for name in participants}
        if len(roles) == len(participants) and all(map(self._is_certain, participants)):
            return roles
        names = ", ".join(self._first_seen[name][0] for name in participants[:20])
        number = raw.lines[0].number
        if len(participants) == 1 or ("listener" in taken and len(roles) < len(participants)):
            what = f"Took people of unknown role as speakers; {ROLE_HINT}"
            raw.report.note(what, number, names)
            return {name: roles.get(name, "speaker") for name in participants}
        raw.report.problem(
            f"cannot tell who listens among {names}. "
            "Name the listeners with --listener NAME,NAME or the others with --speaker.",
            number,
        )
        return None

    def _note_unnamed(self, raw: RawConversation, roles: dict[str, Role]) -> None:
        """Note, once per person, a role that they got because an option named someone else."""
        for role in OTHER_ROLE:
            if names := [name for name in roles if roles[name] == role and name not in self._noted]:
                self._noted.update(names)
                raw.report.note(
                    f"Took those not named as {role}s; {ROLE_HINT}",
                    raw.lines[0].number,
                    ", ".join(self._first_seen[name][0] for name in names),
                )

    def _is_certain(self, name: str) -> bool:
        return name in self._named or role_word(self._first_seen[name][0]) is not None

    def _check_named(self) -> None:
        names = [written for written, _ in self._first_seen.values()]
        for name, role in self._named.items():
            if name not in self._first_seen:
                raise InputError(
                    f"--{role} names {name!r}, who says nothing in this data."
                    f"{did_you_mean(name, names)} The names found: {', '.join(names[:20])}."
                )

    def _resolve(self, openers: list[str]) -> None:
        """Take the strongest evidence first, and pass each role on to that person's partners."""
        self._roles.update(self._named)
        for name, (written, _) in self._first_seen.items():
            if role := role_word(written):
                self._roles.setdefault(name, role)
        opens = self._named.get(UNNAMED[0]) or OTHER_ROLE[self._named.get(UNNAMED[1], "listener")]
        self._roles.update(zip(UNNAMED, (opens, OTHER_ROLE[opens]), strict=True))
        self._propagate(list(self._named), guess=False)
        self._propagate(list(self._roles), guess=True)
        titled = []
        for name, (written, _) in self._first_seen.items():
            role = role_from_title(written) or look_up(written, QUESTION_ANSWER_WORDS)
            if role and name not in self._roles:
                self._guess(name, role)
                titled.append(name)
        self._propagate(titled, guess=True)
        for name in openers:
            if name not in self._roles:
                # One member of staff usually talks with many people, each of whom talks with few.
                partner = self._partners[name][0]
                is_staff = len(set(self._partners[name])) > len(set(self._partners[partner]))
                self._guess(name, "listener" if is_staff else "speaker")
                self._propagate([name], guess=True)

    def _propagate(self, known: list[str], *, guess: bool) -> None:
        queue = deque((name, guess) for name in known)
        while queue:
            name, is_guess = queue.popleft()
            for partner in self._partners.get(name, ()):
                if partner not in self._roles:
                    self._roles[partner] = OTHER_ROLE[self._roles[name]]
                    if is_guess:
                        self._guess(partner, self._roles[partner])
                    queue.append((partner, True))

    def _guess(self, name: str, role: Role) -> None:
        self._roles[name] = role
        written, raw = self._first_seen[name]
        raw.report.note(f"Guessed who is the {role}; {ROLE_HINT}", example=written)


def _participants(raw: RawConversation) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name_key(line.who) for line in raw.lines))
