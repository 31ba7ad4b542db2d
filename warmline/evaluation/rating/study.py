"""Draw a study: choose the turns to rate, and shuffle them for each rater."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from corpora.conversation import Conversation
from corpora.errors import InputError
from warmline.evaluation.named_arguments import name_and_file
from warmline.evaluation.rating.key import SheetRow, StudyItem, StudyKey
from warmline.evaluation.rating.questionnaire import Language, StudyKind, load_questionnaire
from warmline.evaluation.replies_file import TurnKey, read_replies
from warmline.language import HAN, language_of, script_of

# Each system's replies, by its name.
SystemReplies = Mapping[str, Mapping[TurnKey, str]]

_DEFAULT_ITEMS = 100
_CORPUS_SYSTEM = "corpus"
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Without vowels or digits, a study's id spells no word and looks like no number or date.
_ID_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_TOKENIZER_ARTEFACTS: dict[str, Callable[[str], object]] = {
    "are all in lower case": str.islower,
    "have a space before punctuation": re.compile(r" [.,!?。，！？]").search,
    "have spaces between Chinese characters": re.compile(f"{HAN.pattern} {HAN.pattern}").search,
}


@dataclass(frozen=True)
class StudyDesign:
    kind: StudyKind
    raters: int = 3
    items: int | None = None  # In an A/B study, each comparison has this many.
    context: int = 8  # This many earlier turns are shown.
    language: Language | None = None
    seed: int | None = None


def read_systems(
    named_files: Sequence[str], conversations: Sequence[Conversation], with_corpus: bool
) -> SystemReplies:
    """Read each ``[NAME=]FILE`` of replies. A file may answer only some of the turns."""
    systems = {}
    for name, file in map(name_and_file, named_files):
        if name in systems or (with_corpus and name == _CORPUS_SYSTEM):
            raise InputError(f"Two systems are named {name!r}. Name them: --replies NAME=FILE.")
        replies = read_replies(file, conversations, needed=())
        systems[name] = {turn: reply.text for turn, reply in replies.items()}
    if with_corpus:
        systems[_CORPUS_SYSTEM] = {
            (c.id, i): c.turns[i].text for c in conversations for i in c.reply_positions
        }
    return systems


def draw_study(
    design: StudyDesign, conversations: Sequence[Conversation], systems: SystemReplies, data: str
) -> StudyKey:
    names = list(systems)
    if design.kind == "ab" and len(names) < 2:
        raise InputError("An A/B study needs two systems. Add another --replies, or --with-corpus.")
    # With a known seed, anyone who has the replies could draw the key again.
    seed = secrets.randbits(48) if design.seed is None else design.seed
    random = Random(seed)
    # Each comparison gets its own turns. Otherwise the reply that recurs is the first system's.
    groups = [[names[0], other] for other in names[1:]] if design.kind == "ab" else [names]
    turns = _draw_turns(conversations, systems, design.items, len(groups), random)
    language = design.language or _default_language(design.kind, [c for c, _ in turns])
    no_reply = load_questionnaire(language)["silence"]
    items = [
        StudyItem(
            conv_id=conversation.id,
            utterance_idx=position + 1,
            conversation=_format_history(conversation, position, design.context, language),
            replies={
                name: _clean_text(systems[name][conversation.id, position]) or no_reply
                for name in groups[number % len(groups)]
            },
        )
        for number, (conversation, position) in enumerate(turns)
    ]
    study = "".join(secrets.choice(_ID_LETTERS) for _ in range(6))
    make_rows = _preference_rows if design.kind == "ab" else _rating_rows
    sheets = []
    for rater in range(1, design.raters + 1):
        rows = make_rows(items, random)
        if not rows:
            raise InputError("The systems gave the same reply at every turn drawn: all are ties.")
        width = len(str(len(rows)))
        sheets.append({f"{study}-{rater}-{n:0{width}}": row for n, row in enumerate(rows, 1)})
    return StudyKey(
        study=study,
        kind=design.kind,
        language=language,
        seed=seed,
        data=data,
        systems=names,
        items=items,
        sheets=sheets,
    )


def blinding_warnings(key: StudyKey) -> list[str]:
    """Warn of tokenizer artefacts by which raters could tell one system from another."""
    warnings = []
    for artefact, shows in _TOKENIZER_ARTEFACTS.items():
        shares = {}
        for name in key.systems:
            replies = [item.replies[name] for item in key.items if name in item.replies]
            shares[name] = sum(bool(shows(reply)) for reply in replies) / len(replies)
        most, least = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
        if shares[most] - shares[least] >= 0.5:
            warnings.append(
                f"Raters could tell the systems apart: {shares[most]:.0%} of the replies of {most} "
                f"{artefact}, and {shares[least]:.0%} of those of {least}. Tidy the replies alike."
            )
    return warnings


def _draw_turns(
    conversations: Sequence[Conversation],
    systems: SystemReplies,
    items: int | None,
    groups: int,
    random: Random,
) -> list[tuple[Conversation, int]]:
    """Draw at most one turn from each conversation.

    Two would not be independent, and the later one's history would reveal the corpus's own reply.
    """
    turns = []
    for conversation in conversations:
        answered = [
            position
            for position in conversation.reply_positions
            if all((conversation.id, position) in replies for replies in systems.values())
        ]
        if answered:
            turns.append((conversation, random.choice(answered)))
    if not turns:
        raise InputError("There is no turn that every system answered. Use replies to one split.")
    available = len(turns) // groups
    if (items or 1) > available:
        advice = f" Use --items {available} or fewer." if available else ""
        raise InputError(
            f"This study needs {(items or 1) * groups:,} conversations, one for each item, and the "
            f"systems share {len(turns):,}.{advice}"
        )
    return random.sample(turns, (items or min(_DEFAULT_ITEMS, available)) * groups)


def _default_language(kind: StudyKind, conversations: Sequence[Conversation]) -> Language:
    text = " ".join(turn.text for c in conversations for turn in c.turns)
    script = script_of([text]) or "simplified"
    return "english" if kind != "csd" and language_of(text, script) == "english" else script


def _clean_text(text: str) -> str:
    """Stray spaces could give a system away, and a sheet cannot hold control characters."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def _format_history(conversation: Conversation, end: int, context: int, language: Language) -> str:
    roles, start = load_questionnaire(language)["roles"], max(0, end - context)
    lines = [roles[turn.role] + _clean_text(turn.text) for turn in conversation.turns[start:end]]
    return "\n".join(["…", *lines] if start else lines)


def _rating_rows(items: Sequence[StudyItem], random: Random) -> list[SheetRow]:
    """A turn's replies stay together, and words that several systems wrote are shown once."""
    rows = []
    for number in random.sample(range(len(items)), len(items)):
        authors: dict[str, str] = {}
        for name, reply in items[number].replies.items():
            authors.setdefault(reply, name)
        shuffled = random.sample(list(authors.values()), len(authors))
        rows += [SheetRow(item=number, systems=[name]) for name in shuffled]
    return rows


def _preference_rows(items: Sequence[StudyItem], random: Random) -> list[SheetRow]:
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
            rows.append(SheetRow(item=number, systems=sides))
    return random.sample(rows, len(rows))
