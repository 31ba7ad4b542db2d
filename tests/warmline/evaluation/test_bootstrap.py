from dataclasses import replace
from random import Random

import numpy as np
import pytest

from corpora.conversation import Conversation, Turn
from models.responder import Likelihood
from warmline.evaluation.bootstrap import Bootstrap
from warmline.evaluation.comparison import compare
from warmline.evaluation.metrics import summarise, tallies
from warmline.evaluation.scoring import ScoredConversation, ScoredReply
from warmline.evaluation.systems import System
from warmline.evaluation.tables import system_tables

TALK = Conversation("any", (Turn("speaker", "a"), Turn("listener", "b")))


def made_up(seed, count=30):
    """Some conversations have no reply, and some no label."""
    random = Random(seed)

    def text():
        return " ".join(random.choices("abc", k=random.randint(1, 8)))

    def reply(at):
        likelihood = Likelihood(random.uniform(2, 20), 6, 9, random.randint(0, 1))
        return ScoredReply(at, text(), text(), likelihood, bertscore=random.uniform(40, 90))

    return [
        ScoredConversation(
            replace(TALK, id=str(number)),
            [reply(at) for at in range(number % 3)],
            [("emotion", *random.choices("xxyz", k=2)) for _ in range(number % 4)],
        )
        for number in range(count)
    ]


def judged(right):
    """``right`` says, for each conversation, whether each of its turns got its label."""
    return [
        ScoredConversation(TALK, labels=[("emotion", "x", "x" if hit else "y") for hit in hits])
        for hits in right
    ]


def compared(*scored):
    systems = [System(str(at), "model", "", each) for at, each in enumerate(scored)]
    return compare(systems, "zh", seed=0)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_point_values_are_those_that_a_training_job_reports(language):
    scored = made_up(0)
    if language == "en":
        for reply in (each for record in scored for each in record.replies):
            reply.bertscore = None
    found = compare([System("it", "model", "", scored)], language, 0)
    plain = summarise(scored, language)
    del plain["replies"], plain["emotion_majority"]
    assert found["systems"]["it"]["empty_replies"] == plain.pop("empty_replies")
    assert {m: each["value"] for m, each in found["systems"]["it"]["metrics"].items()} == plain
    assert found["definitions"].keys() == plain.keys()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_resample_scores_as_its_conversations_would_if_written_out(language):
    scored, bootstrap = made_up(1), Bootstrap(30, seed=0, resamples=3)
    estimates = {m: e for t in tallies(scored, language) for m, e in bootstrap.estimates(t).items()}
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
        compared(judged([[number % 2] * turns for number in range(400)]))["systems"]["0"]
        for turns in (1, 10)
    )
    accuracy = once["metrics"]["emotion_accuracy"]
    assert often["metrics"]["emotion_accuracy"] == pytest.approx(accuracy)
    binomial = 100 * 1.96 * np.sqrt(0.25 / 400)
    assert (accuracy["high"] - accuracy["low"]) / 2 == pytest.approx(binomial, rel=0.1)


def test_pairing_finds_a_steady_gain_that_the_intervals_hide():
    weak = [[number % 2 == 0] for number in range(200)]
    strong = [[hit or number < 20] for number, [hit] in enumerate(weak)]
    found = compared(judged(strong), judged(weak), judged(strong))
    ours, theirs = (found["systems"][name]["metrics"]["emotion_accuracy"] for name in "01")
    assert ours["low"] < theirs["high"]
    gain, none = (each["metrics"]["emotion_accuracy"] for each in found["comparisons"])
    assert (gain["value"], gain["verdict"]) == (5, "better")
    assert none == {"value": 0, "low": 0, "high": 0, "verdict": "unclear"}


def test_a_row_says_how_a_system_stands_to_each_of_its_own_floors():
    def system(name, kind, every, shuffles=None):
        return System(name, kind, "", judged([[n % every == 0] for n in range(100)]), shuffles)

    systems = [system("it", "model", 2), system("other", "file", 2)]
    systems += [system("constant", "floor", 1), system("echo", "floor", 2)]
    systems += [system("it, shuffled", "floor", 4, "it")]
    ours, theirs = (table.rows[0] for table in system_tables(compare(systems, "zh", 0)))
    assert (ours.verdict, ours.tone) == (
        "below constant; unclear against echo; above shuffled",
        "worse",
    )
    assert [score for score, _ in ours.floors] == ["100.00", "50.00", "25.00"]
    assert theirs.verdict == "below constant; unclear against echo"


def test_lower_perplexity_is_better_and_only_under_one_tokenizer():
    def changed(**changes):
        scored = made_up(2)
        for reply in (each for record in scored for each in record.replies):
            reply.likelihood = replace(reply.likelihood, **changes)
        return scored

    found = compared(made_up(2), changed(nll=30), changed(nll=1, tokens=7))
    same, other = (each["metrics"] for each in found["comparisons"])
    assert same["perplexity"]["verdict"] == "better"
    assert "perplexity" not in other
    assert other["bits_per_character"]["verdict"] == "worse"


def test_distinct_and_a_handful_of_conversations_get_no_interval():
    many, few = (compared(made_up(3, count))["systems"]["0"]["metrics"] for count in (30, 9))
    assert {m for m, each in many.items() if "low" not in each} == {"distinct_1", "distinct_2"}
    assert all(each.keys() == {"value"} for each in few.values())


def test_each_values_scores_equal_scikit_learns():
    from sklearn.metrics import precision_recall_fscore_support

    scored = made_up(4)
    _, gold, predicted = zip(*(each for record in scored for each in record.labels), strict=True)
    ours = compared(scored)["systems"]["0"]["labels"]["emotion"]
    theirs = precision_recall_fscore_support(gold, predicted, labels=list(ours))
    for name, values in zip(("precision", "recall", "f1"), theirs, strict=False):
        assert [each[name] for each in ours.values()] == pytest.approx(100 * values)
