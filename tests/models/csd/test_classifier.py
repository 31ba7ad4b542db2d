import pytest

from corpora.conversation import LABELS, Conversation, Turn
from corpora.errors import InputError
from models.csd.classifier import ClassifierInput
from tests.tiny_csd import fp32_loop, tiny_config, tiny_recipe


def conversations_of(*turns):
    return [Conversation(str(at), each) for at, each in enumerate(turns)]


def classifier(label, conversations, **changes):
    recipe = tiny_recipe(
        conversations, encoder__schedule__epochs=0, classifier__head="linear", **changes
    )
    recipe.config.classifier.schedule.batch_size = 2 * len(conversations)
    recipe.config.classifier.schedule.min_steps = 80
    return recipe.assemble(fp32_loop().run(recipe, only=[label]).finished).classifiers[label].eval()


@pytest.mark.parametrize(("balance", "expected"), [(0.0, "None"), (1.0, "Sadness")])
def test_balance_gives_a_doubtful_text_to_the_rare_value(balance, expected):
    """嗯 is sad one time in three, but it is all the sadness there is."""
    examples = [("嗯", "Sadness"), ("嗯", "None"), ("嗯", "None"), *[("好的", "None")] * 9]
    conversations = conversations_of(
        *((Turn("speaker", text, emotion=value),) for text, value in examples)
    )
    model = classifier("emotion", conversations, classifier__balance=balance)
    values = [
        LABELS["emotion"][r.value]
        for r in model.predict_batch([ClassifierInput("嗯"), ClassifierInput("好的")])
    ]
    assert values == [expected, "None"]


def test_the_previous_turn_tells_two_uses_of_one_text_apart():
    conversations = conversations_of(
        (Turn("speaker", "天气好吗"), Turn("listener", "好", strategy="Information")),
        (Turn("speaker", "出去走走吧"), Turn("listener", "好", strategy="Others")),
    )
    model = classifier("strategy", conversations, classifier__context_tokens=4)
    outputs = model.predict_batch(
        [ClassifierInput("好", "天气好吗"), ClassifierInput("好", "出去走走吧")]
    )
    assert [LABELS["strategy"][each.value] for each in outputs] == ["Information", "Others"]


def test_a_balance_above_one_is_refused():
    with pytest.raises(InputError, match=r"classifier\.balance is 1\.5"):
        tiny_config(classifier__balance=1.5).check()


def test_a_decoder_that_does_not_train_reads_no_training_turn(monkeypatch):
    recipe, workers, read = tiny_recipe(decoder__schedule__epochs=0), fp32_loop().workers, []
    recipe.valid = recipe.valid[:1]
    monkeypatch.setattr(workers, "map", lambda work, items: read.extend(items) or work(items))
    recipe.phase("decoder", {}, workers)
    assert {each.text for each in read} == {turn.text for turn in recipe.valid[0].turns}
