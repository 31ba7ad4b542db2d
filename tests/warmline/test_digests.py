import random
from dataclasses import replace

import pytest

from corpora.conversation import Conversation, Turn
from corpora.loading import load_corpus
from corpora.reading import read_conversations
from corpora.samples import sample_path
from ray_jobs.data.corpus import without_private_details
from ray_jobs.options import DataOptions
from warmline.bundle.provenance import data_digests
from warmline.deidentification.masking import Masker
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
    assert passages([short]) == [""]
    assert not is_found(short, short, HERS)


@pytest.mark.parametrize(
    ("recorded", "given", "can_check"),
    [
        ("long", "short", False),
        ("short", "long", False),
        ("long short", "long short", False),
        ("long short", "long", True),
        ("long", "long short", True),
    ],
)
def test_a_short_conversation_is_never_ruled_out_among_others(recorded, given, can_check):
    talks = {"long": HIS, "short": talk("您好。", "我得了肺癌。")}
    index = TextIndex([talks[name] for name in given.split()])
    assert index.can_check(passages(talks[name] for name in recorded.split())) == can_check


def test_no_digest_tells_which_name_was_masked(tmp_path):
    recorded = []
    for name in ("陈秀英", "李桂兰"):
        said = f"王奶奶：我女儿叫{name}，她每个星期天都来看我。\n小李：真好。"
        (file := tmp_path / "train.txt").write_text(said, encoding="utf-8")
        corpus = without_private_details(load_corpus(file), DataOptions())
        recorded += data_digests(corpus, []).values()
    assert recorded[0] == recorded[1] != [""]


def test_conversations_are_found_without_the_names_that_they_were_masked_with():
    conversations = read_conversations(sample_path("csd")).conversations[::2]
    index, choose = TextIndex(conversations), random.Random(0).choice

    def masked(conversation):
        texts = [turn.text for turn in conversation.turns]
        names = [choose([t[at : at + 3] for t in texts for at in range(len(t) - 2)]) for _ in "ab"]
        return edited(conversation, lambda t: t.replace(names[0], "某某").replace(names[1], "某某"))

    found = sum(any(map(index.holds, passages([masked(each)]))) for each in conversations)
    assert found >= 0.98 * len(conversations)


def test_a_copy_that_was_masked_before_training_is_found_by_the_same_names():
    original = talk("", "我女儿叫陈秀英，她养的小米粒很乖。", "小米粒几岁了？")
    once = Masker([original], ["小米粒"])(original)
    assert is_found(Masker([once])(once), original, once)


def test_digests_never_change():
    assert passages([talk("我小时候住在海边，天天游泳。")]) == ["879a998f092b"]


def test_cached_text_is_recognised_masked_or_short():
    index = TextIndex([HERS])
    assert index.resembles("[姓名]阿姨，那时候谁陪着您呢？")
    assert index.resembles("外婆")
    assert not index.resembles(HIS.turns[1].text)
