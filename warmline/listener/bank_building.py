"""Making a bank from a training split, the bundled sample and the bank of an earlier model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from corpora.conversation import Conversation
from corpora.corpus import Origin
from warmline.language import script_of
from warmline.listener.bank import Bank, Entry, digest
from warmline.listener.checks import fault
from warmline.listener.privacy import Names, personal_details
from warmline.listener.public_text import redact, sample_corpus

# Characters. A longer turn is a story of its own, and hard to follow when it is read aloud.
_LONGEST = {"zh": 60, "en": 200}
_CUES = 3


def build_bank(
    conversations: Sequence[Conversation],
    language: str,
    origin: Origin,
    earlier: Bank | None = None,
) -> Bank:
    """``earlier`` is the bank of the model that this one continues, in the current format."""
    bank = earlier or Bank(language)
    if not bank.imported:
        bank = replace(bank, entries=[each for each in bank.entries if each.origin == "sample"])
    entries, left_out = _listener_turns(conversations, language, origin)
    if origin == "private":
        entries = [redacted(entry, language) for entry in entries]
    texts = [turn.text for conversation in conversations for turn in conversation.turns]
    bank = replace(
        bank,
        # Where the rejections are unknown, any of these replies could be one of them.
        entries=[*(_new(bank, entries) if bank.rejections_known else ()), *bank.entries],
        script=script_of(texts[:: len(texts) // 2000 + 1]) or "simplified",
        left_out=left_out,
    )
    return with_sample(bank) if origin == "private" or not bank.entries else bank


def with_sample(bank: Bank) -> Bank:
    """The bank, with those of the sample's replies that it lacks and nobody has rejected."""
    sample = sample_entries(bank.language)
    # A wording that the sample also has is not private, so the sample's entry replaces it.
    public = {digest(entry.text) for entry in sample}
    own = [
        entry for entry in bank.entries if not (entry.held_back and digest(entry.text) in public)
    ]
    return replace(bank, entries=[*own, *_new(replace(bank, entries=own), sample)])


@cache
def sample_entries(language: str) -> tuple[Entry, ...]:
    return tuple(_listener_turns(sample_corpus(language).train, language, "sample")[0])


def redacted(entry: Entry, language: str) -> Entry:
    """A reviewer decides on the reply, so its private cues must be safe by themselves."""
    cues = filter(None, (redact(cue, language) for cue in entry.cues))
    return replace(entry, cues=list(dict.fromkeys(cues)))


def _new(bank: Bank, entries: Iterable[Entry]) -> list[Entry]:
    known = {*bank.rejected, *(digest(entry.text) for entry in bank.entries)}
    return [entry for entry in entries if not known or digest(entry.text) not in known]


def _listener_turns(
    conversations: Sequence[Conversation], language: str, origin: Origin
) -> tuple[list[Entry], dict[str, int]]:
    """The replies that pass the checks, and how many did not, by reason."""
    names = Names(turn.text for conversation in conversations for turn in conversation.turns)

    def is_personal(text: str) -> bool:
        return names.appear_in(text) or bool(personal_details(text))

    longest = _LONGEST[language]
    entries: dict[str, Entry] = {}
    refused: dict[str, str] = {}
    for conversation in conversations:
        for at in conversation.reply_positions:
            before, turn = conversation.turns[at - 1], conversation.turns[at]
            text, cue = " ".join(turn.text.split()), " ".join(before.text.split())[-longest:]
            if text in refused:
                continue
            if text not in entries:
                reason = "long" if len(text) > longest else fault(text)
                if reason or is_personal(text):
                    refused[text] = reason or "personal"
                    continue
                labels = turn.labels | {"emotion": conversation.emotion or before.emotion}
                given = {name: value for name, value in labels.items() if value}
                entries[text] = Entry(text, labels=given, origin=origin)
            cues = entries[text].cues
            wanted = before.role == "speaker" and len(cues) < _CUES and cue not in cues
            if wanted and not is_personal(before.text):
                cues.append(cue)
    return list(entries.values()), dict(Counter(refused.values()))
