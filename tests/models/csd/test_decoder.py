import itertools
from dataclasses import replace

import pytest
import torch

from models.csd.attention_loss import attention_loss, forward_with_attention
from models.csd.classifier import ClassifierOutput
from models.csd.config import RANDOM_BERT, RANDOM_GPT2
from models.csd.decoding import prefill
from models.csd.layout import PADDING
from tests.tiny_csd import scrambled, tiny_recipe
from warmline.training.distributed import DistributedContext

both_decoders = pytest.mark.parametrize("model", [RANDOM_GPT2, RANDOM_BERT])
SWITCHES = ("input_layer", "cross_attention", "attention_loss", "planning")


def decoder_phase(**changes):
    torch.manual_seed(0)
    return tiny_recipe(**changes).phase("decoder", {}, DistributedContext())


def use_attention(decoder, kind):
    decoder.lm.set_attn_implementation(kind)
    decoder.extra.bert.set_attn_implementation(kind)


def loss_and_gradient(phase):
    batch = phase.collate(phase.train_examples, [], 1.0)
    sums, counts = phase.loss_sums(batch), phase.loss_counts(batch)
    loss = sum(weight * sums[term] / counts[term] for term, weight in phase.loss_weights.items())
    loss.backward()
    return loss.item(), phase.module.lm.get_input_embeddings().weight.grad


@both_decoders
@pytest.mark.parametrize("attention", ["eager", "sdpa"])
@pytest.mark.parametrize("changed", [0, 1, 3])
def test_a_turn_changes_nothing_that_predicts_it(model, attention, changed):
    phase = decoder_phase(decoder__model=model)
    decoder = scrambled(phase.module)
    use_attention(decoder, attention)
    window, shorter = phase.train_examples[:2]
    turn = window[changed]
    # Its text from the third token on, its emotion, and all of its classifiers' states.
    other = replace(
        turn,
        ids=[*turn.ids[:2], *(token + 1 for token in turn.ids[2:])],
        gold={**turn.gold, "emotion": 2},
        predictions={
            name: ClassifierOutput(1, 0.5, -p.state) for name, p in turn.predictions.items()
        },
    )
    batches = [
        decoder.layout.collate([turns, shorter])
        for turns in (window, [*window[:changed], other, *window[changed + 1 :]])
    ]
    before, after = (decoder(batch) for batch in batches)
    first = int((batches[0]["ids"][0] != batches[1]["ids"][0]).nonzero()[0])
    assert torch.equal(before[0, :first], after[0, :first])
    assert torch.equal(before[1], after[1])
    assert not torch.equal(before[0, first:], after[0, first:])


@both_decoders
def test_classifier_states_reach_later_turns_only(model):
    phase = decoder_phase(decoder__model=model)
    decoder = scrambled(phase.module)
    batch = decoder.layout.collate(phase.train_examples[:1])
    before = decoder(batch)
    batch["states"][:, 1] *= -1
    moved = (decoder(batch) != before).any(-1)
    assert torch.equal(moved, batch["utterance"] > 2)


@both_decoders
@pytest.mark.parametrize("cross_attention", [True, False])
def test_cached_decoding_equals_one_uncached_pass(model, cross_attention):
    phase = decoder_phase(decoder__model=model, decoder__cross_attention=cross_attention)
    decoder = scrambled(phase.module)
    windows = [phase.train_examples[0], phase.train_examples[1]]
    with torch.no_grad():
        state = prefill(decoder, [window[:-1] for window in windows])
        state.plan([window[-1].gold for window in windows])
        replies = [[*window[-1].ids, decoder.layout.vocabulary.end] for window in windows]
        scores = state.score([0, 1], replies)
        stepwise = [state.hidden]
        for tokens in zip(*replies, strict=False):
            stepwise.append(state.append(torch.tensor(tokens)[:, None])[:, 0])
        for row, window in enumerate(windows):
            batch = decoder.layout.collate([window])
            chosen = (batch["next"] >= 0) & (batch["utterance"] == len(window))
            plain = decoder(batch)[chosen]
            for cached, uncached in zip(stepwise, plain, strict=False):
                torch.testing.assert_close(cached[row], uncached, atol=1e-4, rtol=0)
            nll = -decoder.logits(plain).log_softmax(-1)[range(len(plain)), replies[row]].sum()
            assert scores[row] == pytest.approx(nll.item(), abs=1e-3)


@both_decoders
def test_new_cross_attention_adds_nothing_at_first(model):
    phase = decoder_phase(decoder__model=model)
    decoder, batch = phase.module.eval(), phase.collate(phase.train_examples, [], 1.0)
    with_encoder = decoder(batch)
    decoder.extra = None
    assert torch.equal(with_encoder, decoder(batch))


@both_decoders
def test_received_attention_matches_the_models_own_weights(model):
    phase = decoder_phase(decoder__model=model)
    decoder = scrambled(phase.module)
    block, own = decoder.blocks[-1], []
    layer = block.attention.self if model == RANDOM_BERT else block.attn
    layer.register_forward_hook(lambda _, __, output: own.append(output[1]))
    batch = phase.collate(phase.train_examples[:2], [], 1.0)
    use_attention(decoder, "eager")
    decoder(batch)
    use_attention(decoder, "sdpa")
    _, received = forward_with_attention(decoder, batch)
    real = batch["utterance"] != PADDING
    length = int(real[1].sum())
    expected = [own[0][1, :, key:length, key].mean() for key in range(length)]
    torch.testing.assert_close(received[1, :length], torch.stack(expected))


def test_attention_loss_on_a_worked_example():
    received = torch.tensor([[0.5, 0.1, 0.3, 0.2, 0.2]])
    eta = torch.tensor([[-100, 1.0, 1.0, 0.0, 0.0]])
    utterance = torch.tensor([[0, 1, 1, 2, 2]])
    raw = 0.9**2 + 0.7**2 + 0.2**2 + 0.2**2
    assert attention_loss(received, eta, utterance, raw=True).item() == pytest.approx(raw)
    # (0.25, 0.75) against (0.5, 0.5). The second utterance has no emotion to be drawn to.
    assert attention_loss(received, eta, utterance, raw=False).item() == pytest.approx(0.125)


@pytest.mark.parametrize(
    "change",
    [
        *({f"decoder__{switch}": False} for switch in SWITCHES),
        {"decoder__raw_eta": True},
        {"decoder__speaker_loss": False},
        {"decoder__gamma": [2, 0.5, 0.5]},
        {"decoder__gamma": [1, 5, 0.5]},
        {"decoder__gamma": [1, 0.5, 5]},
    ],
    ids=str,
)
def test_each_switch_and_gamma_changes_the_loss_and_the_gradient(change):
    paper, other = decoder_phase(), decoder_phase(**change)
    other.module.load_state_dict(scrambled(paper.module).state_dict(), strict=False)
    (loss, gradient), (other_loss, other_gradient) = map(loss_and_gradient, (paper, other))
    assert abs(loss - other_loss) > 1e-4
    assert not torch.allclose(gradient, other_gradient, atol=1e-6)


@pytest.mark.slow
def test_every_combination_of_switches_gives_every_parameter_a_gradient():
    """DDP fails on a parameter that takes no part."""
    cases = [(RANDOM_GPT2, values) for values in itertools.product([True, False], repeat=4)]
    for model, values in [*cases, (RANDOM_BERT, [True] * 4), (RANDOM_BERT, [False] * 4)]:
        changes = {f"decoder__{s}": on for s, on in zip(SWITCHES, values, strict=True)}
        phase = decoder_phase(decoder__model=model, **changes)
        assert loss_and_gradient(phase)[0] > 0
        assert [n for n, p in phase.module.named_parameters() if p.grad is None] == []


def test_a_long_conversation_is_windowed_so_that_each_turn_is_learnt_once():
    whole, cut = decoder_phase(), decoder_phase(decoder__max_tokens=36)
    assert len(cut.train_examples) > len(whole.train_examples)
    learnt = [[u.ids for w in p.train_examples for u in w if u.is_target] for p in (whole, cut)]
    assert learnt[0] == learnt[1]
