"""Making a bank from a training split, the bundled sample and the bank of an earlier model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from corpora.conversation import Conversation
from corpora.corpus import Origin
from corpora.loading import load_corpus
from corpora.samples import sample_path
from warmline.bundle.families import family_of_sample
from warmline.deidentification.masking import Masker
from warmline.language import script_of
from warmline.listener.bank import Bank, BankEntry, reply_hash
from warmline.listener.checks import failed_check
from warmline.listener.personal_details import CorpusNames, mentions_diagnosis, personal_details
from warmline.listener.redaction import redact_cues
from warmline.listener.situations import situation_entries

# A longer turn is a story of its own, and hard to follow when it is read aloud.
MAX_CHARACTERS = {"zh": 60, "en": 200}
_MAX_CUES = 3


def build_bank(
    conversations: Sequence[Conversation],
    language: str,
    origin: Origin,
    earlier: Bank | None = None,
) -> Bank:
    """``earlier`` is the bank of the model that this one continues, in the current format."""
    bank = earlier or Bank(language)
    had_sample = any(entry.origin == "sample" for entry in bank.entries)
    if not bank.imported:  # It may hold an earlier release's sample.
        bank = replace(bank, entries=[])
    entries, left_out = _collect_entries(conversations, language, origin)
    if not bank.rejections_known:
        # Any of these replies could be one that the reviewer removed.
        entries = []
    if origin == "private":
        entries = [redact_cues(entry, language) for entry in entries]
    texts = [turn.text for conversation in conversations for turn in conversation.turns]
    bank = replace(
        bank,
        entries=[*_unseen(entries, bank), *bank.entries],
        script=script_of(texts[:: len(texts) // 2000 + 1]) or "simplified",
        left_out=left_out,
    )
    if had_sample or origin == "private" or not bank.entries:
        return with_sample(bank)
    if origin == "sample" and language == "zh":
        return replace(bank, entries=[*bank.entries, *_unseen(situation_entries(), bank)])
    return bank


def with_sample(bank: Bank) -> Bank:
    """Add the sample's replies to a bank, except those that it has or has rejected."""
    sample = sample_entries(bank.language)
    # A wording that the sample also has is not private, so the sample's entry replaces it.
    public = {reply_hash(entry.text) for entry in sample}
    kept = [e for e in bank.entries if not (e.held_back and reply_hash(e.text) in public)]
    return replace(bank, entries=[*kept, *_unseen(sample, replace(bank, entries=kept))])


@cache
def sample_entries(language: str) -> tuple[BankEntry, ...]:
    sample = load_corpus(sample_path(family_of_sample(language)))
    entries, _ = _collect_entries(sample.train, language, "sample")
    if language == "zh":
        general = {reply_hash(entry.text): entry for entry in situation_entries()}
        entries = [*(e for e in entries if reply_hash(e.text) not in general), *general.values()]
    return tuple(entries)


def _unseen(entries: Iterable[BankEntry], bank: Bank) -> list[BankEntry]:
    """Return the entries that the bank neither has nor has rejected."""
    seen = {*bank.rejected, *(reply_hash(entry.text) for entry in bank.entries)}
    return [entry for entry in entries if not seen or reply_hash(entry.text) not in seen]


def _collect_entries(
    conversations: Sequence[Conversation], language: str, origin: Origin
) -> tuple[list[BankEntry], dict[str, int]]:
    """Return the listener's turns that pass the checks, and a count of the others by reason."""
    names = CorpusNames(turn.text for conversation in conversations for turn in conversation.turns)
    masker = Masker(conversations) if origin == "private" else None

    def is_personal(text: str) -> bool:
        if masker and (mentions_diagnosis(text) or any(masker.find([text]))):
            return True
        return names.appear_in(text) or bool(personal_details(text))

    limit = MAX_CHARACTERS[language]
    entries: dict[str, BankEntry] = {}
    left_out: dict[str, str] = {}
    for conversation in conversations:
        for position in conversation.reply_positions:
            previous, turn = conversation.turns[position - 1], conversation.turns[position]
            text, cue = " ".join(turn.text.split()), " ".join(previous.text.split())[-limit:]
            if text in left_out:
                continue
            if text not in entries:
                reason = "long" if len(text) > limit else failed_check(text)
                if reason or is_personal(text):
                    left_out[text] = reason or "personal"
                    continue
                labels = turn.labels | {"emotion": conversation.emotion or previous.emotion}
                known_labels = {name: value for name, value in labels.items() if value}
                entries[text] = BankEntry(text, labels=known_labels, origin=origin)
            cues = entries[text].cues
            is_new_cue = previous.role == "speaker" and cue not in cues
            if is_new_cue and len(cues) < _MAX_CUES and not is_personal(previous.text):
                cues.append(cue)
    return list(entries.values()), dict(Counter(left_out.values()))
