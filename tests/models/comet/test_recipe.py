"""Our COMET's two forms of a head, and its loss."""

import math
from random import Random

import pytest
import torch

from models.comet.config import RANDOM_T5, CometConfig
from models.comet.first_person import first_person
from models.comet.recipe import CometRecipe
from warmline.training.loop import Loop
from warmline.training.settings import LoopSettings

FACTS = [
    ("PersonX adopts a puppy", "xReact", "happy"),
    ("PersonX loses PersonX's job", "xWant", "to find some new work"),
    ("PersonX loses PersonX's job", "xIntent", "None."),
]


@pytest.mark.parametrize(
    ("head", "said"),
    [
        ("PersonX loses PersonX's keys", "I lose my keys."),
        ("PersonX finally watches PersonY's film", "I finally watch my friend's film."),
        ("PersonX is proud of PersonX's self", "I am proud of myself."),
        ("PersonX tries the ___ again", "I try something again."),
        ("PersonX goes home", "I go home."),
        ("PersonX misses PersonZ", "I miss someone."),
        ("PersonX quickly called", "I quickly called."),
        ("PersonX's dog bites PersonX", "My dog bites me."),
        ("PersonX", "I."),
        ("a rainy day", "a rainy day"),
    ],
)
def test_a_head_is_put_in_the_first_person(head, said):
    assert first_person(head) == said


def phase_of(**changes):
    return CometRecipe(CometConfig(model=RANDOM_T5, **changes), FACTS, FACTS).phase("", {}, None)


def test_both_forms_are_shown_and_none_is_not_learnt():
    phase = phase_of()
    batch = phase.collate(FACTS[:1] * 20, [Random(seed) for seed in range(20)], 0.0)
    shown = phase.model.tokenizer.batch_decode(batch["input_ids"])
    assert {text.split()[0] for text in shown} == {"I", "PersonX"}
    assert phase.train_examples == FACTS[:2] and phase_of(learn_none=True).train_examples == FACTS


def test_the_loss_is_the_models_own_and_padding_adds_none():
    phase = phase_of()
    batch = phase.collate(FACTS[:2], [Random(0), Random(1)], 0.0)
    ours = phase.loss_sums(batch)["tail"] / phase.loss_counts(batch)["tail"]
    own = phase.module(batch["input_ids"], batch["attention_mask"], labels=batch["targets"]).loss
    assert phase.loss_counts(batch) == {"tail": 8}
    assert ours.item() == pytest.approx(own.item(), rel=1e-5)


def test_a_t5_whose_activations_overflow_fp16_still_trains_at_that_precision():
    facts = [("PersonX adopts a puppy", "xReact", "happy")]
    recipe = CometRecipe(CometConfig(RANDOM_T5), facts, facts)
    with torch.no_grad():
        recipe.model.module.encoder.block[0].layer[1].DenseReluDense.wi.weight *= 1e5
    state = Loop(LoopSettings(precision="fp16"), seed=0).run(recipe)
    assert math.isfinite(state.metrics["comet"]["tail_loss"])
