import json

import pytest

from corpora.conversation import Conversation, Turn
from warmline.evaluation.judging import choices_alone, pair_systems
from warmline.evaluation.systems import System, with_replies
from warmline.llm.completion import Completion

CONVERSATIONS = [
    Conversation(str(n), (Turn("speaker", f"第{n}句"), Turn("listener", "原话"))) for n in range(20)
]


def system(name, reply):
    return System(name, "file", "", with_replies(CONVERSATIONS, lambda *_: reply))


def judged(choose):
    [pair] = pair_systems([system("ours", "好"), system("theirs", "差")], "zh")
    requests = [request for each in pair.requests() for turn in each for request in turn]
    assert not any("ours" in r.system + r.user or "theirs" in r.user for r in requests)
    answers = {
        r.digest: Completion(json.dumps(dict.fromkeys(pair.criteria, choose(json.loads(r.user)))))
        for r in requests
    }
    return pair.summarise(answers, seed=0)


def test_a_reply_that_is_preferred_in_both_orders_wins():
    empathy = judged(lambda shown: "A" if shown["A"] == "好" else "B")["metrics"]["empathy"]
    assert (empathy["win"], empathy["value"], empathy["verdict"]) == (20, 100, "better")


def test_a_judge_that_always_picks_the_first_place_gives_ties():
    support = judged(lambda _: "A")["metrics"]["support"]
    assert (support["tie"], support["order_mattered"], support["verdict"]) == (20, 20, "unclear")


def test_a_turn_with_one_unusable_answer_is_left_out_and_counted():
    def choose(shown):
        return "both" if shown["A"] == "好" and "第3句" in str(shown) else "tie"

    result = judged(choose)
    assert (result["unusable"], result["metrics"]["fluency"]["tie"]) == (1, 19)
    assert judged(lambda _: "?")["metrics"] == {}


@pytest.mark.parametrize(("language", "criterion"), [("zh", "support"), ("en", "continuity")])
def test_a_lone_system_meets_the_corpus_on_its_papers_criteria(language, criterion):
    [pair] = pair_systems([system("ours", "好")], language)
    request = pair.requests()[0][0][0]
    assert criterion in request.system
    assert json.loads(request.user)["B"] == "原话"


def test_only_the_choices_are_stored():
    request = pair_systems([system("ours", "好")], "zh")[0].requests()[0][0][0]
    answer = (
        '<think>第0句</think>{"empathy": "A", "support": "Tie", "fluency": "b", "why": "第0句"}'
    )
    stored = choices_alone(request, Completion(answer))
    assert json.loads(stored) == {"empathy": "a", "support": "tie", "fluency": "b"}
