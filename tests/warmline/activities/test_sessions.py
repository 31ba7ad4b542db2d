"""Every built-in session, played in every language."""

import re
from base64 import b64decode
from itertools import cycle
from random import Random
from xml.etree import ElementTree

import pytest

from warmline.activities.activity import VARIETIES, VARIETY_OF, written_in
from warmline.activities.cues import PLANS, QUESTIONS, SUBJECTS, TOPICS, TROUBLES, Cues
from warmline.activities.lines import BUTTONS, INVITATIONS, LINES, OFFERS, has_line
from warmline.activities.loading import THEMES, load_activities
from warmline.activities.position import Wording, recognise
from warmline.alerts.detector import AlertDetector

# A talkative, a withdrawn and a confused resident.
RESIDENTS = {
    "english": [
        ["Yes", "We did that every year in Leeds, and the whole street turned out", "It was grand"],
        ["mm", "dunno", "", "ok"],
        ["Who are you?", "Where's my mum?", "oh", "yes", "The bus is late", "no", "all right"],
    ],
    "simplified": [
        ["好啊", "那时候我们住在大院里，左邻右舍都凑过来", "回回都是老张头一个到"],
        ["嗯", "不知道", "", "随便"],
        ["你是谁？", "我妈去哪儿了", "哦", "好", "车还没来", "不", "好吧"],
    ],
    "cantonese": [
        ["好呀", "嗰陣我哋住石硤尾，左鄰右里成日走埋一齊", "次次都係陳師奶最早到"],
        ["嗯", "唔知", "", "是但啦"],
        ["你係邊個？", "我阿媽去咗邊", "哦", "好", "架車仲未嚟", "唔好", "好啦"],
    ],
}


@pytest.mark.parametrize("theme", THEMES)
def test_each_resident_reaches_the_goodbye_and_never_hears_two_questions(chat, theme):
    for language, residents in RESIDENTS.items():
        for lines in residents:
            resident, steps = chat(theme, language), [1]
            # A session stays with whoever keeps talking, so now and then they tap its first button.
            for line in cycle([*lines, None, None]):
                turn = resident.say(resident.last.answers[0] if line is None else line)
                steps.append(turn.step)
                assert len(re.findall("[?？]", turn.text)) <= 1 and "{" not in turn.text
                assert turn.language == language
                if turn.finished or len(steps) > 60:
                    break
            # Someone who is troubled at the last step gets a farewell of their own there.
            assert turn.finished and steps == sorted(steps), (language, lines)
            assert set(steps) >= set(range(1, 8)), (language, lines)


@pytest.mark.parametrize("theme", THEMES)
def test_each_button_gets_its_own_reply(chat, theme):
    for language, variety in VARIETY_OF.items():
        resident = chat(theme, language).reach(2)
        for number, step in enumerate(resident.activity.sessions[variety].steps[1:-1], 2):
            before, labels = list(resident.turns), resident.last.answers
            for label, answer in zip(labels, step.answers, strict=False):
                resident.turns = list(before)
                turn = resident.say(label)
                assert (turn.step, turn.language) == (number + 1, language), label
                assert turn.text.startswith(written_in(answer.reply, language)), label


@pytest.mark.parametrize("language", VARIETY_OF)
def test_the_shared_buttons_do_what_they_say(chat, language):
    def press(*buttons):
        resident = chat("food", language).reach(4)
        return [resident.say(resident.last.answers[button]) for button in buttons][-1]

    unsure, stop = -2, -1
    assert press(stop).finished
    assert press(unsure).step == 4
    assert press(unsure, 0).text == press(0).text
    assert press(unsure, 1).step == 5 and press(unsure, 1).text != press(0).text
    resident = chat("food", language)
    assert resident.say(resident.last.answers[1]).finished


def test_the_buttons_of_every_easier_question_are_read_as_yes_and_no():
    for buttons in BUTTONS.values():
        for meaning, names in (
            ("yes", ("yes", "like", "agree")),
            ("no", ("no", "dislike", "decline")),
        ):
            labels = [buttons[name] for name in names if name in buttons]
            assert all(Cues(label).yes_or_no == meaning for label in labels), labels


def test_no_line_passes_for_another_sessions_prompt():
    sessions = [s for activity in load_activities().values() for s in activity.sessions.values()]
    shared = [line for lines in LINES.values() for v in VARIETIES for line in lines[v]]
    prompts = [(step.prompt, s) for s in sessions for step in s.steps]
    for text, owner in [*prompts, *((line, None) for line in shared)]:
        wording = Wording(text)
        assert not any(recognise(wording, s.steps) for s in sessions if s is not owner), text


def test_no_line_passes_for_another_that_the_session_goes_by():
    for name, lines in LINES.items():
        others = {*INVITATIONS, *OFFERS, *QUESTIONS} - {name}
        for line in (line for variety in VARIETIES for line in lines[variety]):
            assert not has_line(Wording(line), *others), line


def test_every_cue_that_is_answered_has_lines_in_every_language():
    names = (*TROUBLES, *QUESTIONS, *SUBJECTS, *TOPICS, *PLANS)
    assert all(LINES[name][variety] for name in names for variety in VARIETIES)


def test_every_session_has_a_described_picture_in_every_language():
    for activity in load_activities().values():
        languages = activity.to_dict()["languages"]
        assert list(languages) == list(VARIETY_OF)
        assert all(listed["picture"]["description"] for listed in languages.values())
        for step in activity.sessions["en"].steps:
            if step.picture:
                drawing = ElementTree.fromstring(b64decode(step.picture.url.partition(",")[2]))
                assert drawing.tag.endswith("svg")


def test_no_button_raises_an_alert():
    sessions = [s for activity in load_activities().values() for s in activity.sessions.values()]
    labels = [answer.words[0] for s in sessions for step in s.steps for answer in step.answers]
    labels += [label for buttons in BUTTONS.values() for label in buttons.values()]
    assert not list(filter(AlertDetector().find, labels))


def test_any_run_of_turns_gets_a_reply_and_never_goes_back(chat):
    lines = [line for residents in RESIDENTS.values() for lines in residents for line in lines]
    lines += ["stop", "go on", "pardon?", "腿疼", "\0", "{today}", "?", "1" * 5000]
    random = Random(0)
    for theme in THEMES:
        resident = chat(theme)
        for line in random.choices(lines, k=30):
            before, turn = resident.last, resident.say(line)
            assert turn.text and len(re.findall("[?？]", turn.text)) <= 1
            assert before.step <= turn.step <= turn.steps
