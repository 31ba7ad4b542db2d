"""Visits as a care home writes them down: forms, remarks, chat exports and numbered sheets."""

import pytest

from corpora.errors import InputError

TALK = "王奶奶：我住在海边。\n小李：您爱吃什么？\n王奶奶：带鱼。\n小李：真好。\n"
DIALOGUE = ["S:我住在海边。", "L:您爱吃什么？", "S:带鱼。", "L:真好。"]
TWO = [["S:a", "L:b"], ["S:c", "L:d"]]


def noted(parsed, *words):
    return any(all(word in note for word in words) for note in parsed.notes)


def retyped(layout, between="\n"):
    turns = (line.split("：") for line in TALK.splitlines())
    return between.join(
        layout.format(name, text, index) for index, (name, text) in enumerate(turns)
    )


@pytest.mark.parametrize("options", [{}, {"speaker": "王奶奶"}, {"listener": "小李"}])
def test_a_bracket_after_a_name_is_the_same_person(read, dialogue, options):
    parsed = read(TALK.replace("王奶奶：带", "王奶奶（笑）：带"), **options)
    assert dialogue(parsed) == [DIALOGUE]
    assert noted(parsed, "bracket", "王奶奶（笑）")


def test_brackets_that_tell_people_apart_are_kept(read, dialogue):
    assert dialogue(read("Lee (son): a\nLee (carer): b")) == TWO[:1]
    assert dialogue(read("Lee: a\nLee (son): b", listener="Lee (son)")) == TWO[:1]


@pytest.mark.parametrize("earlier", ["", "Mary: Hello.\nDaughter: Hi.\n\n"])
def test_those_who_take_the_remaining_role_are_named(read, earlier):
    parsed = read(earlier + "Mary: Oh.\nDaughter: Mum is tired.\nNurse: Why?", speaker="Mary")
    assert noted(parsed, "not named as listeners", "Daughter")


@pytest.mark.parametrize("options", [{}, {"listener": "护理员"}])
def test_sides_speak_in_column_order(read, dialogue, options):
    parsed = read("对话编号,护理员,老人\n1,a,b\n1,c,d", "talk.csv", **options)
    assert dialogue(parsed) == [["L:a", "S:b", "L:c", "S:d"]]


def test_an_answer_follows_its_question(read, dialogue):
    assert dialogue(read("answer,question\nb,a\nd,c", "talk.csv")) == TWO
    assert dialogue(read("id,问,答\n1,,a\n1,b,c", "talk.csv")) == [["L:a", "S:b", "L:c"]]


def test_who_asks_is_a_guess_that_an_option_settles(read, dialogue):
    text = "问,答,策略\na,b,Question"
    assert noted(read(text, "talk.csv"), "Guessed who is the speaker", "问")
    for options in ({"listener": "问"}, {"columns": {"listener": "问", "speaker": "答"}}):
        parsed = read(text, "talk.csv", **options)
        assert dialogue(parsed) == [["L:a", "S:b"]]
        assert parsed.conversations[0].turns[0].strategy == "Question"
        assert not noted(parsed, "Guessed")


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "form",
    [
        "姓名：王秀英\n年龄：82\n房间：12\n",
        "姓名：王秀英\n籍贯：宁波\n房间：12\n爱好：钓鱼\n",
        "Resident: Mary Jones\nRoom: 12\nDate: 1 March\n",
        "探访记录\n老人：王秀英\n护理员：小李\n日期：2024-03-01\n",
        "日期：2024-03-01\n老人：王秀英\n护理员：小李\n",
        "老人：王秀英 / 护理员：小李 / 日期：2024-03-01\n",
    ],
)
def test_a_form_above_the_talk_is_skipped(read, dialogue, form, gap):
    parsed = read(f"{form}{gap}{TALK}\n{form}{gap}{TALK}")
    assert dialogue(parsed) == [DIALOGUE, DIALOGUE]
    assert noted(parsed, "Skipped a heading")


def test_short_talk_beside_a_field_is_not_a_form(read, dialogue):
    day = "日期：3月{}日\n地点：活动室\n护理员：您好\n老人：谢谢\n"
    assert dialogue(read(day.format(1) + day.format(2))) == [["L:您好", "S:谢谢"]] * 2
    assert dialogue(read("Nurse: a\nSubject: b", speaker="Subject")) == [["L:a", "S:b"]]


@pytest.mark.parametrize("line", ["备注：血压偏高。", "备注：\n血压偏高。", "10:02", "[10:02]"])
def test_a_remark_or_time_between_turns_is_skipped(read, dialogue, line):
    parsed = read(TALK.replace("王奶奶：带", f"{line}\n王奶奶：带"))
    assert dialogue(parsed) == [DIALOGUE]
    assert noted(parsed, "Skipped", "line 3")


@pytest.mark.parametrize("line", ["日期：3月2日", "2024年3月2日", "第二次探访", "第3次上门"])
def test_a_date_or_a_visit_ends_a_conversation(read, dialogue, line):
    parsed = read(f"{TALK}{line}\n{TALK}")
    assert dialogue(parsed) == [DIALOGUE, DIALOGUE]
    assert noted(parsed, "Skipped", line)


def test_a_date_or_time_may_be_an_answer(read, dialogue):
    assert dialogue(read("护工：\n几号？\n老人：\n3月2日")) == [["L:几号？", "S:3月2日"]]
    parsed = read("When?\n10:30\nGood.")
    assert dialogue(parsed) == [["S:When?", "L:10:30", "S:Good."]]
    assert noted(parsed, "Took a date or time as a turn")
    lines = ["I woke at 5:30", "So early?", "Lunch is at 12:00", "Yes."]
    assert [turn[2:] for turn in dialogue(read("\n".join(lines)))[0]] == lines


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "{0}：\n{1}",
        "{0} 10:0{2}\n{1}",
        "{0} 2024-03-01 10:0{2}:02\n{1}",
        "{0}  2024年3月1日 下午3:0{2}\n{1}",
        "2024/3/1 10:0{2}:02 {0}\n{1}",
        "{0} (10:0{2})\n{1}",
    ],
)
def test_a_name_may_stand_above_its_speech(read, dialogue, layout, between):
    assert dialogue(read(retyped(layout, between))) == [DIALOGUE]


def test_a_chat_keeps_its_messages_whole_and_divides_by_day(read, dialogue):
    day = "Ann 2024-03-0{0} 9:00\nNote: 10:30\n\nBo 2024-03-0{0} 9:01\n10:30\n\n"
    assert dialogue(read(day.format(1) + day.format(2))) == [["S:Note: 10:30", "L:10:30"]] * 2


def test_a_second_paragraph_belongs_to_its_turn(read, dialogue):
    parsed = read(TALK.replace("海边。\n", "海边。\n\n那时候很穷。\n"))
    assert dialogue(parsed) == [["S:我住在海边。那时候很穷。", *DIALOGUE[1:]]]
    assert noted(parsed, "paragraph", "line 3")
    assert dialogue(read(f"{TALK}\n春天小组\n{TALK}")) == [DIALOGUE, DIALOGUE]


def test_an_opener_without_a_full_stop_is_not_a_title(read, dialogue):
    assert dialogue(read("我想家了\n我陪您。\n好。")) == [["S:我想家了", "L:我陪您。", "S:好。"]]
    assert noted(read("春天小组\n你好。\n您好。"), "if it is speech", "春天小组")


@pytest.mark.parametrize(
    "text",
    [
        "编号,角色,内容\n1,老人,a\n2,护工,b\n\n1,老人,c\n2,护工,d",
        "编号,角色,内容\n1,老人,a\n2,护工,b\n\n3,老人,c\n4,护工,d",
        "序号,角色,内容\n1,老人,a\n2,护工,b\n1,老人,c\n2,护工,d",
        "序号,角色,内容\n1,老人,a\n1,护工,b\n2,老人,c\n2,护工,d",
        "序号,对话编号,角色,内容\n2,1,护工,b\n1,1,老人,a\n3,2,老人,c\n4,2,护工,d",
        "内容\n王奶奶：a\n小李：b\n\n王奶奶：c\n小李：d",
        "对话编号,内容\n1,王奶奶：a\n1,小李：b\n2,王奶奶：c\n2,小李：d",
    ],
)
def test_numbered_rows_and_names_in_the_text(read, dialogue, text):
    assert dialogue(read(text, "talk.csv")) == TWO


def test_an_option_says_that_numbers_are_conversations(read, dialogue):
    text = "编号,内容\n1,a\n2,c\n1,b\n2,d"
    assert noted(read(text, "talk.csv"), "The id numbers rows")
    assert dialogue(read(text, "talk.csv", columns={"conversation": "编号"})) == TWO


def test_names_in_a_table_s_text_settle_roles(read, dialogue):
    assert dialogue(read("内容\n小李：a\n王奶奶：b", "talk.csv")) == [["L:a", "S:b"]]
    with pytest.raises(InputError, match="line 2: this row has no name"):
        read("会话,内容\n1,a\n1,小李：b\n1,王奶奶：c", "talk.csv")


@pytest.mark.parametrize("line", ["One thing: my son never calls.", "Remember: he is away."])
def test_words_before_a_colon_may_be_speech(read, dialogue, line):
    parsed = read(f"Mary: Oh.\nNurse: Why?\nMary: Well.\n{line}\nNurse: I see.")
    assert dialogue(parsed)[0][2] == f"S:Well. {line}"
    assert noted(parsed, "before a colon", line.split(":")[0])
