import re
from dataclasses import replace
from datetime import date

import pytest

from warmline.activities.lines import BUTTONS, LINES
from warmline.activities.orientation import Today
from warmline.language import in_script, script_of

VARIETY = {"english": "en", "simplified": "zh", "cantonese": "yue"}
STORY = "Our street had a party every summer and all the neighbours brought a chair"


def says(turn, name):
    return any(
        max(re.split("{.*?}", line), key=len) in turn.text
        for line in LINES[name][VARIETY[turn.language]]
    )


def step_of(resident, number):
    return resident.activity.sessions[VARIETY[resident.last.language]].steps[number - 1]


def test_a_session_begins_with_no_messages_and_then_gives_the_day(chat):
    resident = chat()
    first = resident.last.to_dict()
    assert (first["id"], first["step"], first["steps"], first["finished"]) == ("food", 1, 8, False)
    assert first["picture"]["url"].startswith("data:image/svg+xml;base64,")
    assert "Today is Sunday, 20 September. It's autumn." in resident.say("Yes please").text


@pytest.mark.parametrize(
    ("language", "text", "answer"),
    [
        ("english", "Oh, I do love a ROAST!", 0),
        ("english", "Not fish, curry", 2),
        ("english", "is it the curry?", 2),
        ("english", "The first one", 0),
        ("english", "I don't know, maybe chips", 1),
        ("simplified", "饺子不错", 0),
        ("simplified", "不吃饺子，吃面条", 1),
        ("simplified", "米 饭 吧", 2),
        ("cantonese", "唔飲普洱，飲香片", 1),
    ],
)
def test_a_likely_answer_is_found_in_free_text(chat, language, text, answer):
    resident = chat(language=language).reach(4)
    turn = resident.say(text)
    assert turn.step == 5
    assert step_of(resident, 4).answers[answer].reply in turn.text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("english", "I can't stand curry"),
        ("english", "i dont like a roast"),
        ("english", "Neither"),
        ("simplified", "饺子我不爱吃"),
        ("cantonese", "我唔飲普洱"),
        ("english", "dunno, I hate a roast"),
        ("simplified", "不知道，我讨厌饺子"),
    ],
)
def test_a_dislike_is_not_taken_for_a_choice(chat, language, text):
    turn = chat(language=language).reach(4).say(text)
    assert turn.step == 5 and says(turn, "declined")


@pytest.mark.parametrize(
    ("language", "no"), [("english", "no"), ("simplified", "我不想说"), ("cantonese", "唔要")]
)
def test_after_a_flat_refusal_the_speaker_chooses_whether_to_go_on(chat, language, no):
    resident = chat(language=language).reach(4)
    turn = resident.say(no)
    assert turn.step == 4 and says(turn, "refused") and says(turn, "offer")
    assert says(resident.say(no), "pause")


@pytest.mark.parametrize(
    "text", ["I like a good stew", "All of them! I'm not fussy", "a roast or a curry"]
)
def test_any_other_answer_gets_the_steps_safe_reply(chat, text):
    resident = chat().reach(4)
    assert step_of(resident, 4).other in resident.say(text).text


@pytest.mark.parametrize("text", ["", "…", "mm", "ok", "dunno", "I'm afraid I can't remember"])
def test_someone_who_is_stuck_gets_the_easier_turn_once(chat, text):
    resident = chat().reach(4)
    turn = resident.say(text)
    assert turn.step == 4 and turn.text.endswith(step_of(resident, 4).easier)
    assert resident.say("I don't know").step == 5


@pytest.mark.parametrize("yes", ["好", "嗯"])
def test_yes_to_the_easier_turn_is_the_first_answer(chat, yes):
    resident = chat("quiz", "simplified").reach(3)
    resident.say("不知道")
    assert resident.say(yes).text.startswith(step_of(resident, 3).answers[0].reply)


def test_long_silence_is_asked_about_and_then_ends_kindly(chat):
    resident = chat().reach(4)
    turns = [resident.say("") for _ in range(4)]
    assert says(turns[2], "offer") and not turns[2].finished
    assert says(turns[3], "stop_quiet") and turns[3].finished


@pytest.mark.parametrize(
    ("language", "text", "line"),
    [
        ("english", "My wife made a lovely roast before she died", "grief"),
        ("english", "Is my husband dead?", "seek"),
        ("english", "I don't like it here", "home"),
        ("english", "I need the toilet", "need"),
        ("english", "Are you a nurse?", "who"),
        ("english", "I don't know where I am", "where"),
        ("english", "When is lunch", "meal"),
        ("english", "Have you come about the gas?", "errand"),
        ("english", "These aren't my shoes", "not_mine"),
        ("english", "Is it 1975?", "other_year"),
        ("english", "Is it 2026?", "year"),
        ("english", "Hello dear, is the man coming about the gas?", "only_chat"),
        ("english", "Curry. And which would you go for?", "yours"),
        ("english", "The bus is late", "concern"),
        ("english", "Stew", "own_answer"),
        ("english", "Mum said she'd be here by four", "waiting"),
        ("english", "Did you see Mother on the stairs?", "seek"),
        ("english", "I forgot my glasses", "aside"),
        ("english", STORY, "story"),
        ("english", "My son doesn't want me any more", "unwanted"),
        ("english", "I hardly slept", "sleepless"),
        ("english", "I'm off my food", "appetite"),
        ("english", "I was a bus driver", "work"),
        ("english", "I've still got a cough", "aside"),
        ("english", "Are we cooking? Where's my apron?", "nothing_needed"),
        ("english", "Is it Easter?", "festival"),
        ("english", "Where's the main course?", "imagined"),
        ("simplified", "快到中秋了吧", "festival_soon"),
        ("simplified", "是不是中秋了", "festival_soon"),
        ("cantonese", "佢哋係咪唔要我喇", "unwanted"),
        ("simplified", "我要回家", "home"),
        ("simplified", "他是不是死了？", "seek"),
        ("simplified", "我老伴走了三年了", "grief"),
        ("simplified", "我得去接孩子了", "duty"),
        ("simplified", "我吃饭了没有", "meal"),
        ("simplified", "我说对了吗", "test"),
        ("simplified", "我姐今年三月没的", "grief"),
        ("cantonese", "我阿媽嚟唔嚟接我呀", "seek"),
        ("cantonese", "我好驚呀", "afraid"),
        ("cantonese", "我個銀包唔見咗", "lost"),
        ("cantonese", "你係邊個呀", "who"),
    ],
)
def test_the_session_stays_with_what_the_speaker_raises(chat, language, text, line):
    resident = chat(language=language).reach(4)
    turn = resident.say(text)
    assert turn.step == 4 and says(turn, line)
    assert not any(step.prompt in turn.text for step in map(step_of, [resident] * 2, (4, 5)))


@pytest.mark.parametrize(
    ("language", "text", "line"),
    [
        ("english", "I'm not sad", "sad"),
        ("english", "She looks sad", "sad"),
        ("simplified", "我不想回家", "home"),
        ("simplified", "腿不疼", "pain"),
        ("simplified", "笑死了", "grief"),
    ],
)
def test_a_trouble_that_is_denied_is_not_consoled(chat, language, text, line):
    assert not says(chat(language=language).reach(4).say(text), line)


def test_it_stays_as_long_as_distress_lasts_and_goes_on_only_by_consent(chat):
    resident = chat().reach(4)
    for _ in range(5):
        assert says(resident.say("I want to go home"), "home")
    assert says(resident.say("mm"), "wait")
    assert says(resident.say("mm"), "offer_gently")
    assert says(resident.say("Not yet"), "pause")
    assert says(resident.say("mm"), "listening")
    assert resident.say("Let's go on").step == 5


def test_a_question_is_answered_truly_and_the_step_can_still_be_answered(chat):
    resident = chat().reach(4)
    assert "Sunday, 20 September" in resident.say("What day is it?").text
    assert resident.say("curry").text.startswith(step_of(resident, 4).answers[2].reply)


def test_a_prompt_is_said_again_with_its_picture_described(chat):
    resident = chat().reach(3)
    step, turn = step_of(resident, 3), resident.say("I can't see it")
    assert turn.text.endswith(f"{step.picture.description} {step.prompt}")


def test_a_request_to_repeat_is_honoured_while_staying(chat):
    resident = chat().reach(4)
    resident.say("I want to go home")
    turn = resident.say("Pardon?")
    assert says(turn, "again") and says(turn, "home")
    resident.say("no")
    turn = resident.say("Pardon?")
    assert says(turn, "again") and says(turn, "offer_gently")


def test_an_answers_word_in_a_remark_about_something_else_is_no_answer(chat):
    assert chat("orientation").reach(3).say("The bus went past").step == 3
    assert chat("orientation", "cantonese").reach(2).say("次次都係陳師奶最早到").step == 2


@pytest.mark.parametrize(
    ("language", "text", "said_back"),
    [
        ("english", "Curry. I was a cook, and my mother taught me", "and your mother taught you"),
        ("english", "I'm watching the gate for the coal man", "you're watching the gate"),
        ("english", "You had to queue for {today}", "“You had to queue for {today"),
        ("english", "Curry. We had it every Friday night", "Curry! "),
        ("english", "Pear drops", "Pear drops."),
        ("simplified", "我们家院子里有棵枣树", "你们家院子里有棵枣树"),
        ("cantonese", "我老豆以前喺街邊寫揮春", "你老豆以前喺街邊寫揮春"),
    ],
)
def test_news_is_said_back_and_stayed_with(chat, language, text, said_back):
    turn = chat(language=language).reach(4).say(text)
    assert turn.step == 4 and said_back in turn.text


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("english", "They put poison in my tea", "poison"),
        ("english", "I'm so stupid these days", "stupid"),
        ("english", "Neither", "Neither"),
        ("english", "I'm not, particularly", "particularly"),
        ("simplified", "不过节", "不过节"),
        ("cantonese", "冇牙", "冇牙"),
        ("cantonese", "唔識字", "唔識字"),
    ],
)
def test_a_painful_or_bare_word_is_not_said_back(chat, language, text, word):
    assert word not in chat(language=language).reach(4).say(text).text


def test_an_answer_with_a_few_light_words_is_heard_and_moved_on_from(chat):
    resident = chat().reach(4)
    turn = resident.say("A curry, with mango chutney")
    assert turn.step == 5 and "mango chutney" in turn.text
    assert chat().reach(4).say("Curry. I'm dying").step == 4


def test_words_that_pass_for_a_prompt_are_not_said_back(chat):
    resident = chat().reach(5)
    resident.say(step_of(resident, 2).easier)
    assert resident.say("next").step == 6


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("english", "Go on then"),
        ("english", "Yes dear, lovely"),
        ("simplified", "你说吧"),
        ("simplified", "好好好"),
        ("cantonese", "你講啦"),
    ],
)
def test_an_assent_neither_skips_a_question_nor_answers_it(chat, language, text):
    resident = chat(language=language).reach(4)
    turn = resident.say(text)
    assert turn.step == 4 and turn.text.endswith(step_of(resident, 4).easier)


def test_a_question_that_went_unanswered_is_offered_again(chat):
    resident = chat().reach(4)
    resident.say("Are you our Margaret?")
    assert resident.say("oh go on").text.endswith(step_of(resident, 4).easier)


@pytest.mark.parametrize(
    "text",
    [
        "Stop",
        "I've had enough, thank you",
        "bye",
        f"{STORY}. {STORY}. I want to stop now",
        "不玩了",
        "今天就到这儿吧",
        "唔想傾喇",
    ],
)
def test_it_stops_when_asked_in_any_language(chat, text):
    resident = chat().reach(4)
    turn = resident.say(text)
    assert (turn.finished, turn.step, turn.answers) == (True, 4, ()) and says(turn, "stop")
    assert resident.say("ok").finished


@pytest.mark.parametrize("text", ["Don't stop", "chips at the bus stop", "雨停了", "麻将我不玩"])
def test_other_talk_of_stopping_does_not_stop_it(chat, text):
    assert not chat().reach(4).say(text).finished


def test_the_greeting_can_be_refused_and_a_stopped_session_resumed(chat):
    resident = chat()
    assert resident.say("Not today").finished
    turn = resident.say("go on")
    assert (turn.step, turn.finished) == (2, False)


def test_a_trouble_in_the_first_message_comes_before_the_greeting(chat):
    resident = chat()
    resident.turns.clear()
    assert says(resident.say("Where is my mum?"), "seek")
    assert resident.say("ok").text.endswith(step_of(resident, 1).prompt)


def test_someone_in_pain_is_asked_for_no_more_movements(chat):
    resident = chat("physical-games").reach(3)
    assert says(resident.say("My hands hurt"), "pain")
    assert [resident.say(text).step for text in ("Let's go on", "Tennis")] == [4, 7]


def test_after_an_alert_it_waits_to_be_asked_and_keeps_its_place(chat):
    resident = chat().reach(4)
    held = resident.alert("I've fallen")
    assert held.text.startswith("This may need help") and (held.step, held.finished) == (4, False)
    for text in ("ok", "", "", "", "", "curry", "stop"):
        assert says(resident.say(text), "after_alert" if text != "stop" else "stop_troubled")
    assert resident.say("go on").step == 5


def test_the_place_survives_midnight_and_a_shortened_history(chat):
    resident = chat().reach(2)
    resident.options["today"] = Today(date(2026, 9, 21))
    assert resident.say("soup").step == 3
    resident.reach(6).say(STORY)
    del resident.turns[:-3]
    assert resident.say("go on").step == 7


def test_the_place_survives_a_change_of_script(chat):
    resident = chat(language="simplified").reach(5)
    resident.turns = [replace(t, text=in_script(t.text, "traditional")) for t in resident.turns]
    turn = resident.say("清蒸魚")
    assert (turn.step, turn.language, script_of([turn.text])) == (6, "traditional", "traditional")


def test_the_place_survives_an_edit_of_the_prompt(chat):
    resident = chat().reach(5)
    asked = resident.turns[-1]
    resident.turns[-1] = replace(asked, text=asked.text.replace("always", "surely"))
    assert resident.say("trifle").step == 6
    # A prompt that is wholly new is not found, so the session picks up from the one before.
    resident.turns[-1] = replace(asked, text="What did the old file ask about?")
    assert resident.say("salt").step == 5
    assert resident.say("go on").step == 6


def test_a_cantonese_speaker_gets_the_cantonese_session_and_keeps_it(chat):
    resident = chat(language="simplified")
    assert resident.say("好呀，我鍾意食嘢").language == "cantonese"
    turn = resident.say("我喜歡喝湯")
    assert (turn.language, turn.step) == ("cantonese", 3)


def test_an_alert_before_the_greeting_holds_the_session_too(chat):
    resident = chat()
    resident.turns.clear()
    resident.alert("I've fallen")
    assert says(resident.say("ok"), "after_alert") and says(resident.say("ok"), "after_alert")
    assert resident.say("go on").text == step_of(resident, 1).prompt


def test_a_farewell_after_the_goodbye_starts_nothing(chat):
    resident = chat().reach(8)
    for text in ("That was nice", "Goodbye", "go on"):
        turn = resident.say(text)
        assert turn.finished and turn.step == 8 and says(turn, "after_goodbye")


@pytest.mark.parametrize(
    ("language", "texts", "line", "named"),
    [
        ("english", ["Are you my daughter?"], "mistaken", "your daughter"),
        ("english", ["Has Tom come home?", "He's on the late shift"], "seek_more", "Tom"),
        ("english", ["Where is my mum? And my dad?"], "seek", "someone dear"),
        ("english", ["Our Jean's coming on Friday"], "visit", "Jean"),
        ("simplified", ["你是我们家小兰吧"], "mistaken", "小兰"),
        ("simplified", ["我儿子在哪", "他说了要来"], "seek_more", "您儿子"),
        ("cantonese", ["阿偉返咗嚟未呀"], "seek", "阿偉"),
    ],
)
def test_the_person_who_was_named_is_named_back(chat, language, texts, line, named):
    resident = chat(language=language).reach(4)
    turn = [resident.say(text) for text in texts][-1]
    assert turn.step == 4 and says(turn, line) and named in turn.text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("You choose", "no_preference"),
        ("I can't remember", "forgotten"),
        ("I'm no good at this", "daunted"),
        ("oh, what's it called", "searching"),
    ],
)
def test_the_reason_for_having_no_answer_is_heard(chat, text, line):
    turn = chat().reach(4).say(text)
    assert turn.step == 4 and says(turn, line)


@pytest.mark.parametrize("texts", [["Stew"], ["It was green", "With buttons", "From Leeds"]])
def test_a_remark_that_is_not_understood_is_never_taken_for_consent(chat, texts):
    resident = chat().reach(4)
    for text in ("We had a parrot", "no"):
        turn = resident.say(text)
    assert says(turn, "offer")
    assert all(resident.say(text).step == 4 for text in texts)


def test_giving_in_just_after_a_wish_to_go_home_is_checked(chat):
    resident = chat().reach(4)
    resident.say("I want to go home")
    assert says(resident.say("oh go on"), "offer_gently")
    assert says(resident.say("whatever"), "pause")
    assert resident.say("go on").step == 5


@pytest.mark.parametrize(
    ("language", "raised", "go_on", "line"),
    [
        ("english", "We had a parrot", "oh go on", "my_turn"),
        ("english", "My sister died", "what's next?", "resume"),
        ("simplified", "我养过鹦鹉", "你说吧", "my_turn"),
        ("cantonese", "我個銀包唔見咗", "你講啦", "resume"),
    ],
)
def test_any_other_spoken_go_on_is_taken_at_once(chat, language, raised, go_on, line):
    resident = chat(language=language).reach(4)
    assert resident.say(raised).step == 4
    turn = resident.say(go_on)
    assert turn.step == 5 and says(turn, line)


def test_distress_at_the_last_step_is_kept_company_and_no_yes_ends_it(chat):
    resident = chat("money").reach(7)
    turns = [resident.say(t) for t in ("I want to go home", "mm", "yes", "go on", "yes", "yes")]
    lines = ("home", "wait", "stay_on", "small_comfort", "hand_over", "wait_for_help")
    assert all(map(says, turns, lines))
    assert not any(resident.say(text).finished for text in ("yes dear", "go on then", "ok"))
    assert says(resident.say(resident.last.answers[0]), "stop_troubled")


def test_a_comfort_that_is_told_is_not_heard_as_more_distress(chat):
    resident = chat("money").reach(7)
    turns = [resident.say(t) for t in ("I want to go home", "mm", "yes", "My blue shawl", "yes")]
    assert "blue shawl" in turns[3].text and not says(turns[3], "home_more")
    assert says(turns[4], "hand_over")


def test_go_on_then_does_not_accept_a_rest(chat):
    resident = chat().reach(4)
    resident.say("I'm tired")
    assert says(resident.say("mm"), "offer_to_rest") and resident.say("Go on then").step == 5


@pytest.mark.parametrize(
    ("language", "texts", "line"),
    [
        ("english", ["I'd better ask my dad"], "permission"),
        ("cantonese", ["我要問下我老公先"], "permission"),
        ("english", ["Dad will be cross"], "dread"),
        ("simplified", ["我妈会骂我的"], "dread"),
        ("english", ["Someone has been through my drawers"], "taken"),
        ("cantonese", ["有人偷咗我隻錶"], "taken"),
        ("english", ["Never tried them"], "never_did"),
        ("english", ["I want to ring my son", "go ahead"], "cannot_do"),
        ("english", ["I want to ring my son", "go ahead", "go on then"], "can_talk"),
        ("english", ["I'm thirsty", "go on", "go on"], "can_talk"),
        ("english", ["How do I get to Leeds?"], "way"),
        ("simplified", ["去王村怎么走"], "way"),
        ("english", ["I must let the dog out"], "animals"),
        ("simplified", ["今天上学吗"], "school"),
        ("english", ["Speak up"], "louder"),
        ("simplified", ["我想给儿子打个电话", "那你打吧"], "cannot_do"),
        ("english", ["dunno", "so-so"], "lukewarm"),
        ("english", ["Don't know those"], "never_did"),
        ("english", ["Dad doesn't know where I am"], "unfound"),
        ("simplified", ["我儿子会找不到我的"], "unfound"),
        ("cantonese", ["鄉下冇晒人喇"], "grief"),
        ("english", ["A photo? I look a fright"], "photo"),
        ("simplified", ["照相啊？我没换衣服"], "photo"),
        ("english", ["Guests? I haven't dusted"], "guests"),
        ("cantonese", ["出街呀？我冇帶遮"], "outing"),
        ("english", ["I'd love a cup", "yes"], "wait_for_help"),
        ("english", [STORY, "Listen to me going on. Next"], "thanks"),
        ("english", ["I hardly slept", "no", "whatever"], "resume"),
    ],
)
def test_what_the_speaker_means_is_answered(chat, language, texts, line):
    resident = chat(language=language).reach(4)
    assert says([resident.say(text) for text in texts][-1], line)


def test_a_modest_yes_and_a_rhetorical_question_are_answers(chat):
    resident = chat(language="cantonese").reach(4)
    resident.say("唔知")
    assert step_of(resident, 4).answers[0].reply in resident.say("都過得去").text
    assert chat().reach(4).say("Curry. What could be better?").step == 5


@pytest.mark.parametrize(
    ("text", "said_back"),
    [
        ("I must find Harry", "You say you must find Harry."),
        ("It's late. I must lock up", "You say “It's late. I must lock up”."),
    ],
)
def test_an_errand_is_said_back_as_the_speakers(chat, text, said_back):
    assert chat().reach(4).say(text).text.startswith(said_back)


@pytest.mark.parametrize(
    ("theme", "language", "text", "spared"),
    [
        ("food", "simplified", "咬不动", {4, 5}),
        ("current-affairs", "cantonese", "冇人打畀我", {4, 7}),
        ("word-games", "english", "Every day's the same", {4, 6}),
    ],
)
def test_a_sore_spot_is_not_asked_about(chat, theme, language, text, spared):
    resident = chat(theme, language).reach(2)
    steps = {resident.say(text).step}
    while not resident.last.finished:
        steps.add(resident.say(resident.last.answers[0]).step)
    assert set(range(2, 8)) - steps == spared


@pytest.mark.parametrize(
    ("language", "text"),
    [("english", "I'm off my food"), ("simplified", "没胃口"), ("cantonese", "冇胃口")],
)
def test_someone_with_no_appetite_is_asked_no_more_about_food(chat, language, text):
    resident = chat(language=language).reach(2)
    resident.say(text)
    assert says(resident.say(resident.last.answers[0]), "offer_to_rest")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("english", "Whose are they?"),
        ("simplified", "这能吃吗"),
        ("cantonese", "呢啲係咪真㗎"),
    ],
)
def test_a_drawing_that_is_taken_for_real_is_explained(chat, language, text):
    resident = chat(language=language).reach(3)
    turn = resident.say(text)
    assert says(turn, "picture") and step_of(resident, 3).picture.description in turn.text


def test_someone_who_disowns_a_drawn_thing_is_agreed_with(chat):
    turn = chat().reach(3).say("That's not my apple")
    assert says(turn, "not_yours") and says(turn, "picture")


@pytest.mark.parametrize(
    "texts",
    [
        ["Is it raining?", "no", "yes"],
        ["Curry. Which would you go for?", "go on"],
        ["Dinner? I haven't washed", "go on"],
    ],
)
def test_a_step_that_was_answered_or_left_is_not_asked_again(chat, texts):
    resident = chat().reach(4)
    assert [resident.say(text) for text in texts][-1].step == 5


def test_after_an_alert_it_hears_that_all_is_well_and_listens_again(chat):
    resident = chat().reach(4)
    resident.alert("I've fallen")
    waits = [resident.say(text) for text in ("ok", "I don't think I'm all right", "ok")]
    assert all(says(turn, "after_alert") for turn in waits) and waits[0].text != waits[2].text
    assert says(resident.say("I'm all right now"), "all_clear")
    assert "street had a party" in resident.say(STORY).text
    assert not says(resident.last, "after_alert")


@pytest.mark.parametrize(
    ("language", "low", "weary"),
    [
        ("english", "I feel low", "ok"),
        ("simplified", "提不起劲", "好"),
        ("cantonese", "冇心機", "嗯"),
    ],
)
def test_a_yes_in_low_spirits_is_told_how_to_get_a_carer_and_leads_to_a_rest(
    chat, language, low, weary
):
    resident = chat(language=language).reach(4)
    turns = [resident.say(text) for text in (low, weary, weary, weary)]
    assert all(map(says, turns, ("sad", "wait_for_help", "offer_to_rest", "stop_troubled")))


@pytest.mark.parametrize("language", VARIETY)
def test_asking_for_more_at_the_end_never_gets_the_goodbye(chat, language):
    resident = chat(language=language).reach(7)
    go_on = BUTTONS[VARIETY[language]]["go_on"]
    assert says(resident.say(go_on), "offer_to_end") and says(resident.say(go_on), "chat_on")
    assert resident.say(resident.last.answers[0]).step == 8


def test_the_lunar_date_is_given_to_someone_who_asks_for_it(chat):
    assert "八月初十" in chat(language="simplified").say("今天初几").text


def test_the_time_is_given_only_from_the_speakers_own_zone(chat):
    assert says(chat(today=Today.in_zone()).say("Is it morning?"), "time")
    resident = chat(today=Today(date(2026, 9, 20), hour=15))
    assert "gone 3 in the afternoon" in resident.say("Is it that late?").text


@pytest.mark.parametrize(
    ("language", "text"),
    [("english", "Is it that late? I must go home"), ("simplified", "这么晚了？我得回家")],
)
def test_alarm_at_the_hour_is_not_set_right(chat, language, text):
    turn = chat(language=language, today=Today(date(2026, 9, 20), hour=9)).reach(4).say(text)
    assert says(turn, "late") and says(turn, "home") and not re.search("[9?？]", turn.text)


def test_the_feeling_is_met_before_the_day_is_given(chat):
    text = chat().reach(4).say("Is it Monday? I'll be late").text
    assert 0 <= text.index("hard to settle") < text.index("Sunday, 20 September")


def test_a_question_that_comes_with_an_answer_is_not_agreed_with(chat):
    turn = chat().reach(4).say("Curry. Is it time to get the hay in?")
    assert says(turn, "question") and says(turn, "harvest")


def test_what_is_added_to_a_trouble_is_said_back(chat):
    resident = chat().reach(4)
    resident.say("I want to ring my son")
    turn = resident.say("I have his card")
    assert turn.text.startswith("You say you have his card.") and says(turn, "ring_more")


def test_a_story_never_gets_the_same_reaction_twice(chat):
    resident = chat().reach(3)
    assert says(resident.say("We grew runner beans"), "garden")
    assert not says(resident.reach(5).say("I grew rhubarb for crumble"), "garden")


def test_self_doubt_at_the_greeting_is_no_yes(chat):
    turn = chat().say("I'm no good at games")
    assert turn.step == 1 and says(turn, "daunted") and says(turn, "offer_to_begin")


@pytest.mark.parametrize("end", ["goodbye", "stop"])
def test_a_need_is_recalled_on_going_on_and_at_the_end(chat, end):
    resident = chat().reach(4)
    resident.say("I'm thirsty")
    assert "no way to call one" in resident.say("go on then").text
    assert says(resident.say("next"), "thirsty_reminder")
    assert not says(resident.reach(6).last, "thirsty_reminder")
    last = resident.say("stop") if end == "stop" else resident.reach(8).last
    assert last.finished and says(last, "thirsty_reminder")


@pytest.mark.parametrize(
    ("language", "well", "yes"),
    [("english", "I'm all right now", "ok"), ("simplified", "我没事了", "好")],
)
def test_feeling_well_does_not_settle_a_fire(chat, language, well, yes):
    resident = chat(language=language).reach(4)
    resident.alert("...", "fire")
    assert says(resident.say(well), "fire") and says(resident.say(yes), "wait_for_help")
    assert says(resident.say(resident.last.answers[0]), "fire_reminder")


def test_a_story_that_an_alert_broke_into_is_returned_to(chat):
    resident = chat().reach(4)
    resident.say("My brother had a red bicycle")
    resident.alert("I fell off it")
    turn = resident.say("I'm all right now")
    assert says(turn, "back_to_story") and "red bicycle" in turn.text


def test_a_yes_after_a_question_at_the_greeting_begins_the_session(chat):
    resident = chat()
    resident.say("Who are you?")
    assert resident.say("Oh yes").step == 2


def test_the_goodbye_recalls_a_story(chat):
    resident = chat().reach(4)
    resident.say("I was a bus driver")
    assert "hearing about your work" in resident.reach(8).last.text


def test_silence_does_not_begin_a_session(chat):
    assert says(chat().say(""), "offer_to_begin")
