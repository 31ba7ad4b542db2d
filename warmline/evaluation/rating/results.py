"""Turn the raters' answers into a study's figures.

Several answers to one item are not independent, so each item gives one figure to a mean or a test.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from corpora.errors import InputError
from warmline.evaluation.rating.filled_sheets import FilledSheet
from warmline.evaluation.rating.key import StudyKey
from warmline.evaluation.rating.questionnaire import CRITERIA
from warmline.evaluation.rating.statistics import fleiss_kappa, mean_with_interval, sign_test

_VOTES = {"win": 1, "loss": -1, "tie": 0}


def study_results(key: StudyKey, sheets: Sequence[FilledSheet]) -> dict[str, Any]:
    """Wins and losses are counted from the first system's side."""
    if not any(sheet.answers for sheet in sheets):
        raise InputError("Every sheet is still blank. Give the workbooks that the raters filled.")
    criteria = CRITERIA[key.kind]
    raters = [
        {
            "rater": sheet.rater,
            "file": str(sheet.file),
            "answered": len(sheet.answers),
            "blank": len(key.sheets[sheet.rater - 1]) * len(criteria) - len(sheet.answers),
        }
        for sheet in sheets
    ]
    result = {
        "study": key.study,
        "kind": key.kind,
        "systems": key.systems,
        "raters": raters,
        "missing_raters": sorted(set(range(1, len(key.sheets) + 1)) - {s.rater for s in sheets}),
    }
    if key.kind == "ab":
        return result | {
            "against": {name: _preferences(key, sheets, name) for name in key.systems[1:]}
        }
    return result | {"criteria": {name: _ratings(key, sheets, name) for name in criteria}}


def _ratings(key: StudyKey, sheets: Sequence[FilledSheet], criterion: str) -> dict[str, Any]:
    # Keyed by item and text, so that a reply which several systems wrote counts for each of them.
    by_reply: dict[tuple[int, str], dict[int, int]] = defaultdict(dict)
    for sheet in sheets:
        for code, row in key.sheets[sheet.rater - 1].items():
            if answer := sheet.answers.get((code, criterion)):
                by_reply[row.item, key.replies_in(row)["reply"]][sheet.rater] = int(answer)
    scores = {
        name: [by_reply[number, item.replies[name]] for number, item in enumerate(key.items)]
        for name in key.systems
    }
    first, *others = key.systems
    return {
        "means": {
            name: mean_with_interval([fmean(item.values()) for item in items if item])
            for name, items in scores.items()
        },
        "against": {name: sign_test(_margins(scores[first], scores[name])) for name in others},
        "kappa": fleiss_kappa(list(by_rater.values()) for by_rater in by_reply.values()),
    }


def _margins(ours: Sequence[dict[int, int]], theirs: Sequence[dict[int, int]]) -> list[int]:
    """Count only raters who scored both replies, or a harsh rater's blank would decide an item."""
    return [
        sum(our[rater] - their[rater] for rater in both)
        for our, their in zip(ours, theirs, strict=True)
        if (both := our.keys() & their.keys())
    ]


def _preferences(key: StudyKey, sheets: Sequence[FilledSheet], other: str) -> dict[str, Any]:
    votes: dict[int, list[int]] = defaultdict(list)
    for sheet in sheets:
        for code, row in key.sheets[sheet.rater - 1].items():
            if other in row.systems and (answer := sheet.answers.get((code, "preference"))):
                others_side = "A" if row.systems[0] == other else "B"
                outcome = {"tie": "tie", others_side: "loss"}.get(answer, "win")
                votes[row.item].append(_VOTES[outcome])
    # Identical replies were not shown. They are ties, but say nothing of the raters' agreement.
    identical = sum(
        other in item.replies and len(set(item.replies.values())) == 1 for item in key.items
    )
    all_votes = [vote for item in votes.values() for vote in item]
    return sign_test([sum(item) for item in votes.values()] + [0] * identical) | {
        "identical": identical,
        "votes": {name: all_votes.count(vote) for name, vote in _VOTES.items()},
        "kappa": fleiss_kappa(votes.values()),
    }
