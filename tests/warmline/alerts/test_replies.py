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
