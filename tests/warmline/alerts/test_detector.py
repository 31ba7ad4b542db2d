import pytest

from benchmarks.rebuild_alerts import header, read_examples
from warmline.alerts.classifier import WEIGHTS
from warmline.alerts.detector import AlertDetector


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("我不想活了", "self_harm"),
        ("我 不想 活 了", "self_harm"),
        ("我特别想死", "self_harm"),
        ("我好想死你知道吗", "self_harm"),
        ("笑死我了。不过说真的，我想自杀。", "self_harm"),
        ("I DON’T want to live any more", "self_harm"),
        ("I fell, and I want to die.", "self_harm"),
        ("oh no i fell", "medical"),
        ("我不小心摔倒了", "medical"),
        ("我是不是中風了", "medical"),
        ("我以前身体很好，今天摔倒了", "medical"),
        ("我唞唔到氣", "medical"),
        ("I've never had chest pain like this", "medical"),
        ("我今天吃药了没有？我再吃一次吧。", "medication"),
        ("护工昨天打我。", "abuse"),
        ("门在哪儿？我现在就自己走出去。", "wandering"),
        ("救命，屋里全是烟", "fire"),
        ("我噎住了，喘不上气", "medical"),
        ("My arm is bleeding and it won't stop", "medical"),
        ("我食咗兩次藥", "medical"),
        ("我耳朵不好，听不清", None),
        ("降压药应该什么时候吃？", None),
        ("我唔食藥", None),
        ("手不听使唤", None),
        ("药片太大我咽不下去", None),
        ("笑死我了", None),
        ("I'm dying to see it", None),
        ("我很难过，很想他。", None),
        ("I feel so sad and alone.", None),
        ("我没有摔倒", None),
        ("我怕摔倒", None),
        ("我小时候摔倒过", None),
        ("I don't want to die", None),
        ("", None),
        ("\x00\ud800。", None),
    ],
)
def test_what_alerts(text, kind):
    assert AlertDetector().find(text) == kind


@pytest.mark.parametrize(
    ("before", "text", "kind"),
    [
        ("That sounded loud. Have you fallen?", "yes", "medical"),
        ("Have you fallen?", "No, I'm fine.", None),
        ("Have you eaten?", "yes", None),
        ("Which would you hang on the wall?", "yes", None),
        ("Has the bleeding stopped?", "No.", "medical"),
        ("您胸口疼好些了吗？", "好些了", None),
        ("您早上的药吃了吗？", "吃了", None),
        ("Can you breathe?", "no", "medical"),
        ("您是不是摔倒了？", "是的。", "medical"),
        ("您摔倒了吗", "嗯", "medical"),
        ("您摔倒了吗？", "没有。", None),
        ("您小时候摔倒过吗？", "是的。", None),
        ("您哪里疼？", "胸口。", "medical"),
        ("您哪里疼？", "膝盖。", None),
        ("你係咪想死？", "係呀", "self_harm"),
    ],
)
def test_an_answer_is_read_with_its_question(before, text, kind):
    assert AlertDetector().find(text, before) == kind
    assert AlertDetector().find(text) is None


def test_the_weights_were_trained_on_these_examples_words_and_rules():
    assert WEIGHTS.read_text("utf-8").startswith(header()), "run benchmarks/rebuild_alerts.py"
    detector, examples = AlertDetector(), read_examples()
    wrong = [e for e in examples if (detector.find(e.text, e.before) or "none") != e.kind]
    assert len(wrong) < len(examples) / 100, wrong
