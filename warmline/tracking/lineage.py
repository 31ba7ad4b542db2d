"""Telling which runs drew on some conversations, directly or through an earlier model."""

from collections.abc import Iterator, Sequence

from warmline.digests import TextIndex
from warmline.tracking.stored_runs import StoredRun

MADE = "made from these conversations"
UNKNOWN = "cannot be checked, so it may have been made from them"
QUOTED = "its reviewed bank has some of their words"


def affected_runs(runs: Sequence[StoredRun], index: TextIndex) -> Iterator[tuple[StoredRun, str]]:
    """Yield each run that is not known to be free of the indexed text, with the reason."""
    runs = [run for run in runs if run.is_warmlines and not run.awaits_gc]
    found, checked = set(), set()
    for run in runs:
        for fingerprint, passages in run.data.items():
            if passages == [] or (passages and index.can_check(passages)):
                checked.add(fingerprint)
            if any(map(index.holds, passages or ())):
                found.add(fingerprint)
    for run in runs:
        if found & run.data.keys():
            yield run, MADE
        elif run.data.keys() - checked:
            yield run, UNKNOWN
        elif _bank_quotes(run, index):
            yield run, QUOTED


def _bank_quotes(run: StoredRun, index: TextIndex) -> bool:
    """A workbook can bring one model's replies into the bank of any other."""
    if run.reviewed_bank is None:
        return True
    for entry in run.reviewed_bank.get("entries", ()):
        # A carer may give anyone the same reply, so it counts only together with its cue.
        exchanges = [f"{cue}…{entry['text']}" for cue in entry["cues"] or [""]]
        # A redacted cue has dots for its gaps. Format 1 does not say where a reply came from.
        texts = [*entry["cues"], *exchanges] if entry.get("origin", "private") == "private" else []
        if any(index.holds_pieces(text.split("…")) for text in texts):
            return True
    return False
