import pytest

from corpora.conversation import Turn
from warmline.listener.bank import BankEntry
from warmline.listener.search import LexicalIndex


@pytest.mark.parametrize(
    ("reply", "cue", "said", "missing"),
    [
        ("她怎么说的？", "女儿来了。", "我老了。", True),
        ("她怎么说的？", "女儿来了。", "我儿子来了。", True),
        ("她怎么说的？", "女儿来了。", "我妈来了。", False),
        ("她是个什么样的人？", "想她了。", "我老伴走了六年了。", False),
        ("是农历八月十五。", "中秋节是哪一天？", "中秋節是哪一天", False),
        ("他们好吗？其他人呢？", "孩子来了。", "今天真热闹。", False),
        ("How is he?", "My dad is ill.", "My sister is ill.", True),
        ("How is he?", "My dad is ill.", "My grandson is ill.", False),
        ("是农历八月十五。", "中秋节是哪一天？", "中秋节快到了。", True),
        ("是农历八月十五。", "中秋节是哪一天？", "中秋节到了吗", False),
    ],
)
def test_a_pronoun_needs_an_antecedent_and_an_answer_a_question(reply, cue, said, missing):
    features = LexicalIndex([BankEntry(reply, [cue])]).features([Turn("speaker", said)])
    assert features["missing_context"].tolist() == [missing]
