"""A person's decisions about a bank: applying them, and telling whether another model has them."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace

from warmline.bundle.bundle import Bundle
from warmline.listener.bank import Bank, BankEntry, reply_hash
from warmline.listener.bank_building import sample_entries
from warmline.listener.bank_migration import in_format_1_sample, is_mostly_sample, open_bank
from warmline.listener.gist import with_words
from warmline.listener.redaction import redact_cues


@dataclass(frozen=True)
class Review:
    """The contents of a workbook that a person has filled in."""

    # The rows that are not marked `no`.
    entries: list[BankEntry]
    # The replies that are marked `no`.
    rejected: Set[str]
    # The hashes of the replies that it was exported with. Format 1 does not list them.
    exported: Set[str] | None
    # The replies on the sample's own sheet, which need no review.
    on_sample_sheet: Set[str]


def apply_review(bank: Bank, review: Review, reviewed_only: bool = False) -> Bank:
    """A reply whose row was deleted or reworded is rejected, as is one marked `no`.

    Replies that the workbook never listed stay as they are, so it may come from an earlier version.
    """
    known = [*bank.entries, *sample_entries(bank.language)]
    # Cutting the speaker's words from the start of a reply does not make it a new one.
    origins = {text: e.origin for e in known for text in (with_words(e.text, ""), e.text)}
    rows = [replace(row, origin=origins.get(row.text, "private")) for row in review.entries]
    exported = review.exported
    if exported is None:
        # A format-1 workbook has unredacted cues, and lists either the sample or all the rest.
        language = bank.language
        rows = [row if row.origin == "public" else redact_cues(row, language) for row in rows]
        if is_mostly_sample([*(row.text for row in rows), *review.rejected], language):
            rows = [
                replace(row, origin="sample") if in_format_1_sample(row.text, language) else row
                for row in rows
            ]
            exported = _hashes(e for e in bank.entries if in_format_1_sample(e.text, language))
        else:
            exported = _hashes(e for e in bank.entries if e.origin != "sample")
    kept = rows
    if reviewed_only:
        kept = [row for row in rows if row.reviewed or row.text in review.on_sample_sheet]
    listed = {*exported, *map(reply_hash, review.rejected), *_hashes(rows)}
    # A private reply that was only left blank may be offered for review again by later training.
    newly_rejected = listed - _hashes(kept) - _hashes(row for row in rows if row.held_back)
    # A blank is no decision, so only a `yes` undoes a rejection from another workbook.
    still_rejected = set(bank.rejected) - _hashes(row for row in kept if row.reviewed)
    entries = [row for row in kept if reply_hash(row.text) not in still_rejected]
    entries += [entry for entry in bank.entries if reply_hash(entry.text) not in listed]
    return replace(
        bank,
        entries=sorted(entries, key=lambda entry: entry.origin == "sample"),
        imported=True,
        rejected=tuple(sorted(still_rejected | newly_rejected)),
    )


def lost_review_decisions(champion: Bundle, challenger: Bundle) -> list[str]:
    """Describe what a person decided in the champion's bank that the challenger's lacks."""
    if not champion.family.replies:
        return []
    old, new = open_bank(champion), open_bank(challenger)
    lost = []
    keeps_review = _approved(old) <= _approved(new) and set(old.rejected) <= set(new.rejected)
    if old.imported and not (new.imported and keeps_review):
        lost.append("a reviewed bank")
    if old.mode_chosen and old.default_mode != new.default_mode:
        lost.append(f"the {old.mode} mode that a person chose")
    return lost


def _hashes(entries: Iterable[BankEntry]) -> set[str]:
    return {reply_hash(entry.text) for entry in entries}


def _approved(bank: Bank) -> set[str]:
    return {entry.text for entry in bank.entries if entry.reviewed}
