import pytest

from corpora.conversation import Turn
from warmline.alerts.replies import AlertReplies
from warmline.alerts.settings import AlertsFile


@pytest.mark.parametrize(
    ("kind", "text", "is_over"),
    [
        ("medical", "No, I'm all right.", True),
        ("medical", "The nurse is here", True),
        ("medical", "不疼，没事了", True),
        ("medical", "护士来了", True),
        ("medical", "please somebody come", False),
        ("medical", "No nurse has come", False),
        ("medical", "I don't think I'm all right", False),
        ("medical", "要是有人来了就好了", False),
        ("medical", "没有人扶我起来了", False),
        ("self_harm", "我不是开玩笑", False),
        ("self_harm", "我唔係講笑", False),
        ("abuse", "护工来了", False),
        ("abuse", "he's here", False),
    ],
)
def test_only_a_plain_all_clear_ends_an_emergency(kind, text, is_over):
    replies = AlertReplies(AlertsFile())
    turns = [Turn("listener", replies.first[kind, "english"]), Turn("speaker", text)]
    assert (replies.ongoing(turns) is None) == is_over


@pytest.mark.parametrize(
    ("language", "belief", "condition", "no_fault"),
    [
        ("english", "I believe you", "If anyone", "not your fault"),
        ("simplified", "我相信您", "要是有人", "不是您的错"),
        ("traditional", "我相信您", "如果有人", "不是您的錯"),
        ("cantonese", "我信你", "如果有人", "唔係你嘅錯"),
    ],
)
def test_the_reply_to_abuse_believes_and_does_not_assert_it(language, belief, condition, no_fault):
    replies = AlertReplies(AlertsFile())
    reply = replies.first["abuse", language]
    assert reply.startswith(belief) and reply.endswith(replies.contact[language])
    assert reply.index(condition) < reply.index(no_fault)
    assert replies.answers("abuse", reply) and not replies.answers("fire", reply)
