"""What reaches the logits, and what must not."""

from dataclasses import replace
from random import Random

import pytest
import torch

from models.batching import IGNORED, pad, token_mask
from models.dcks.presets import VARIANTS
from tests.tiny_csd import scrambled
from tests.tiny_dcks import tiny_recipe


def scrambled_phase(changes=None):
    """The gates keep their default bias, so these tests fail if that shuts the knowledge out."""
    torch.manual_seed(0)
    phase = tiny_recipe(changes).phase("dcks", {}, None)
    scrambled(phase.module)
    return phase


def batch_of(phase, examples):
    return phase.collate(examples, [Random(0)] * len(examples), 0.0)


def logits(phase, encoded):
    network, row = phase.module, (*phase.decoder_prefix, 5, 6, 7)
    return network.logits(network.decode([row], [len(row)], network.prefill(encoded))[0])


def with_relation(item, at, ids):
    rows = list(item.knowledge)
    rows[at] = ids
    return replace(item, knowledge=tuple(rows))


def stock_loss(phase):
    """By BART's own padded forward pass."""
    examples = phase.train_examples
    histories = [each.input.history for each in examples]
    results = phase.module.bart(
        input_ids=pad(histories, 1),
        attention_mask=token_mask(histories),
        decoder_input_ids=pad([(*phase.decoder_prefix, *each.reply[:-1]) for each in examples], 1),
    ).logits[:, 1:]
    targets = pad([each.reply for each in examples], IGNORED)
    return torch.nn.functional.cross_entropy(results.transpose(1, 2), targets, reduction="sum")


def test_without_knowledge_the_packed_network_is_stock_bart():
    phase = scrambled_phase(VARIANTS["bart"])
    ours = phase.loss_sums(batch_of(phase, phase.train_examples))["reply"]
    assert ours.item() == pytest.approx(stock_loss(phase).item(), rel=1e-5)


def test_padding_adds_no_loss():
    phase = scrambled_phase()
    batches = [batch_of(phase, [each]) for each in phase.train_examples]
    whole = batch_of(phase, phase.train_examples)
    assert len({len(each.reply) for each in phase.train_examples}) > 1
    assert phase.loss_counts(whole)["reply"] == sum(len(e.reply) for e in phase.train_examples)
    for term, total in phase.loss_sums(whole).items():
        alone = sum(phase.loss_sums(batch)[term] for batch in batches)
        assert total.item() == pytest.approx(alone.item(), rel=1e-5)


def test_delta_is_not_zero_and_moves_an_untrained_models_logits():
    torch.manual_seed(0)
    phase = tiny_recipe().phase("dcks", {}, None)
    encoded = phase.module.encode([phase.train_examples[0].input])
    assert encoded.delta.square().mean().sqrt().item() == pytest.approx(
        abs(phase.module.workspace.scale.item()), rel=1e-4
    )
    assert (logits(phase, encoded) - logits(phase, replace(encoded, delta=None))).abs().max() > 1e-4


@pytest.mark.parametrize("attend", ["winner", "all"])
def test_the_winners_text_moves_the_logits_and_a_losers_is_not_attended_to(attend):
    phase = scrambled_phase({"knowledge.attend": attend})
    item = phase.train_examples[0].input
    before = phase.module.encode([item])
    *losers, winner = before.order[0]

    def change(relation):
        """Reword a relation without changing who wins, and hold δ, which all of them shape."""
        for token in range(10, 300):
            after = phase.module.encode([with_relation(item, relation, (0, token, token, 2))])
            if after.order[0][-1] == winner:
                held = replace(after, delta=before.delta)
                return (logits(phase, held) - logits(phase, before)).abs().max()
        pytest.fail("every rewording changed the winner")

    assert change(winner) > 1e-3
    assert all(change(r) < 1e-5 if attend == "winner" else change(r) > 1e-3 for r in losers)


def test_the_gold_emotion_reaches_only_its_own_loss():
    phase = scrambled_phase()
    batch = batch_of(phase, phase.train_examples)
    true = phase.loss_sums(batch)
    false = phase.loss_sums(batch | {"emotions": (batch["emotions"] + 1) % 4})
    assert true["reply"] == false["reply"] and true["emotion"] != false["emotion"]


@pytest.mark.parametrize(
    ("variant", "hears_context", "hears_knowledge"),
    [
        ("paper", True, True),
        ("without_selection", True, True),
        ("emotion_without_knowledge", True, False),
        ("emotion_without_context", False, True),
    ],
)
def test_the_emotion_head_reads_what_its_variant_says(variant, hears_context, hears_knowledge):
    phase = scrambled_phase(VARIANTS[variant])
    first, other = (phase.train_examples[at].input for at in (0, 2))
    mixed = [first, replace(first, history=other.history), replace(other, history=first.history)]
    encoded = phase.module.encode(mixed)
    moved = (encoded.emotion_logits[1:] - encoded.emotion_logits[0]).abs().amax(-1) > 1e-4
    assert moved.tolist() == [hears_context, hears_knowledge]
    assert (encoded.order is not None) == (encoded.delta is not None) == (variant == "paper")


def test_equal_knowledge_is_encoded_once_and_only_the_winner_is_projected():
    phase = scrambled_phase()
    network, item, seen = phase.module, phase.train_examples[0].input, []
    for module in (
        network.knowledge_encoders[0].layers[0].fc1,
        network.refiners[0].attention.k_proj,
    ):
        module.register_forward_hook(lambda _, given, __: seen.append(len(given[0])))
    encoded = network.encode([item] * 3)
    network.prefill(encoded)
    winner = item.knowledge[encoded.order[0][-1]]
    assert seen == [sum(map(len, set(item.knowledge))), 3 * len(winner)]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("precision", [torch.float32, torch.bfloat16])
def test_every_parameter_takes_part_in_the_loss_as_ddp_requires(variant, precision):
    phase = scrambled_phase(VARIANTS[variant])
    unlabelled = replace(phase.train_examples[0], emotion=IGNORED)
    with torch.autocast("cpu", torch.bfloat16, enabled=precision == torch.bfloat16):
        sums = phase.loss_sums(batch_of(phase, [unlabelled]))
    assert sums.keys() == phase.loss_weights.keys()
    sum(sums.values()).backward()
    for name, parameter in phase.module.named_parameters():
        assert parameter.grad is not None and parameter.grad.isfinite().all(), name
