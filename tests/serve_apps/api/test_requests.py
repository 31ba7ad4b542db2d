"""What is taken from a request, and which model gets it."""

import pytest

from serve_apps.api.errors import ApiError
from serve_apps.api.requests import MAX_HISTORY_CHARACTERS, choose_model, parse_chat, speaker_name
from tests.serve_apps.service import from_user
from warmline.listener.reply import as_turns


@pytest.mark.parametrize(
    ("history", "model"),
    [
        (["我用 iPhone 给 Tom 打电话"], "csd"),
        (["My mother made 饺子 on Sundays."], "dcks"),
        (["我想家了。", "想家里的什么呢？", "OK"], "csd"),
        (["我想家了。", "想家里的什么呢？", "I miss my garden."], "dcks"),
        (["I miss my garden.", "What grew there?", "🙂 123"], "dcks"),
        (["hi"], "dcks"),
        ([], "csd"),
    ],
)
def test_auto_goes_by_script(history, model):
    assert choose_model("auto", as_turns(history), {"csd": "zh", "dcks": "en"}) == model
    assert choose_model("auto", as_turns(history), {"dcks": "en"}) == "dcks"


def test_a_model_gets_the_newest_part_of_a_long_history():
    messages = [{"role": "king"}] + from_user("旧" * 4000) * 300 + from_user("长" * 9000 + "完")
    turns = parse_chat({"messages": messages}).prompt().turns
    assert sum(len(turn.text) for turn in turns) == MAX_HISTORY_CHARACTERS
    assert turns[-1].text == "长" * 3999 + "完"
    with pytest.raises(ApiError) as raised:
        parse_chat({"messages": [*messages, {"role": "king"}]})
    assert raised.value.param == "messages[302].role"


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"user": 12}, "12"),
        ({"user": {"id": "7", "name": "Room 3", "email": "a@example.org"}}, "Room 3"),
        ({"user": "r" * 999}, "r" * 256),
        ({"user": [], "safety_identifier": "Room 4"}, "Room 4"),
        ({"user": "Room 5", "safety_identifier": "9f2c"}, "Room 5"),
        ({"user": ""}, None),
    ],
)
def test_the_speaker_is_named_from_whatever_was_sent(fields, name):
    assert speaker_name(fields) == parse_chat(fields).prompt().user == name
