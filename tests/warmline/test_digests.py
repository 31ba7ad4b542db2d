from dataclasses import replace

import pytest

from corpora.conversation import Conversation, Turn
from corpora.reading import read_conversations
from corpora.samples import sample_path
from warmline.digests import TextIndex, passages
from warmline.language import in_script

OPENING = "早上好，昨天晚上睡得好不好？今天我们一起来聊一聊小时候住过的地方吧。"


def talk(*texts):
    return Conversation(
        "", tuple(Turn(("listener", "speaker")[at % 2], t) for at, t in enumerate(texts))
    )


HERS = talk(
    OPENING,
    "我住在紫云英村，家门口有一棵老槐树，夏天全家都在树底下乘凉。",
    "秀英阿姨，那时候谁陪着您呢？",
    "是我外婆，她一边摇蒲扇一边给我讲白蛇传，我总是听到一半就睡着。",
)
HIS = talk(
    OPENING, "我在白沙湾的渔船上长大，十二岁就跟着父亲出海打带鱼，晕船晕得厉害。", "真不容易。"
)


def is_found(recorded, *given):
    return any(map(TextIndex(given).holds, passages([recorded])))


def edited(conversation, edit):
    return replace(
        conversation, turns=tuple(replace(t, text=edit(t.text)) for t in conversation.turns)
    )


TEXTS = [turn.text for turn in HERS.turns]
RESAVINGS = {
    "the same": [HERS],
    "other roles": [talk("", *TEXTS)],
    "one turn": [talk(" ".join(TEXTS))],
    "two conversations": [talk(*TEXTS[:2]), talk(*TEXTS[2:])],
    "other punctuation": [edited(HERS, lambda text: text.replace("，", ", ").replace("。", "\n"))],
    "Traditional": [edited(HERS, lambda text: in_script(text, "traditional"))],
    "masked": [edited(HERS, lambda text: text.replace("秀英", "某").replace("紫云英", "[地名]"))],
    "among others": [talk(*[turn.text for turn in HIS.turns] * 20, "", *TEXTS)],
}


@pytest.mark.parametrize("name", RESAVINGS)
def test_a_conversation_is_found_whichever_side_was_saved_another_way(name):
    assert is_found(HERS, *RESAVINGS[name])
    assert any(is_found(each, HERS) for each in RESAVINGS[name])


def test_a_carers_script_does_not_make_two_people_one():
    assert not is_found(HERS, HIS)
    assert not is_found(HIS, HERS)


@pytest.mark.parametrize("family", ["csd", "dcks"])
def test_half_of_a_sample_finds_all_of_itself_and_none_of_the_rest(family):
    conversations = read_conversations(sample_path(family)).conversations
    index = TextIndex(conversations[::2])
    found = [any(map(index.holds, passages([each]))) for each in conversations]
    assert all(found[::2])
    assert not any(found[1::2])


def test_a_text_short_enough_to_guess_gets_no_digest():
    short = talk("您好。", "我得了肺癌。")
    assert passages([short]) == []
    assert (TextIndex([short]).is_recognisable, TextIndex([short, HERS]).too_short) == (False, 1)


def test_digests_never_change():
    assert passages([talk("我小时候住在海边，天天游泳。")]) == ["879a998f092b"]


def test_cached_text_is_recognised_masked_or_short():
    index = TextIndex([HERS])
    assert index.resembles("[姓名]阿姨，那时候谁陪着您呢？")
    assert index.resembles("外婆")
    assert not index.resembles(HIS.turns[1].text)
