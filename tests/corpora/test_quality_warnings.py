import pytest

from corpora.conversation import Conversation, Turn
from corpora.corpus import Corpus
from corpora.quality_warnings import content_warnings, corpus_warnings
from corpora.statistics import describe


def talk(name, text="你好", reply="您好", emotion=None):
    return Conversation(name, (Turn("speaker", text, emotion=emotion), Turn("listener", reply)))


def corpus(*extra, **fields):
    return Corpus("c", [talk("1"), *extra], [talk("2", "早")], [talk("3", "晚")], **fields)


def test_lengths_count_chinese_characters_and_other_words():
    figures = describe([talk("1", "WiFi坏了。", "I don't know."), talk("2", "好", "Yes", "Like")])
    assert (figures.speaker_turn_length, figures.listener_turn_length) == (2, 2)
    assert (figures.turns, figures.longest_turn, figures.labels) == (4, 3, {"emotion": {"Like": 1}})


def test_a_sound_corpus_has_no_warnings():
    assert corpus_warnings(corpus(), "zh") == []


@pytest.mark.parametrize(
    ("unsound", "warning"),
    [
        (corpus(talk("again")), "repeat an earlier one: 1 (again)"),
        (corpus(talk("4", "晚")), "in test that are also in train"),
        (corpus(talk("4", "怕", emotion="Fear")), "Fear (1)"),
        (corpus(talk("4", "\ue000")), "U+E000"),
        (corpus(talk("4", "????????")), "Much of the text is '?'"),
        (
            corpus(talk("4", "Mostly in English. " * 9)),
            "base models are Chinese",
        ),
        (corpus(Conversation("4", (Turn("speaker", "喂"),))), "no listener's reply"),
        (corpus(licence="CC BY-NC 4.0"), "forbids commercial use"),
        (corpus(model_labelled=frozenset({("1", 0, "emotion")})), "not reviewed"),
        (Corpus("c", [talk("1")], [], []), "falls in valid or test"),
    ],
)
def test_each_fault_is_warned_of(unsound, warning):
    assert warning in "\n".join(corpus_warnings(unsound, "zh"))


def test_characters_outside_a_vocabulary_are_unknown():
    assert "1 (U+60A8)" in content_warnings(corpus(origin="public"), None, set("你好早晚"))[0]
