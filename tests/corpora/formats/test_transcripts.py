import pytest

from corpora.errors import InputError

TWO = [["S:你好。", "L:您好！"], ["S:下雨了。", "L:是啊。"]]


@pytest.mark.parametrize(
    "text",
    [
        "老人：你好。\n护理员：您好！\n\n老人：下雨了。\n护理员：是啊。",
        "【長者】你好。\n【護理員】您好！\n\n【長者】下雨了。\n【護理員】是啊。",
        "老人\t你好。\n护工\t您好！\n\n老人\t下雨了。\n护工\t是啊。",
        "[0:01] 老人：你好。\n[0:05] 护士 : 您好！\n---\n1. 老人：下雨了。\n护士 (10:02): 是啊。",
        "对话1\n你好。\n您好！\n对话 2：\n下雨了。\n是啊。",
        "# One\n**User:** 你好。\n**Assistant**: 您好！\n# Two\nUser: 下雨了。\nAssistant: 是啊。",
        "你好。\n\n您好！\n\n\n下雨了。\n\n是啊。",
        "日期：2024-03-08\n地点：活动室\n老人：\n你好。\n社工：\n您好！\n\n老人：下雨\n了。\n社工：是啊。",
        "访谈记录\n你好。\n您好！\n\n下雨了。\n是啊。",
        "春天小组\n你好。\n您好！\n\n下雨了。\n是啊。",
        "王奶奶：你好。\n小李：您好！\n\n张爷爷：下雨了。\n小李：是啊。",
        "Speaker 1: 你好。\nSpeaker 2: 您好！\n\nspeaker 1: 下雨了。\nspeaker 2: 是啊。",
        "A: 你好。\r\r\nB: 您好！\r\r\n\r\r\nA: 下雨了。\r\r\nB: 是啊。",
    ],
)
def test_ways_of_typing_two_conversations(read, dialogue, text):
    assert dialogue(read(text)) == TWO


def test_a_colon_in_speech_is_not_a_name(read, dialogue):
    lines = ["孙子说：我走了。", "Remember: he rings at 10:30.", "10:30 is late.", "是啊。"]
    assert [turn[2:] for turn in dialogue(read("\n".join(lines)))[0]] == lines


def test_lines_in_a_row_from_one_person_are_one_turn(read, dialogue):
    parsed = read("user: Hello.\nuser: It rains.\nbot: 真好！\nbot: 您呢？")
    assert dialogue(parsed) == [["S:Hello. It rains.", "L:真好！您呢？"]]
    assert "Joined" in parsed.notes[0]


def test_lines_are_kept_apart_when_joining_would_lose_a_label(read):
    turns = read("user: a<EMO>Like\nuser: b<EMO>Fear\nbot: c<EMO>None").conversations[0].turns
    assert [turn.emotion for turn in turns] == ["Like", "Fear", "None"]


def test_labels_may_be_chinese_partial_or_full_width(read):
    first, second = (
        read("你好＜CS＞詢問＜情绪＞开心\n好<strategy>self_disclosure").conversations[0].turns
    )
    assert first.labels == {"therapy": "Inquiry", "emotion": "Happiness"}
    assert second.labels == {"strategy": "Self-disclosure"}


def test_a_stray_line_that_would_swap_roles_is_refused(read):
    with pytest.raises(InputError, match=r"line 2.*has no labels"):
        read("你好。<CS>None\n（停顿）\n您好。<CS>None\n好。<CS>None")


def test_a_misspelt_tag_is_not_taken_as_text(read):
    with pytest.raises(InputError, match="<SC>"):
        read("你好<SC>Inquiry<EMO>Like<strategy>Question")


def test_a_conversation_may_open_with_the_listener(read, dialogue):
    assert dialogue(read("Nurse: Hi.\nPatient: Hello.")) == [["L:Hi.", "S:Hello."]]
    assert dialogue(read("Hi.\nHello.", listener="first")) == [["L:Hi.", "S:Hello."]]


def test_a_name_keeps_its_role_and_the_guess_is_reported(read, dialogue):
    parsed = read("Ann: a\nBo: b\n\nBo: c\nAnn: d")
    assert dialogue(parsed) == [["S:a", "L:b"], ["L:c", "S:d"]]
    assert "Guessed who is the speaker" in parsed.notes[0]
    assert "Ann" in parsed.notes[0]


def test_whoever_talks_with_many_people_is_the_listener(read, dialogue):
    assert dialogue(read("Bo: a\nAnn: b\n\nBo: c\nCy: d")) == [["L:a", "S:b"], ["L:c", "S:d"]]


@pytest.mark.parametrize("option", [{"listener": "ann"}, {"speaker": "Bo"}])
def test_an_option_settles_the_roles(read, dialogue, option):
    parsed = read("Ann: a\nBo: b", **option)
    assert dialogue(parsed) == [["L:a", "S:b"]]
    assert not parsed.notes


def test_an_option_outranks_a_role_word(read, dialogue):
    assert dialogue(read("Nurse: a\nResident: b", speaker="nurse")) == [["S:a", "L:b"]]


def test_three_strangers_need_an_option(read, dialogue):
    text = "Ann: a\nBo: b\nCy: c"
    with pytest.raises(InputError, match="who listens among Ann, Bo, Cy"):
        read(text)
    assert dialogue(read(text, listener="Bo")) == [["S:a", "L:b", "S:c"]]


def test_a_name_that_is_not_in_the_data_is_refused(read):
    with pytest.raises(InputError, match="Did you mean 'Annie'"):
        read("Annie: a\nBo: b", speaker="Anie")
    with pytest.raises(InputError, match="both"):
        read("Ann: a\nBo: b", speaker="Ann", listener="ANN")
