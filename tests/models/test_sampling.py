from collections import Counter
from random import Random

import pytest
import torch

from models.config import SamplingSettings
from models.sampling import sample

LOGITS = torch.tensor([0.1, 0.4, 0.2, 0.3]).log()


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (SamplingSettings(1, 0, 1), [0.1, 0.4, 0.2, 0.3]),
        (SamplingSettings(0, 0, 1), [0, 1, 0, 0]),
        (SamplingSettings(1, 3, 1), [0, 4 / 9, 2 / 9, 3 / 9]),
        (SamplingSettings(1, 0, 0.5), [0, 4 / 7, 0, 3 / 7]),
        (SamplingSettings(1, 0, 0), [0, 1, 0, 0]),
        (SamplingSettings(0.5, 0, 1), [1 / 30, 16 / 30, 4 / 30, 9 / 30]),
    ],
)
def test_tokens_are_drawn_at_their_shares(settings, expected):
    rows = 4000
    drawn = Counter(sample(LOGITS.expand(rows, -1), [settings] * rows, [Random(0)] * rows).tolist())
    assert [drawn[token] / rows for token in range(4)] == pytest.approx(expected, abs=0.025)
    assert set(drawn) == {token for token, share in enumerate(expected) if share}
