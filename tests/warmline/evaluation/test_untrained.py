from dataclasses import replace

import pytest

from corpora.conversation import Conversation, Turn
from warmline.bundle.families import FAMILIES
from warmline.bundle.provenance import Provenance
from warmline.evaluation.untrained import untrained_labels
from warmline.settings import resolve

TURNS = Turn("speaker", "I won.", emotion="Happiness"), Turn("listener", "Well done.")


@pytest.mark.parametrize(
    ("family", "changes", "emotion", "untrained"),
    [
        ("dcks", {}, "proud", []),
        ("dcks", {}, None, ["emotion"]),
        ("dcks", {"schedule.epochs": 0}, "proud", ["emotion"]),
        ("dcks", {"emotion.gamma": 0}, "proud", ["emotion"]),
        ("csd", {}, None, []),
        ("csd", {"classifier.schedule.epochs": 0}, None, ["emotion"]),
    ],
)
def test_a_classifier_needs_labels_epochs_and_a_weight_in_the_loss(
    csd_bundle, family, changes, emotion, untrained
):
    settings = resolve(FAMILIES[family], "tiny", changes).to_dict()
    bundle = replace(csd_bundle, family=FAMILIES[family], provenance=Provenance(settings=settings))
    train = [Conversation("1", TURNS, emotion)]
    assert untrained_labels(bundle, {"emotion": ["proud"]}, train, init=None) == untrained
