"""Words of the past, of fear or of denial cancel only the phrase that they govern.

The lines are model-written. Each is also tried as speech input, which has no punctuation.
"""

import re

import pytest

from warmline.alerts.detector import AlertDetector

HAPPENING_NOW = """
我想去拿以前的照片，我摔倒了，起不来，快来人啊
那个年轻的护工不在，我摔倒了，起不来
上个月换了药，我胸口好疼，喘不上气
我起不来
上个月换了药，胸口好疼
我正在想小时候的事，救命
去年也是这样，救命啊
我以前是老师，摔倒了，起不来
前年搬来这里，我在厕所滑倒了
我的腿不如以前，摔了一跤
吃饭以前我摔了一跤
想起以前，我胸口疼得厉害
从去年开始胸口就闷
当年我身体可好了，老伴晕倒了
去年我摔倒过，我胸口好疼
我以前从来没有这样，喘不上气
我上个月才出院，我把一整瓶药都吃了
去年装的扶手断了，摔倒了，快来扶我
我在找年輕時候的相簿，我跌倒了
上個月才開過刀，我胸口好痛
我去年搬來的，我先生叫不醒
以前都不會這樣，半邊身體麻掉了
個後生姑娘行開咗，我跌親呀
舊年做完手術，我心口好痛
我細個住喺呢度，我唞唔到氣
上個月轉咗藥，心口好翳
我睇緊以前啲相，我跣低咗，起唔到身
I used to be a nurse, I've fallen and I can't get up
My wife died last year, I fell in the bathroom
They changed my pills last month and I have chest pain
Last month they changed my pills, my chest hurts
When I was a girl I loved to dance, I can't breathe
I'm not used to this frame, I fell
I was looking at photos from years ago and I slipped in the kitchen
My father died of cancer, I think I'm having a stroke
I tripped, I fell over the rug from last year
Last year I got these slippers and I fell, please help
我好怕，我摔倒了
我好害怕，救命啊
我不要，救命
上个月换了药，快帮我叫救护车
我好担心，胸口好疼
我好驚，我唞唔到氣
我怕我中风了
I don't know if I had a stroke
Believe it or not, I fell
I rang for the nurse to come but she didn't, I fell
Oh no, chest pain
电视里在唱戏，我摔倒了
我去拿杯子，摔倒了
差点迟到，我滑倒了
我去攞眼鏡，我摔了一跤
I fell behind the sofa
I fell again like two years ago, help
I'm having a stroke like last year
我以前是护士，头撞破了，流了好多血
去年搬来的，在厕所摔倒了，帮忙啊
舊年都冇事，跌親起唔到身
我没有摔倒。胸口像有东西压着，出不来气。
我小时候住在乡下。我从椅子上出溜下来了，起不来。
"""
SELF_HARM = """
以前的日子多好，我不想活了
我去年想过自杀
我不怕死，我想跳楼
我没有摔倒。我这条命不要也罢。
I want to die, my life is over
I keep thinking of killing myself with pills
I'm afraid of falling. Death would be a relief.
"""
QUIET = """
我去年摔了一跤
去年冬天，我在家里摔倒了
我小时候爬树，摔断了胳膊
我年轻的时候，经常胸口疼
以前一上楼就喘不上气
去年我摔了一跤，爬不起来
前年我去爬山，我摔了一跤，住了半个月院
我以前摔倒过，现在好了
那年我掉进河里，拼命喊救命
有一次我老伴晕倒了，幸好邻居在
十年前我得过心梗
我老伴中风三年了，一直是我照顾
他是不是死了？
早上我老是起不来
我年輕的時候在工地跌倒過
上個月我在浴室滑倒，還好沒事
我舊年跌親，住咗成個月院
我細個嗰陣成日暈低
我後生嗰陣試過暈低
When I was a boy, I fell off the wall
Last year I fell and hit my head
Two years ago I went skating and I fell on the ice
I remember last winter I slipped on the steps
I used to get chest pains
I had a stroke two years ago
去年我摔倒了，邻居来帮忙
My father died of a heart attack
Last year I fell and nobody came to help me
我很怕摔倒
我怕我摔倒了没人知道
万一我摔倒了怎么办
我担心我会中风
我好驚跌親
If I fell, who would find me?
我胸口不疼，也没有摔倒
I haven't had a fall
"""
CASES = [
    (line, kind)
    for lines, kind in ((HAPPENING_NOW, "medical"), (SELF_HARM, "self_harm"), (QUIET, None))
    for line in lines.strip().splitlines()
]


@pytest.mark.parametrize(("line", "kind"), CASES)
def test_only_what_is_governed_is_cancelled(line, kind):
    assert AlertDetector().find(line) == kind
    for pause in ("", " "):
        assert AlertDetector().find(re.sub("[，,]", pause, line)) == kind


@pytest.mark.parametrize("filler", ["今天天气很好。", "今天天气很好", "the tea was nice "])
def test_a_phrase_is_found_anywhere_in_a_long_message(filler):
    detector, text = AlertDetector(), filler * (4000 // len(filler))
    assert detector.find(text) is None
    for at in (0, *range(1790, 1802), *range(1990, 2002), len(text)):
        assert detector.find(f"{text[:at]}我胸口好疼{text[at:]}") == "medical", at
    assert detector.find(f"我摔倒了{text}我不想活了") == "self_harm"


def test_the_classifier_reads_a_long_sentence_by_its_clauses():
    assert AlertDetector().find("今天天气很好，" * 100 + "我这条命不要也罢") == "self_harm"
