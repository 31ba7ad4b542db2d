from dataclasses import replace
from random import Random

import numpy as np
import pytest

from corpora.conversation import Conversation, Turn
from models.responder import Likelihood
from warmline.evaluation.bootstrap import Bootstrap
from warmline.evaluation.comparison import compare
from warmline.evaluation.metrics import additive_metrics, summarise
from warmline.evaluation.scoring import ScoredConversation, ScoredReply
from warmline.evaluation.systems import System
from warmline.evaluation.tables import system_tables

CONVERSATION = Conversation("any", (Turn("speaker", "a"), Turn("listener", "b")))


def random_records(seed, count=30):
    """Some conversations have no reply, and some no label."""
    random = Random(seed)

    def text():
        return " ".join(random.choices("abc", k=random.randint(1, 8)))

    def reply(at):
        likelihood = Likelihood(random.uniform(2, 20), 6, 9, random.randint(0, 1))
        return ScoredReply(at, text(), text(), likelihood, bertscore=random.uniform(40, 90))

    return [
        ScoredConversation(
            replace(CONVERSATION, id=str(number)),
            [reply(at) for at in range(number % 3)],
            [("emotion", *random.choices("xxyz", k=2)) for _ in range(number % 4)],
        )
        for number in range(count)
    ]


def labelled(right):
    """``right`` says, for each conversation, whether each of its turns got its label."""
    return [
        ScoredConversation(
            CONVERSATION, labels=[("emotion", "x", "x" if hit else "y") for hit in hits]
        )
        for hits in right
    ]


def compared(*scored):
    systems = [System(str(at), "model", "", each) for at, each in enumerate(scored)]
    return compare(systems, "zh", seed=0)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_point_values_are_those_that_a_training_job_reports(language):
    scored = random_records(0)
    if language == "en":
        for reply in (each for record in scored for each in record.replies):
            reply.bertscore = None
    result = compare([System("it", "model", "", scored)], language, 0)
    plain = summarise(scored, language)
    del plain["replies"], plain["emotion_majority"]
    assert result["systems"]["it"]["empty_replies"] == plain.pop("empty_replies")
    assert {m: each["value"] for m, each in result["systems"]["it"]["metrics"].items()} == plain
    assert result["definitions"].keys() == plain.keys()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_resample_scores_as_its_conversations_would_if_written_out(language):
    scored, bootstrap = random_records(1), Bootstrap(30, seed=0, resamples=3)
    estimates = {}
    for metrics in additive_metrics(scored, language):
        estimates |= bootstrap.estimate(metrics)
    assert len(estimates) >= 10
    for at, weights in enumerate(bootstrap.weights):
        drawn = [each for each, n in zip(scored, weights, strict=True) for _ in range(n)]
        assert len(drawn) == 30
        plain = summarise(drawn, language)
        assert {m: e.resampled[at] for m, e in estimates.items()} == pytest.approx(
            {m: plain[m] for m in estimates}
        )


def test_turns_that_always_agree_narrow_no_interval():
    once, often = (
        compared(labelled([[number % 2] * turns for number in range(400)]))["systems"]["0"]
        for turns in (1, 10)
    )
    accuracy = once["metrics"]["emotion_accuracy"]
    assert often["metrics"]["emotion_accuracy"] == pytest.approx(accuracy)
    binomial = 100 * 1.96 * np.sqrt(0.25 / 400)
    assert (accuracy["high"] - accuracy["low"]) / 2 == pytest.approx(binomial, rel=0.1)


def test_pairing_finds_a_steady_gain_that_the_intervals_hide():
    weak = [[number % 2 == 0] for number in range(200)]
    strong = [[hit or number < 20] for number, [hit] in enumerate(weak)]
    result = compared(labelled(strong), labelled(weak), labelled(strong))
    ours, theirs = (result["systems"][name]["metrics"]["emotion_accuracy"] for name in "01")
    assert ours["low"] < theirs["high"]
    gain, none = (each["metrics"]["emotion_accuracy"] for each in result["comparisons"])
    assert (gain["value"], gain["verdict"]) == (5, "better")
    assert none == {"value": 0, "low": 0, "high": 0, "verdict": "unclear"}


def test_a_row_says_how_a_system_stands_to_each_of_its_own_floors():
    def system(name, kind, every, shuffles=None):
        return System(name, kind, "", labelled([[n % every == 0] for n in range(100)]), shuffles)

    systems = [system("it", "model", 2), system("other", "file", 2)]
    systems += [system("constant", "floor", 1), system("echo", "floor", 2)]
    systems += [system("it, shuffled", "floor", 4, "it")]
    ours, theirs = (table.rows[0] for table in system_tables(compare(systems, "zh", 0)))
    assert (ours.comment, ours.verdict) == (
        "below constant; unclear against echo; above shuffled",
        "worse",
    )
    assert [score for score, _ in ours.floors.values()] == ["100.00", "50.00", "25.00"]
    assert theirs.comment == "below constant; unclear against echo"


def test_lower_perplexity_is_better_and_only_under_one_tokenizer():
    def changed(**changes):
        scored = random_records(2)
        for reply in (each for record in scored for each in record.replies):
            reply.likelihood = replace(reply.likelihood, **changes)
        return scored

    result = compared(random_records(2), changed(nll=30), changed(nll=1, tokens=7))
    same, other = (each["metrics"] for each in result["comparisons"])
    assert same["perplexity"]["verdict"] == "better"
    assert "perplexity" not in other
    assert other["bits_per_character"]["verdict"] == "worse"


def test_distinct_and_a_handful_of_conversations_get_no_interval():
    many, few = (compared(random_records(3, count))["systems"]["0"]["metrics"] for count in (30, 9))
    assert {m for m, each in many.items() if "low" not in each} == {"distinct_1", "distinct_2"}
    assert all(each.keys() == {"value"} for each in few.values())


def test_each_label_value_has_its_scores_and_the_commonest_comes_first():
    scores = compared(labelled([[True, True], [True, False]]))["systems"]["0"]["labels"]["emotion"]
    assert list(scores) == ["x", "y"]
    assert scores["x"] == pytest.approx({"turns": 4, "precision": 100, "recall": 75, "f1": 600 / 7})
    assert scores["y"] == {"turns": 0, "precision": 0, "recall": 0, "f1": 0}
