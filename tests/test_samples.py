from collections import Counter

from corpora.conversation import LABELS
from corpora.loading import load_corpus
from corpora.samples import sample_path
from warmline.language import is_cantonese


def conversations(family):
    return [talk for split in load_corpus(sample_path(family)).splits.values() for talk in split]


def test_the_chinese_sample_is_as_large_as_csconv_and_as_varied_as_its_readme_says():
    sample = conversations("csd")
    replies = [talk.turns[at].text for talk in sample for at in talk.reply_positions]
    assert len(sample) >= 2643 and sum(len(talk.turns) for talk in sample) >= 16845
    assert len(set(replies)) >= 0.97 * len(replies)
    assert max(Counter(reply[:4] for reply in replies).values()) <= 0.02 * len(replies)
    assert sum(map(is_cantonese, replies)) >= 0.1 * len(replies)
    for name, values in LABELS.items():
        assert {turn.labels[name] for talk in sample for turn in talk.turns} == set(values)


def test_the_english_sample_covers_32_emotions():
    sample = conversations("dcks")
    assert len({talk.turns[0].text for talk in sample}) >= 128
    assert len({talk.emotion for talk in sample}) == 32
