import pytest

from corpora.conversation import Turn
from warmline.listener.assumptions import assumes_a_fact
from warmline.listener.bank import BankEntry
from warmline.listener.negation import contradicts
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


def test_a_word_that_listeners_only_say_back_counts_against_a_reply_unless_it_was_said():
    entries = [BankEntry(f"钓鱼，心里{word}。", ["我去钓鱼。"]) for word in "静美甜"]
    index = LexicalIndex([*entries, BankEntry("心里舒坦吧。", ["我去下棋。"])])
    unsaid, said = (index.features([Turn("speaker", t)])["assumes"] for t in ("出门了", "钓鱼了"))
    assert unsaid[0] > 4 * max(said[0], unsaid[3])


@pytest.mark.parametrize(
    ("text", "other", "expected"),
    [
        ("昨晚没睡好", "昨晚睡得好", True),
        ("夜里睡不着", "睡得真香", True),
        ("孩子們都不來看我", "孩子来看我了", True),
        ("我唔想食飯", "我想食飯", True),
        ("I didn't sleep well.", "I sleep well.", True),
        ("昨晚没睡好", "夜里睡不着", False),
        ("你吃了没有？", "你吃了吗？", False),
        ("你喜不喜欢花", "你喜欢花吗", False),
        ("这菜不错", "我弄错了", False),
        ("饭不好吃，觉睡得香", "睡得香", False),
        ("孙子考上了？没有，差三分。", "孙子考上了。", True),
    ],
)
def test_a_denial_contradicts_only_what_it_governs(text, other, expected):
    assert contradicts(text, other) == contradicts(other, text) == expected


@pytest.mark.parametrize(
    ("reply", "said", "expected"),
    [
        ("女儿真孝顺。", "我儿子来了。", True),
        ("女儿真孝顺。", "我闺女来了。", False),
        ("同姑娘講聲啦。", "我唔舒服。", False),
        ("Your wife sounds kind.", "My friend came.", True),
        ("他不在了，您很难过吧。", "他是不是死了？", True),
        ("您老伴已经走了。", "我老伴呢", True),
        ("您老伴已经去世了。", "累死了，我要找老伴。", True),
        ("您老伴去世了。", "我老伴是不是死了", True),
        ("他不在了，您很难过吧。", "他去年走了。", False),
    ],
)
def test_a_relative_or_a_death_must_come_from_the_speaker(reply, said, expected):
    assert assumes_a_fact(reply, [said]) == expected
