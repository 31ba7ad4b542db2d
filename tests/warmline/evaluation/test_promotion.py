import math

import pytest

from warmline.evaluation.promotion import compare_scores

CHAMPION = {"bits_per_character": 5.0, "emotion_accuracy": 80.0, "emotion_macro_f1": 40.0}


@pytest.mark.parametrize(
    ("changes", "wins", "reason"),
    [
        ({"bits_per_character": 4.9}, True, "4.900 bits per character"),
        ({"bits_per_character": 4.9, "emotion_accuracy": 78.0}, True, "against 5.000 for csd/1"),
        ({"emotion_accuracy": 99.0}, False, "no better"),
        ({"bits_per_character": math.nan}, False, "no better"),
        ({"bits_per_character": 1.0, "emotion_macro_f1": 37.9}, False, "falls from 40.0 to 37.9"),
    ],
)
def test_a_challenger_needs_fewer_bits_and_labels_within_the_margin(changes, wins, reason):
    decision = compare_scores(CHAMPION | changes, CHAMPION, "csd/1", margin=2)
    assert decision.wins == wins
    assert reason in decision.reason


def test_losing_a_classifier_loses():
    assert not compare_scores({"bits_per_character": 1.0}, CHAMPION, "csd/1", margin=2).wins
