"""Deciding who is the speaker and who the listener.

Swapped roles would train a model to play the patient, so every guess is reported.
"""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache

from corpora.conversation import Role
from corpora.drafts import UNNAMED, Draft
from corpora.errors import InputError, did_you_mean
from corpora.options import ReadOptions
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
# Whoever asks is often, but not always, the one who is listened to.
EXCHANGE_WORDS: dict[str, Role] = spellings(
    {
        "speaker": "prompt question query input 问 问题 提问",
        "listener": "response reply answer output 答 回答 回复",
    }
)
_ASIDE = re.compile(r"(?<=\S) ?[(（][^()（）]{1,20}[)）]$")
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
OTHER: dict[Role, Role] = {"speaker": "listener", "listener": "speaker"}
HOW_TO_SETTLE = "--speaker NAME or --listener NAME settles it"


@lru_cache(maxsize=4096)
def role_word(name: str) -> Role | None:
    return look_up(name, ROLE_WORDS)


def titled_role(name: str) -> Role | None:
    text = simplified(name.casefold())
    return next((role for role, title in _TITLES.items() if title.search(text)), None)


def person(name: str) -> str:
    """One key for all spellings of a name."""
    return fold(name) or name


@lru_cache(maxsize=4096)
def bare_name(name: str) -> str:
    """The name without a trailing bracket, as in 王奶奶（笑）."""
    return _ASIDE.sub("", name)


def drop_asides(drafts: Sequence[Draft], options: ReadOptions) -> None:
    """A name with a bracket after it is the person who also goes without one."""
    named = named_roles(options)
    written = {line.who for draft in drafts for line in draft.lines}
    known = {*named, *map(person, written)}
    asides = {
        name
        for name in written
        if bare_name(name) != name and person(bare_name(name)) in known
        if person(name) not in named
    }
    for draft in drafts if asides else ():
        for line in draft.lines:
            if line.who in asides:
                draft.report.note("Left out the bracket after a name", line.number, line.who)
                line.who = bare_name(line.who)


def named_roles(options: ReadOptions) -> dict[str, Role]:
    named: dict[str, Role] = {}
    for role, names in zip(OTHER, (options.speaker, options.listener), strict=True):
        for name in filter(str.strip, re.split("[,，、]", names or "")):
            if named.setdefault(person(name), role) != role:
                raise InputError(f"{name.strip()!r} is given to both --speaker and --listener.")
    return named


class Casting:
    """The roles of the people in a corpus. A name keeps its role in every conversation."""

    def __init__(self, drafts: Sequence[Draft], options: ReadOptions) -> None:
        self._named = named_roles(options)
        self._roles: dict[str, Role] = {}
        self._written: dict[str, tuple[str, Draft]] = {}
        self._noted: set[str] = set()
        casts: dict[tuple[str, ...], None] = {}
        for draft in drafts:
            casts[_cast(draft)] = None
            for line in draft.lines:
                self._written.setdefault(person(line.who), (line.who, draft))
        self._check_named()
        self._partners: dict[str, list[str]] = defaultdict(list)
        pairs = [cast for cast in casts if len(cast) == 2]
        for one, other in pairs:
            self._partners[one].append(other)
            self._partners[other].append(one)
        self._settle([opener for opener, _ in pairs])

    def roles(self, draft: Draft) -> dict[str, Role] | None:
        """Each person's role in one conversation, or None after reporting why it is unclear."""
        cast = _cast(draft)
        roles = {name: self._roles[name] for name in cast if name in self._roles}
        taken = set(roles.values())
        if len(roles) == len(cast) and (len(cast) == 1 or len(taken) == 2):
            if len(cast) > 2 and self._named:
                self._note_rest(draft, {n: r for n, r in roles.items() if not self._is_certain(n)})
            return roles
        named = {self._named[name] for name in cast if name in self._named}
        if len(named) == 1 and len(set(self._named.values())) == 1:
            rest = OTHER[named.pop()]
            self._note_rest(draft, {name: rest for name in cast if name not in self._named})
            return {name: self._named.get(name, rest) for name in cast}
        if len(roles) == len(cast) and all(map(self._is_certain, cast)):
            return roles
        names = ", ".join(self._written[name][0] for name in cast[:20])
        number = draft.lines[0].number
        if len(cast) == 1 or ("listener" in taken and len(roles) < len(cast)):
            what = f"Took people of unknown role as speakers; {HOW_TO_SETTLE}"
            draft.report.note(what, number, names)
            return {name: roles.get(name, "speaker") for name in cast}
        draft.report.problem(
            f"cannot tell who listens among {names}. "
            "Name the listeners with --listener NAME,NAME or the others with --speaker.",
            number,
        )
        return None

    def _note_rest(self, draft: Draft, roles: dict[str, Role]) -> None:
        """Say once of each person that an option gave them a role by naming someone else."""
        for role in OTHER:
            if names := [name for name in roles if roles[name] == role and name not in self._noted]:
                self._noted.update(names)
                draft.report.note(
                    f"Took those not named as {role}s; {HOW_TO_SETTLE}",
                    draft.lines[0].number,
                    ", ".join(self._written[name][0] for name in names),
                )

    def _is_certain(self, name: str) -> bool:
        return name in self._named or role_word(self._written[name][0]) is not None

    def _check_named(self) -> None:
        names = [written for written, _ in self._written.values()]
        for name, role in self._named.items():
            if name not in self._written:
                raise InputError(
                    f"--{role} names {name!r}, who says nothing in this data."
                    f"{did_you_mean(name, names)} The names found: {', '.join(names[:20])}."
                )

    def _settle(self, openers: list[str]) -> None:
        """Take the strongest evidence first, and pass each role on to that person's partners."""
        self._roles.update(self._named)
        for name, (written, _) in self._written.items():
            if role := role_word(written):
                self._roles.setdefault(name, role)
        opens = self._named.get(UNNAMED[0]) or OTHER[self._named.get(UNNAMED[1], "listener")]
        self._roles.update(zip(UNNAMED, (opens, OTHER[opens]), strict=True))
        self._spread(list(self._named), guess=False)
        self._spread(list(self._roles), guess=True)
        titled = []
        for name, (written, _) in self._written.items():
            role = titled_role(written) or look_up(written, EXCHANGE_WORDS)
            if role and name not in self._roles:
                self._guess(name, role)
                titled.append(name)
        self._spread(titled, guess=True)
        for name in openers:
            if name not in self._roles:
                # One member of staff usually talks with many people, each of whom talks with few.
                partner = self._partners[name][0]
                is_staff = len(set(self._partners[name])) > len(set(self._partners[partner]))
                self._guess(name, "listener" if is_staff else "speaker")
                self._spread([name], guess=True)

    def _spread(self, known: list[str], *, guess: bool) -> None:
        queue = deque((name, guess) for name in known)
        while queue:
            name, is_guess = queue.popleft()
            for partner in self._partners.get(name, ()):
                if partner not in self._roles:
                    self._roles[partner] = OTHER[self._roles[name]]
                    if is_guess:
                        self._guess(partner, self._roles[partner])
                    queue.append((partner, True))

    def _guess(self, name: str, role: Role) -> None:
        self._roles[name] = role
        written, draft = self._written[name]
        draft.report.note(f"Guessed who is the {role}; {HOW_TO_SETTLE}", example=written)


def _cast(draft: Draft) -> tuple[str, ...]:
    return tuple(dict.fromkeys(person(line.who) for line in draft.lines))
