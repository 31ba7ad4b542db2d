import math
from collections import Counter
from random import Random

import pytest
from nltk.translate.bleu_score import corpus_bleu
from sklearn.metrics import accuracy_score, f1_score

from models.hub import ModelUnavailable
from models.metrics import label_scores
from models.responder import Likelihood
from tests.tiny_csd import CONVERSATIONS, memorised, without
from warmline.evaluation.bertscore import BertScore
from warmline.evaluation.metrics import summarise
from warmline.evaluation.overlap import tokenize
from warmline.evaluation.scoring import ScoredConversation, ScoredReply, score_conversations
from warmline.evaluation.settings import EvaluationSettings


def overlap_metrics(replies, references, language):
    written = [ScoredReply(1, *pair) for pair in zip(references, replies, strict=True)]
    return summarise([ScoredConversation(CONVERSATIONS[0], written)], language)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(5))
def test_bleu_from_counts_equals_nltks(seed):
    """Some replies are empty or shorter than an n-gram, and some seeds are penalised as brief."""
    random = Random(seed)
    replies, references = (
        [random.choices("abc", k=random.randint(0, longest)) for _ in range(20)]
        for longest in (4 + 3 * seed, 9)
    )
    metrics = overlap_metrics([*map(" ".join, replies)], [*map(" ".join, references)], "en")
    for n in (1, 2, 3, 4):
        theirs = corpus_bleu([[each] for each in references], replies, (1 / n,) * n)
        assert metrics[f"bleu_{n}"] == pytest.approx(100 * theirs, abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_label_scores_equal_scikit_learns(seed):
    random = Random(seed)
    gold, predicted = random.choices("aabc", k=30), random.choices("abd", k=30)
    assert label_scores(Counter(zip(gold, predicted, strict=True))) == pytest.approx(
        {
            "accuracy": 100 * accuracy_score(gold, predicted),
            "macro_f1": 100 * f1_score(gold, predicted, average="macro"),
        }
    )


def test_overlap_on_a_worked_example():
    metrics = overlap_metrics(["今天天气好"], ["今天天很好"], "zh")
    assert metrics["bleu_2"] == pytest.approx(100 * math.sqrt(4 / 5 * 2 / 4))
    assert (metrics["bleu_4"], metrics["distinct_1"], metrics["distinct_2"]) == (0, 80, 100)
    assert metrics["bleu_2_method7"] > metrics["bleu_2"]


def test_english_is_scored_on_lower_cased_words_and_marks():
    assert tokenize("That's GOOD!", "en") == ["that", "'", "s", "good", "!"]
    assert overlap_metrics(["I am sorry."], ["i am glad"], "en")["rouge_1"] == pytest.approx(
        200 / 3
    )


def test_an_empty_reply_is_counted_and_stays_in_the_mean():
    alone = overlap_metrics(["今天天气好"], ["今天天气好"], "zh")["bleu_2_method7"]
    both = overlap_metrics(["今天天气好", " "], ["今天天气好", "好"], "zh")
    assert (both["empty_replies"], both["bleu_2_method7"]) == (1, pytest.approx(alone / 2))


def test_treebank_bleu_is_nltks_over_tokens_that_keep_a_contraction_together():
    metrics = overlap_metrics(["That's good. I can't wait!"], ["That's bad. I can't wait."], "en")
    ours, theirs = (
        f"that 's {each}".split() for each in ("good . i ca n't wait !", "bad . i ca n't wait .")
    )
    for n in (2, 4):
        expected = 100 * corpus_bleu([[theirs]], [ours], (1 / n,) * n)
        assert metrics[f"bleu_{n}_treebank"] == pytest.approx(expected)
        assert expected < metrics[f"bleu_{n}"]


def likelihood_metrics(likelihoods):
    replies = [ScoredReply(1, "", None, each) for each in likelihoods]
    metrics = summarise([ScoredConversation(CONVERSATIONS[0], replies)], "zh")
    assert metrics.pop("replies") == len(replies)
    return metrics


def test_predicting_unknown_is_not_free():
    blind = likelihood_metrics([Likelihood(0.0, 5, 4, unknown=4)])
    assert blind["bits_per_character"] == 16


def test_perplexities_and_bits_on_a_worked_example():
    metrics = likelihood_metrics([Likelihood(math.log(16), 1, 2), Likelihood(0, 3, 6)])
    expected = {"perplexity": 2, "perplexity_reply_mean": 8.5, "bits_per_character": 0.5}
    assert metrics == pytest.approx(expected)


def test_a_model_that_knows_the_test_by_heart_scores_full_marks():
    scored = score_conversations(memorised(), CONVERSATIONS, EvaluationSettings(batch_size=3), 0)
    metrics = summarise(scored, "zh")
    assert (metrics["replies"], metrics["bleu_4"], metrics["strategy_accuracy"]) == (7, 100, 100)
    assert metrics["emotion_majority"] == pytest.approx(100 * 6 / 14)


def test_a_label_that_the_split_lacks_is_not_scored():
    settings = EvaluationSettings(generate=False)
    scored = score_conversations(memorised(), without(CONVERSATIONS, "therapy"), settings, 0)
    metrics = summarise(scored, "zh")
    assert {"emotion_accuracy", "perplexity"} <= metrics.keys()
    assert not {"therapy_accuracy", "bleu_2"} & metrics.keys()


@pytest.mark.slow
def test_bertscore_ranks_a_paraphrase_higher_and_gives_an_empty_reply_zero():
    try:
        score = BertScore("zh")
    except ModelUnavailable as error:
        pytest.skip(str(error))
    same, near, far, empty = score(["我很高兴", "我真开心", "火车晚点", ""], ["我很高兴"] * 4)
    assert same == pytest.approx(100, abs=0.01)
    assert same > near > far > empty == 0
