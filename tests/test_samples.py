from corpora.conversation import LABELS
from corpora.loading import load_corpus
from corpora.samples import sample_path


def conversations(family):
    return [each for split in load_corpus(sample_path(family)).splits.values() for each in split]


def test_the_chinese_sample_has_300_different_conversations_and_every_label():
    sample = conversations("csd")
    assert len({each.turns[0].text for each in sample}) >= 300
    for name, values in LABELS.items():
        assert {turn.labels[name] for each in sample for turn in each.turns} == set(values)


def test_the_english_sample_covers_32_emotions():
    sample = conversations("dcks")
    assert len({each.turns[0].text for each in sample}) >= 128
    assert len({each.emotion for each in sample}) == 32
