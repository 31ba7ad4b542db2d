import pytest

from warmline.listener.bank import reply_hash
from warmline.listener.gist import Gist, first_safe_gist, needs_gist, with_words


def said_back(*turns, cantonese=False):
    """The last turn has the proposed words in brackets."""
    text = turns[-1].replace("[", "").replace("]", "")
    gist = first_safe_gist(
        [*turns[:-1], text], [Gist(turns[-1].index("["), turns[-1].index("]") - 1, 1)]
    )
    return gist and gist.retold(text, cantonese)


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        ("年轻时[我爹教我养蜂]。", "您爹教您养蜂"),
        ("[我们俩走了一夜]", "你们俩走了一夜"),
        ("[井水凉。 西瓜甜！]", "井水凉，西瓜甜"),
        ("我不馋，[就想喝口热汤]。", "就想喝口热汤"),
        ("[我家种过山药]", "您家种过山药"),
        ("[昨晚没睡好]", "昨晚没睡好"),
    ],
)
def test_the_words_are_turned_round(turn, words):
    assert said_back(turn) == words


def test_cantonese_has_no_polite_you():
    assert said_back("[我同我哋班工友飲茶]", cantonese=True) == "你同你哋班工友飲茶"


@pytest.mark.parametrize(
    "turn",
    [
        "我没[拿她的钱]。",
        "我冇[攞佢啲錢]。",
        "[这顿饭我吃]不下。",
        "要是[儿子回来了]多好。",
        "她说[我偷东西]。",
        "她逢人就说，[我偷东西]。",
        "[我就是个累赘]。",
        "[我老糊涂了]。",
        "[他是不是死了]？",
        "[那个王八蛋又来了]。",
        "[你把门关上]。",
        "[咱俩一块儿下的乡]。",
        "[点这里<a>]",
        "[好]。",
        "这药太苦，[往后不吃了]。",
        "降压片我自己停了，[感觉挺好]。",
        "[孙子考上大学了]？没有，差三分。",
        "[西红柿结果了]，不过全让鸟啄了。",
        "要是我腿脚好，[就回老家种地去]。",
        "他们都说我坏话，[我偷了东西]。",
        "[天天5:30起床]",
        "[最爱唱《我的祖国》]",
        "[我的密码是583920]",
    ],
)
def test_words_that_would_mislead_or_hurt_are_not_said_back(turn):
    assert said_back(turn) is None


def test_nothing_is_said_back_just_after_talk_of_medicine():
    assert said_back("這藥太苦。", "[往后不吃了]。") is None


def test_a_refused_stretch_gives_way_to_the_next():
    whole = Gist(1, 6, 0.2)
    assert first_safe_gist(["我没拿她的钱。"], [Gist(2, 6, 0.7), whole]) == whole


def test_only_an_opening_slot_can_be_left_out():
    assert with_words("{words}，真不容易。", "") == "真不容易。"
    assert needs_gist("您说{words}，真不容易。") and not needs_gist("{words}，真不容易。")


def test_a_rejected_reply_does_not_come_back_with_a_slot():
    assert reply_hash("{words}，真不容易。") == reply_hash("真不容易。")
