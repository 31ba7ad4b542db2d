"""Drawing a study: which turns are rated, and the order in which each rater meets them."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from corpora.conversation import Conversation
from corpora.errors import InputError
from warmline.evaluation.rating.key import Item, Key, Row
from warmline.evaluation.rating.wording import Kind, Language, words_in
from warmline.evaluation.replies_file import TurnKey
from warmline.language import HAN, language_of, script_of

Systems = Mapping[str, Mapping[TurnKey, str]]

DEFAULT_ITEMS = 100
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# No vowels or digits: a code spells nothing, and a spreadsheet takes it for no number or date.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_HABITS: dict[str, Callable[[str], object]] = {
    "are all in lower case": str.islower,
    "have a space before punctuation": re.compile(r" [.,!?。，！？]").search,
    "have spaces between Chinese characters": re.compile(f"{HAN.pattern} {HAN.pattern}").search,
}


@dataclass(frozen=True)
class StudyDesign:
    """``items`` is for each comparison of an A/B study. ``context`` counts the turns shown."""

    kind: Kind
    raters: int = 3
    items: int | None = None
    context: int = 8
    language: Language | None = None
    seed: int | None = None


def draw_study(
    plan: StudyDesign, conversations: Sequence[Conversation], systems: Systems, data: str
) -> Key:
    names = list(systems)
    if plan.kind == "ab" and len(names) < 2:
        raise InputError("An A/B study needs two systems. Add another --replies, or --with-corpus.")
    # With a known seed, anyone who has the replies could draw the key again.
    seed = secrets.randbits(48) if plan.seed is None else plan.seed
    random = Random(seed)
    # Each comparison gets its own turns. Otherwise the reply that recurs is the first system's.
    groups = [[names[0], other] for other in names[1:]] if plan.kind == "ab" else [names]
    turns = _draw_turns(conversations, systems, plan.items, len(groups), random)
    language = plan.language or _language(plan.kind, [each for each, _ in turns])
    silence = words_in(language)["silence"]
    items = [
        Item(
            conv_id=each.id,
            utterance_idx=at + 1,
            conversation=_history(each, at, plan.context, language),
            replies={
                name: _plain(systems[name][each.id, at]) or silence
                for name in groups[number % len(groups)]
            },
        )
        for number, (each, at) in enumerate(turns)
    ]
    study = "".join(secrets.choice(_LETTERS) for _ in range(6))
    sheets = []
    for rater in range(1, plan.raters + 1):
        rows = (_pairs if plan.kind == "ab" else _single_replies)(items, random)
        if not rows:
            raise InputError("The systems gave the same reply at every turn drawn: all are ties.")
        width = len(str(len(rows)))
        sheets.append({f"{study}-{rater}-{n:0{width}}": row for n, row in enumerate(rows, 1)})
    return Key(
        study=study,
        kind=plan.kind,
        language=language,
        seed=seed,
        data=data,
        systems=names,
        items=items,
        sheets=sheets,
    )


def blinding_warnings(key: Key) -> list[str]:
    """Warnings of habits, such as a tokenizer leaves, that tell one system from another."""
    warnings = []
    for habit, shows in _HABITS.items():
        shares = {}
        for name in key.systems:
            replies = [item.replies[name] for item in key.items if name in item.replies]
            shares[name] = sum(bool(shows(reply)) for reply in replies) / len(replies)
        most, least = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
        if shares[most] - shares[least] >= 0.5:
            warnings.append(
                f"Raters could tell the systems apart: {shares[most]:.0%} of the replies of {most} "
                f"{habit}, and {shares[least]:.0%} of those of {least}. Tidy the replies alike."
            )
    return warnings


def _draw_turns(
    conversations: Sequence[Conversation],
    systems: Systems,
    items: int | None,
    groups: int,
    random: Random,
) -> list[tuple[Conversation, int]]:
    """One turn a conversation: two would not be independent, and the later one's history would
    show which reply to the earlier was the corpus's own."""
    turns = []
    for each in conversations:
        answered = [
            at
            for at in each.reply_positions
            if all((each.id, at) in replies for replies in systems.values())
        ]
        if answered:
            turns.append((each, random.choice(answered)))
    if not turns:
        raise InputError("There is no turn that every system answered. Use replies to one split.")
    most = len(turns) // groups
    if (items or 1) > most:
        raise InputError(
            f"This study needs {(items or 1) * groups:,} conversations, one an item, and the "
            f"systems share {len(turns):,}." + f" Use --items {most} or fewer." * (most > 0)
        )
    return random.sample(turns, (items or min(DEFAULT_ITEMS, most)) * groups)


def _language(kind: Kind, conversations: Sequence[Conversation]) -> Language:
    text = " ".join(turn.text for each in conversations for turn in each.turns)
    script = script_of([text]) or "simplified"
    return "english" if kind != "csd" and language_of(text, script) == "english" else script


def _plain(text: str) -> str:
    """Stray spaces could mark a system, and a sheet cannot hold control characters."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def _history(conversation: Conversation, at: int, context: int, language: Language) -> str:
    roles, start = words_in(language)["roles"], max(0, at - context)
    lines = [roles[turn.role] + _plain(turn.text) for turn in conversation.turns[start:at]]
    return "\n".join(["…"] * (start > 0) + lines)


def _single_replies(items: Sequence[Item], random: Random) -> list[Row]:
    """A turn's replies stay together, and words that several systems wrote are shown once."""
    rows = []
    for number in random.sample(range(len(items)), len(items)):
        writers: dict[str, str] = {}
        for name, reply in items[number].replies.items():
            writers.setdefault(reply, name)
        shuffled = random.sample(list(writers.values()), len(writers))
        rows += [Row(item=number, systems=[name]) for name in shuffled]
    return rows


def _pairs(items: Sequence[Item], random: Random) -> list[Row]:
    """Each system is A in half of a comparison's rows, so a liking for one side cancels out."""
    comparisons: dict[tuple[str, ...], list[int]] = {}
    for number, item in enumerate(items):
        if len(set(item.replies.values())) > 1:
            comparisons.setdefault(tuple(item.replies), []).append(number)
    rows = []
    for names, numbers in comparisons.items():
        sides = random.sample(names, 2)
        for number in random.sample(numbers, len(numbers)):
            sides = sides[::-1]
            rows.append(Row(item=number, systems=sides))
    return random.sample(rows, len(rows))
