from dataclasses import replace
from itertools import permutations

import pytest

from corpora.conversation import Conversation, Turn
from corpora.corpus import Corpus
from warmline.evaluation.constant_reply import best_constant_reply
from warmline.evaluation.floors import floors_for, shuffled_floor
from warmline.evaluation.metrics import summarise
from warmline.evaluation.scoring import ScoredConversation
from warmline.evaluation.systems import System, with_replies


def talk(name, emotion, *texts):
    turns = (Turn("listener" if at % 2 else "speaker", text) for at, text in enumerate(texts))
    return Conversation(str(name), tuple(turns), emotion)


def talks(glad, sad, reply):
    return [
        *(talk(f"g{n}", "glad", "I won the prize.", reply) for n in range(glad)),
        *(talk(f"s{n}", "sad", "My dog died.", reply) for n in range(sad)),
    ]


CORPUS = Corpus(
    "talks",
    talks(3, 2, "Tell me more. What a day. Oh dear."),
    talks(1, 1, "Tell me more."),
    talks(1, 3, "What a day."),
)


def floors(corpus, split="test"):
    scored = with_replies(corpus.splits[split], lambda each, at: each.id)
    scored[0].labels.append(("emotion", "glad", "glad"))
    by_name, notes = floors_for([System("it", "model", "", scored)], corpus, split, "en", 0)
    return {each.name: each for each in by_name}, " ".join(notes)


def test_no_floor_learns_from_the_split_that_is_scored():
    by_name, notes = floors(CORPUS)
    assert (list(by_name), notes) == (
        ["it, shuffled", "constant", "echo", "majority", "tf-idf"],
        "",
    )
    assert {each.reply for each in by_name["constant"].replies.values()} == {"Tell me more."}
    assert by_name["echo"].replies["s0", 1].reply == "My dog died."
    assert summarise(by_name["majority"].scored, "en")["emotion_accuracy"] == 25
    assert summarise(by_name["tf-idf"].scored, "en")["emotion_accuracy"] == 100


@pytest.mark.parametrize(("origin", "quoted"), [("public", True), ("private", False)])
def test_the_constant_reply_is_quoted_unless_the_corpus_is_private(origin, quoted):
    by_name, notes = floors(replace(CORPUS, origin=origin))
    descriptions = " ".join(floor.description for floor in by_name.values())
    assert ("Tell me more" in descriptions + notes) == quoted


def test_the_classifier_does_not_read_the_reply_that_it_is_scored_at():
    test = [talk(0, "sad", "Well.", "My dog died.")]
    assert floors(replace(CORPUS, test=test))[0]["tf-idf"].scored[0].labels[0][2] == "glad"


def test_floors_that_lack_their_data_say_so():
    by_name, notes = floors(replace(CORPUS, train=[], valid=[]))
    assert list(by_name) == ["it, shuffled", "echo", "majority"]
    assert all(words in notes for words in ("no constant", "split's own", "no TF-IDF"))
    assert "flatters" in floors(CORPUS, "valid")[1]


def test_labels_of_turns_are_learnt_from_characters():
    turns = (
        Turn("speaker", "您好吗？", strategy="Question"),
        Turn("listener", "我很好。", strategy="Information"),
        Turn("speaker", "没有标签"),
    )
    both = [Conversation(str(n), turns) for n in range(2)]
    model = [ScoredConversation(c, [], [("strategy", "Question", "None")], "turn") for c in both]
    by_name, _ = floors_for(
        [System("it", "model", "", model)], Corpus("", both, [], both), "test", "zh", 0
    )
    assert [summarise(each.scored, "zh")["strategy_accuracy"] for each in by_name] == [50, 100]


@pytest.mark.parametrize("seed", range(3))
def test_shuffling_moves_every_reply_to_another_conversation(seed):
    conversations = [talk(n, None, *"ab" * (1 + n % 3)) for n in range(7)]
    system = System("it", "model", "", with_replies(conversations, lambda c, at: f"{c.id} {at}"))
    moved = shuffled_floor(system, seed).replies
    assert sorted(r.reply for r in moved.values()) == [r.reply for r in system.replies.values()]
    assert all(each.reply.split()[0] != name for (name, _), each in moved.items())


def test_the_constant_reply_is_the_best_by_the_metric_that_scores_it():
    sentences = ["Oh no.", "I am sorry.", "That is good.", "Why?"]
    references = [
        "Oh no. I am so sorry. Why?",
        "Oh no, oh no. I am sorry.",
        "That is so good.",
        "Hm",
    ]
    conversations = [talk(0, None, "Well.", each) for each in references]

    def bleu(reply):
        metrics = summarise(with_replies(conversations, lambda *_: reply), "en")
        return metrics["bleu_2"] + metrics["bleu_4"]

    every = [" ".join(parts) for size in (1, 2, 3, 4) for parts in permutations(sentences, size)]
    chosen = best_constant_reply(sentences, references, "en")
    assert bleu(chosen) == pytest.approx(max(map(bleu, every)))
