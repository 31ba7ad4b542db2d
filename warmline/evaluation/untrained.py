"""Classifiers that were never trained. Their guesses are noise, so nothing scores them."""

from collections.abc import Mapping, Sequence

from corpora.conversation import Conversation
from warmline.bundle.bundle import Bundle
from warmline.bundle.provenance import classifier_epochs
from warmline.evaluation.scoring import ScoredConversation


def untrained_labels(
    bundle: Bundle,
    labels: Mapping[str, Sequence[str]],
    train: Sequence[Conversation],
    init: Bundle | None,
) -> list[str]:
    """Those of a new model's ``labels`` that neither its job nor the model it continues learnt."""
    if bundle.family.name == "csd":
        given = {name for each in train for turn in each.turns for name in turn.labels}
    else:
        given = {"emotion"} if any(each.emotion for each in train) else set()
    idle = classifier_epochs(bundle.provenance, bundle.family.name) == 0
    unlearnt = [name for name in labels if idle or name not in given]
    if init is None:
        return unlearnt
    # A label that the data gives may be new, or have new values and so a new head.
    inherited = init.load_model().labels if given.intersection(unlearnt) else labels
    return [
        name
        for name in unlearnt
        if name in init.provenance.untrained_labels or inherited.get(name) != labels[name]
    ]


def without_untrained(scored: list[ScoredConversation], bundle: Bundle) -> list[ScoredConversation]:
    """Removes their guesses in place, also from what a file of replies would be given."""
    untrained = bundle.provenance.untrained_labels
    for record in scored:
        record.labels = [each for each in record.labels if each[0] not in untrained]
        for reply in record.replies:
            reply.heard = {k: v for k, v in reply.heard.items() if k not in untrained}
    return scored
