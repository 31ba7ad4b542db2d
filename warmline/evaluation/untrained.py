"""Classifiers that were never trained. Their predictions are random, so they are not scored."""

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
    """Return those of a new model's ``labels`` that neither its job nor ``init`` trained."""
    if bundle.family.labels_turns:
        in_data = {label for c in train for turn in c.turns for label in turn.labels}
    else:
        in_data = {"emotion" for conversation in train if conversation.emotion}
    no_epochs = classifier_epochs(bundle.provenance, bundle.family.name) == 0
    zero_loss_weight = bundle.provenance.settings.get("emotion", {}).get("gamma") == 0
    skipped = [label for label in labels if no_epochs or zero_loss_weight or label not in in_data]
    if init is None:
        return skipped
    # A label in the data may be new, or have new values, and then its head is not inherited.
    inherited = init.load_model().labels if in_data.intersection(skipped) else labels
    return [
        label
        for label in skipped
        if label in init.provenance.untrained_labels or inherited.get(label) != labels[label]
    ]


def without_untrained(scored: list[ScoredConversation], bundle: Bundle) -> list[ScoredConversation]:
    """Remove their predictions in place, so that no metric or file of replies has them."""
    untrained = bundle.provenance.untrained_labels
    for record in scored:
        record.labels = [entry for entry in record.labels if entry[0] not in untrained]
        for turn in record.replies:
            turn.heard = {k: v for k, v in turn.heard.items() if k not in untrained}
    return scored
