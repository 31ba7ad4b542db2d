from corpora.conversation import LABELS
from corpora.loading import load_corpus
from corpora.samples import sample_path


def conversations(family):
    return [talk for split in load_corpus(sample_path(family)).splits.values() for talk in split]


def test_the_chinese_sample_has_300_different_conversations_and_every_label():
    sample = conversations("csd")
    assert len({talk.turns[0].text for talk in sample}) >= 300
    for name, values in LABELS.items():
        assert {turn.labels[name] for talk in sample for turn in talk.turns} == set(values)


def test_the_english_sample_covers_32_emotions():
    sample = conversations("dcks")
    assert len({talk.turns[0].text for talk in sample}) >= 128
    assert len({talk.emotion for talk in sample}) == 32
