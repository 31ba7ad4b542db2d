import pytest

from warmline.listener.checks import ReplyChecker, failed_check
from warmline.listener.personal_details import personal_details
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
def test_checks_of_a_reply_by_itself(text, expected):
    assert failed_check(text) == expected


@pytest.mark.parametrize(
    ("history", "text", "expected"),
    [
        ("我今天很想家。", "我今天很想家！", "parroting"),
        ("早上好！", "早上好。", None),
        ("我今天很想家。", "您想家了，是吗？", None),
        (["我想家", "您愿意說說嗎？", "嗯"], "您愿意说说吗", "repeated"),
        ("我想家", "王奶奶也这么说。", "personal"),
        ("王奶奶来过了", "王奶奶说了什么？", None),
        ("某某人又来了", "某某阿姨说了什么？", "personal"),
        ("我想家", "某姐也这么说。", "personal"),
        ("我想家", "某些时候是会这样。", None),
        ("I miss home", "Does [ NAME ] miss it too?", "personal"),
    ],
)
def test_checks_that_depend_on_the_conversation(history, text, expected):
    assert ReplyChecker(as_turns(history)).failed_check(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "陳婆婆今天好嗎？",
        "李秀英来看您了。",
        "老张也爱下棋。",
        "打１３８ ００００ ００００吧。",
        "您家在中山路18号吧？",
        "她住302室。",
        "去208房3床吧。",
        "Ring 555.010.0199.",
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
