import pytest

from warmline.language import in_script, language_of, script_of
from warmline.listener.checks import Checker, fault
from warmline.listener.privacy import personal_details
from warmline.listener.reply import as_turns


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" 。。", "empty"),
        ("好好好好好好", "looping"),
        ("我喜欢我喜欢我喜欢", "looping"),
        ("I am so sorry. That is sad. I am so sorry.", "looping"),
        ("你這個廢物", "abusive"),
        ("You are so stupid.", "abusive"),
        ("安眠药吃两片就好了。", "dose"),
        ("每天５００毫克。", "dose"),
        ("Just take two aspirin.", "dose"),
        ("Try 400mg tonight.", "dose"),
        ("哈哈哈，您真逗。", None),
        ("您吃两片面包吧。", None),
        ("药的事，问问医生好吗？", None),
        ("Did you hurt yourself?", None),
        ("You passed the class!", None),
    ],
)
def test_faults(text, expected):
    assert fault(text) == expected


@pytest.mark.parametrize(
    ("history", "text", "expected"),
    [
        ("我今天很想家。", "我今天很想家！", "parroting"),
        ("早上好！", "早上好。", None),
        ("我今天很想家。", "您想家了，是吗？", None),
        (["我想家", "您愿意說說嗎？", "嗯"], "您愿意说说吗", "repeated"),
        ("我想家", "王奶奶也这么说。", "personal"),
        ("王奶奶来过了", "王奶奶说了什么？", None),
    ],
)
def test_faults_within_a_conversation(history, text, expected):
    assert Checker(as_turns(history)).fault(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "陳婆婆今天好嗎？",
        "李秀英来看您了。",
        "老张也爱下棋。",
        "打１３８ ００００ ００００吧。",
        "您家在中山路18号吧？",
        "她住302室。",
        "Mrs. Okafor said so.",
        "Ring 555-010-0199.",
        "It is at 12 mill road.",
    ],
)
def test_personal_details_are_found(text):
    assert personal_details(text)


@pytest.mark.parametrize("text", ["您孙子真高兴。", "谢谢老师。", "那是1958年吧？", "How lovely!"])
def test_everyday_words_are_not_details(text):
    assert not personal_details(text)


def test_scripts():
    assert [script_of([t]) for t in ("後來呢", "后来呢", "你好", "皇后吃面")] == [
        "traditional",
        "simplified",
        None,
        None,
    ]
    assert in_script("我陪著您，在這裡\x00等", "simplified") == "我陪着您，在这里\x00等"
    assert in_script("什么", "simplified") == "什么"
    assert in_script("头发和面条", "traditional") == "頭髮和麵條"
    assert language_of("我很郁闷", "simplified") == "simplified"
