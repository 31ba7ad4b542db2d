"""Deciding who is the speaker and who the listener.

Swapped roles would train a model to play the patient, so every guess is reported.
"""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from functools import lru_cache

from corpora.conversation import Role
from corpora.errors import InputError, did_you_mean
from corpora.options import ReadOptions
from corpora.raw_conversation import UNNAMED, RawConversation
from corpora.read_report import ReadReport
from corpora.word_matching import fold, look_up, simplified, spellings

_ROLE_SPELLINGS: dict[Role, str] = {
    "speaker": "speaker user usr human client patient resident elder senior seeker help-seeker "
    "caller participant interviewee customer prompter 说话者 说话人 讲述者 倾诉者 求助者 来访者 "
    "受访者 老人 老人家 老年人 长者 长辈 患者 病人 用户 院友 案主",
    "listener": "listener assistant gpt chatgpt bot chatbot ai model sys agent therapist counselor "
    "counsellor caregiver carer nurse doctor supporter volunteer staff interviewer helper "
    "facilitator social-worker 倾听者 聆听者 听者 护理员 护工 护士 照护者 照顾者 照护员 陪伴者 "
    "治疗师 咨询师 医生 社工 志愿者 义工 助手 机器人 访谈者 工作人员 职员",
}
_ROLE_WORDS = spellings(_ROLE_SPELLINGS)
# The one who asks is usually the speaker, so these words count only as a guess.
QUESTION_ANSWER_WORDS: dict[str, Role] = spellings(
    {
        "speaker": "prompt question query input instruction 问 问题 提问",
        "listener": "response reply answer output completion chosen 答 回答 回复",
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
_HINT = "--speaker NAME or --listener NAME settles it"


@lru_cache(maxsize=4096)
def role_word(name: str) -> Role | None:
    return look_up(name, _ROLE_WORDS)


def role_from_title(name: str) -> Role | None:
    text = simplified(name.casefold())
    return next((role for role, title in _TITLES.items() if title.search(text)), None)


def name_key(name: str) -> str:
    """Return a key that is the same for all spellings of a name."""
    return fold(name) or name


@lru_cache(maxsize=4096)
def bare_name(name: str) -> str:
    """Remove a trailing bracket from a name such as 王奶奶（笑）."""
    return _TRAILING_BRACKET.sub("", name)


def without_brackets(names: Collection[str], options: ReadOptions) -> dict[str, str]:
    """Map 王奶奶（笑） to 王奶奶, if that name also occurs without a bracket or in an option."""
    named = named_roles(options)
    known = {*named, *map(name_key, names)}
    return {
        name: bare if name_key(bare) in known and name_key(name) not in named else name
        for name, bare in zip(names, map(bare_name, names), strict=True)
    }


def named_roles(options: ReadOptions) -> dict[str, Role]:
    """Return the roles that ``--speaker`` and ``--listener`` give, by ``name_key``."""
    named: dict[str, Role] = {}
    for role, names in zip(OTHER_ROLE, (options.speaker, options.listener), strict=True):
        for name in filter(str.strip, re.split("[,，、]", names or "")):
            if named.setdefault(name_key(name), role) != role:
                raise InputError(f"{name.strip()!r} is given to both --speaker and --listener.")
    return named


class RoleResolver:
    """Gives each participant a role, which they then keep in every conversation.

    A participant is known by the ``name_key`` of their name. ``groups`` are the names of those who
    talk together, in the order in which they speak, each with the report of where they do.
    """

    def __init__(
        self, groups: Collection[tuple[list[str], ReadReport]], options: ReadOptions
    ) -> None:
        self._named = named_roles(options)
        self._roles = dict(self._named)
        self._names: dict[str, str] = {}
        self._reports: dict[str, ReadReport] = {}
        self._noted: set[str] = set()
        for names, report in groups:
            for name in names:
                self._names.setdefault(name_key(name), name)
                self._reports.setdefault(name_key(name), report)
        for person, role in self._named.items():
            if person not in self._names:
                hint = did_you_mean(person, self._names.values())
                raise InputError(
                    f"--{role} names {person!r}, who says nothing in this data.{hint} "
                    f"The names found: {self._list_names(self._names)}."
                )
        distinct = dict.fromkeys(_people(names) for names, _ in groups)
        pairs = [people for people in distinct if len(people) == 2]
        self._partners: dict[str, list[str]] = defaultdict(list)
        for one, other in pairs:
            self._partners[one].append(other)
            self._partners[other].append(one)
        self._resolve(openers=[opener for opener, _ in pairs])

    def roles(self, raw: RawConversation) -> dict[str, Role] | None:
        """Return each person's role in one conversation, or report why it is unclear."""
        people = _people(turn.name for turn in raw.turns)
        roles = {person: self._roles[person] for person in people if person in self._roles}
        all_known = len(roles) == len(people)
        uncertain = [person for person in people if not self._is_certain(person)]
        if all_known and (len(people) == 1 or len(set(roles.values())) == 2):
            if len(people) > 2 and self._named:
                self._note_unnamed(raw, {person: roles[person] for person in uncertain})
            return roles
        named_sides = set(self._named.values())
        if len(named_sides) == 1 and self._named.keys() & people:
            other_side = OTHER_ROLE[named_sides.pop()]
            unnamed = {person: other_side for person in people if person not in self._named}
            self._note_unnamed(raw, unnamed)
            return {person: self._named.get(person, other_side) for person in people}
        if all_known and not uncertain:
            return roles
        names, number = self._list_names(people), raw.turns[0].number
        if len(people) == 1 or ("listener" in roles.values() and not all_known):
            raw.report.note(f"Took people of unknown role as speakers; {_HINT}", number, names)
            return {person: roles.get(person, "speaker") for person in people}
        hint = "Name the listeners with --listener NAME,NAME or the others with --speaker."
        raw.report.problem(f"cannot tell who listens among {names}. {hint}", number)
        return None

    def _note_unnamed(self, raw: RawConversation, roles: dict[str, Role]) -> None:
        """Note, once per person, a role that they got because an option named someone else."""
        for person, role in roles.items():
            if person not in self._noted:
                self._noted.add(person)
                message = f"Took those not named as {role}s; {_HINT}"
                raw.report.note(message, raw.turns[0].number, self._names[person])

    def _is_certain(self, person: str) -> bool:
        return person in self._named or role_word(self._names[person]) is not None

    def _list_names(self, people: Iterable[str]) -> str:
        return ", ".join([self._names[person] for person in people][:20])

    def _resolve(self, openers: list[str]) -> None:
        """Take the strongest evidence first, and pass each role on to that person's partners."""
        for person, name in self._names.items():
            if role := role_word(name):
                self._roles.setdefault(person, role)
        first, second = UNNAMED
        self._roles[first] = self._named.get(first, OTHER_ROLE[self._named.get(second, "listener")])
        self._roles[second] = OTHER_ROLE[self._roles[first]]
        self._propagate(self._named)
        self._propagate(self._roles)
        titled = []
        for person, name in self._names.items():
            role = role_from_title(name) or look_up(name, QUESTION_ANSWER_WORDS)
            if role and person not in self._roles:
                self._guess(person, role)
                titled.append(person)
        self._propagate(titled)
        for person in openers:
            if person not in self._roles:
                # One member of staff usually talks with many people, each of whom talks with few.
                partners = self._partners[person]
                is_staff = len(set(partners)) > len(set(self._partners[partners[0]]))
                self._guess(person, "listener" if is_staff else "speaker")
                self._propagate([person])

    def _propagate(self, people: Iterable[str]) -> None:
        """Give these people's partners the other role, then their partners in turn."""
        queue = deque(people)
        while queue:
            person = queue.popleft()
            for partner in self._partners.get(person, ()):
                if partner not in self._roles:
                    self._roles[partner] = OTHER_ROLE[self._roles[person]]
                    if person not in self._named:
                        self._guess(partner, self._roles[partner])
                    queue.append(partner)

    def _guess(self, person: str, role: Role) -> None:
        self._roles[person] = role
        message = f"Guessed who is the {role}; {_HINT}"
        self._reports[person].note(message, example=self._names[person])


def _people(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(name_key, names)))
