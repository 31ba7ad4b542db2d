from collections import Counter
from random import Random

import pytest

from models.batching import IGNORED
from models.csd.lexicon import Lexicon, sentences
from models.csd.masking import MaskAction, ProgressiveMasker
from tests.tiny_csd import tiny_recipe
from warmline.training.distributed import DistributedContext

# One entry of each size, apart from each other, and ten words in no entry.
ENTRIES = [[range(0, 1)], [range(1, 3)], [range(3, 6)], [range(6, 10)], [range(10, 20)]]
TRIALS = 4000


@pytest.mark.parametrize("ratios", [(0.9, 0.9, 0.9, 0.9, 0.4), (0.5, 0.5, 0.4, 0.3, 0.2)])
@pytest.mark.parametrize("stage", range(1, 6))
def test_each_size_is_masked_at_its_ratio_from_its_stage_on(ratios, stage):
    masker, random = ProgressiveMasker(ratios, plain_rate=0), Random(stage)
    masked = Counter()
    for _ in range(TRIALS):
        masked.update(masker.choose(ENTRIES, 30, (stage - 0.5) / 5, random).keys())
    for size, ([span], ratio) in enumerate(zip(ENTRIES, ratios, strict=True), 1):
        assert len({masked[word] for word in span}) == 1, "an entry is masked whole"
        expected = ratio if size <= stage else 0
        assert masked[span.start] / TRIALS == pytest.approx(expected, abs=0.025)
    assert not masked.keys() & range(20, 30)


@pytest.mark.parametrize(
    ("masker", "rate"), [(ProgressiveMasker([0] * 5), 0.05), (ProgressiveMasker.plain(), 0.15)]
)
def test_plain_words_get_berts_masking(masker, rate):
    actions = Counter(masker.choose(ENTRIES, 100_000, 1.0, Random(0)).values())
    assert actions.total() / 100_000 == pytest.approx(rate, abs=0.005)
    shares = [actions[action] / actions.total() for action in MaskAction]
    assert shares == pytest.approx([0.8, 0.1, 0.1], abs=0.02)


def test_adjacent_keywords_form_entities_and_one_marks_its_sentence():
    words = ["老家", "桂花", "开", "了", "。", "真", "香", "！", "！"]
    assert sentences(words) == [range(5), range(5, 9)]
    entries = Lexicon({"老家", "桂花"}).entries("keyword", words, 0.8)
    assert entries == [[range(1), range(1, 2)], [range(2)], [], [], [range(5)]]


def test_the_emotion_threshold_applies_when_masking():
    lexicon = Lexicon(set(), {"开心": 0.95, "很开心": 0.85, "很": 0.6}, {"很开心": 0.85})
    assert lexicon.entries("emotion", ["很", "开心"], 0.9) == [[range(1, 2)], [], [], [], []]
    loose = lexicon.entries("emotion", ["很", "开心"], 0.8)
    assert loose == [[range(1, 2)], [range(2)], [], [], [range(2)]]
    assert Lexicon().entries("emotion", ["很", "开心"], 0.8, [0.6, 0.95, 0.85, 0.85]) == loose


def masked_tokens(name, progress=1.0, **changes):
    phase = tiny_recipe(**changes).phase(name, {}, DistributedContext())
    pairs = list(phase.train_examples) * 20
    batch = phase.collate(pairs, [Random(at) for at in range(len(pairs))], progress)
    hidden = batch["ids"] == phase.vocabulary.mask
    assert (batch["targets"][hidden] != IGNORED).all()
    return int(hidden.sum())


def test_the_settings_and_the_stage_reach_the_batches():
    paper = masked_tokens("keyword_encoder")
    assert masked_tokens("keyword_encoder", progress=0.0) < paper
    assert masked_tokens("keyword_encoder", mask__keyword=[0.1] * 5) < paper / 2
    assert masked_tokens("keyword_encoder", mask__progressive=False) < paper / 2
    strict = masked_tokens("emotion_encoder", mask__emotion_threshold=0.95)
    assert strict < masked_tokens("emotion_encoder") / 2
