"""A person's decisions about a bank: applying them, and telling whether another model has them."""

from collections.abc import Set
from dataclasses import dataclass, replace

from warmline.bundle.bundle import Bundle
from warmline.listener.bank import Bank, Entry, digest
from warmline.listener.bank_building import redacted, sample_entries
from warmline.listener.bank_migration import is_mostly_sample, open_bank


@dataclass(frozen=True)
class Review:
    """What a workbook says."""

    # The rows that are not marked `no`.
    entries: list[Entry]
    # The replies that are marked `no`.
    refused: Set[str]
    # The digests of the replies that it was exported with. Format 1 does not list them.
    exported: Set[str] | None
    # The replies on the sample's own sheet, which need no review.
    optional: Set[str] = frozenset()


def apply_review(bank: Bank, review: Review, reviewed_only: bool = False) -> Bank:
    """A reply whose row was deleted or reworded is rejected, as is one marked `no`.

    Replies that the workbook never listed stay as they are, so it may come from an earlier version.
    """
    origins = {e.text: e.origin for e in (*bank.entries, *sample_entries(bank.language))}
    rows = [replace(row, origin=origins.get(row.text, "private")) for row in review.entries]
    exported = review.exported
    if exported is None:
        # Format 1 held cues as they were spoken.
        rows = [row if row.origin == "public" else redacted(row, bank.language) for row in rows]
        whole = is_mostly_sample([*(row.text for row in rows), *review.refused], bank.language)
        exported = {digest(e.text) for e in bank.entries if (e.origin == "sample") == whole}
    kept = [row for row in rows if row.reviewed or row.text in review.optional or not reviewed_only]
    # A private reply that was only left blank may be offered for review again by later training.
    standing = {digest(row.text) for row in (*kept, *(row for row in rows if row.held_back))}
    listed = {*exported, *map(digest, review.refused), *(digest(row.text) for row in rows)}
    untouched = [entry for entry in bank.entries if digest(entry.text) not in listed]
    # A blank is no decision, so it does not undo a rejection from another workbook.
    barred = set(bank.rejected) - {digest(row.text) for row in kept if row.reviewed}
    entries = [*(row for row in kept if digest(row.text) not in barred), *untouched]
    return replace(
        bank,
        entries=sorted(entries, key=lambda entry: entry.origin == "sample"),
        imported=True,
        rejected=tuple(sorted(barred | (listed - standing))),
    )


def lost_choices(champion: Bundle, challenger: Bundle) -> list[str]:
    """What a person chose in the champion's bank that the challenger's lacks."""
    if not champion.family.replies:
        return []
    old, new = open_bank(champion), open_bank(challenger)
    lost = []
    if old.imported and not (
        new.imported and _kept(old) <= _kept(new) and set(old.rejected) <= set(new.rejected)
    ):
        lost.append("a reviewed bank")
    if old.mode_chosen and old.default_mode != new.default_mode:
        lost.append(f"the {old.mode} mode that a person chose")
    return lost


def _kept(bank: Bank) -> set[str]:
    return {entry.text for entry in bank.entries if entry.reviewed}
