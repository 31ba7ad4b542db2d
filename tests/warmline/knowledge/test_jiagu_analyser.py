import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warmline.knowledge.jiagu_analyser import (
    JiaguAnalyser,
    build_lexicon,
    eta_from_ratings,
    softmax,
)

TEXT = "我年轻的时候在纺织厂上班，纺织厂的姐妹都很开心。"


@pytest.fixture(scope="module")
def analyser():
    return JiaguAnalyser({"开心": (7.0, 6.0)})


@pytest.mark.parametrize(
    ("valence", "arousal", "eta"), [(7, 6, 11 / 8), (1, 1, 0), (9, 9, 2), (0.922, 1, 0)]
)
def test_eta_emotion_follows_the_formula(valence, arousal, eta):
    assert eta_from_ratings(valence, arousal) == pytest.approx(eta)


def test_a_word_that_emobank_lacks_has_no_eta(analyser):
    row = analyser.analyse(TEXT)
    rated = {word: eta for word, eta in zip(row["words"], row["eta_emotion"], strict=True) if eta}
    assert rated == {"开心": 11 / 8}


def test_without_emobank_eta_comes_from_sentiment():
    import jiagu

    row = JiaguAnalyser().analyse("我讨厌下雨")
    etas = dict(zip(row["words"], row["eta_emotion"], strict=True))
    assert etas["讨厌"] == pytest.approx(2 * jiagu.sentiment("讨厌")[1] - 1)
    assert etas["我"] == 0


def test_eta_keyword_is_the_softmax_of_jiagus_scores(analyser):
    import jiagu

    assert softmax([0, math.log(3)]) == pytest.approx([0.25, 0.75])
    row = analyser.analyse(TEXT)
    words, scores = row["words"], analyser.keyword_scores(row["words"])
    assert max(scores, key=scores.get) == jiagu.keywords(TEXT, 1)[0]
    total = sum(math.exp(scores.get(word, 0)) for word in words)
    assert row["eta_keyword"] == pytest.approx([math.exp(scores.get(w, 0)) / total for w in words])


def test_traditional_script_is_scored_as_simplified(analyser):
    traditional, simplified = analyser(["我今天很開心", "我今天很开心"])
    assert traditional.pop("words")[-1] == "開心"
    assert simplified.pop("words")[-1] == "开心"
    assert traditional == simplified


def test_the_dictionaries_keep_jiagus_own_scores(analyser):
    import jiagu

    lexicon = build_lexicon(analyser([TEXT]))
    assert lexicon.sentence_sentiment == {TEXT: pytest.approx(jiagu.sentiment(TEXT)[1])}
    assert lexicon.entity_sentiment["开心"] == pytest.approx(jiagu.sentiment("开心")[1])
    assert "纺织厂" in lexicon.keywords
    assert not lexicon.keywords & {"的", "，"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("我開心了。！ \n\tAb3.%😀\u3000", min_size=1, max_size=30))
def test_words_join_to_the_text(analyser, text):
    row = analyser.analyse(text)
    assert "".join(row["words"]) == text
    assert sum(row["eta_keyword"]) == pytest.approx(1)
