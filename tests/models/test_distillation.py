import pytest
import torch

from models.csd.config import RANDOM_BERT, RANDOM_GPT2
from models.csd.responder import CsdResponder
from models.dcks.responder import DcksResponder
from models.distillation import distillation_loss, student_weights
from models.responder import Request
from models.weights import weights_of
from tests import tiny_csd, tiny_dcks
from warmline.training.distributed import DistributedContext


def test_a_student_keeps_evenly_spaced_layers_with_the_first_and_the_last():
    weights = {f"{stack}.{at}.w": at for stack in ("lm.h", "extra.h") for at in range(12)}
    kept = student_weights(weights | {"head.w": -1}, r"lm\.h", 4)
    assert [kept.pop(f"lm.h.{at}.w") for at in range(4)] == [0, 4, 7, 11]
    assert kept == {"head.w": -1} | {f"extra.h.{at}.w": at for at in range(12)}


def test_distillation_costs_nothing_only_when_the_distributions_agree():
    logits = torch.randn(3, 7, generator=torch.Generator().manual_seed(0))
    assert distillation_loss(logits + 5, logits) == pytest.approx(0, abs=1e-5)
    assert distillation_loss(logits.flip(1), logits) > 0.1


def first_step(recipe):
    """A phase in training, and its losses on all of its examples."""
    phase = recipe.phase(recipe.phase_names[0], {}, DistributedContext())
    phase.module.train()
    return phase, phase.loss_sums(phase.collate(phase.train_examples, [], 0.0))


@pytest.mark.parametrize("decoder", [RANDOM_GPT2, RANDOM_BERT])
def test_a_csd_student_starts_from_its_teacher_and_has_only_a_decoder_to_learn(decoder):
    teacher = tiny_csd.trained(tiny_csd.tiny_recipe(decoder__model=decoder))
    recipe = tiny_csd.tiny_recipe(init=teacher, distil=True, decoder__layers=1)
    phase, sums = first_step(recipe)
    assert recipe.phase_names == ["decoder"]
    assert (len(phase.module.blocks), len(teacher.decoder.blocks)) == (1, 2)
    torch.testing.assert_close(*(weights_of(d.blocks[0]) for d in (phase.module, teacher.decoder)))
    sums["teacher"].backward()
    assert phase.module.marks.weight.grad.any()
    assert all(each.grad is None for each in teacher.decoder.parameters())


@pytest.mark.slow
def test_a_csd_student_comes_to_say_what_its_teacher_says(tmp_path):
    teacher = tiny_csd.memorised()
    changes = {"decoder__layers": 1, "decoder__schedule__min_steps": 80}
    tiny_csd.trained(tiny_csd.tiny_recipe(init=teacher, distil=True, **changes)).save(tmp_path)
    student = CsdResponder.load(tmp_path)
    requests = [Request(each.turns[:1], temperature=0) for each in tiny_csd.CONVERSATIONS]
    assert len(student.decoder.blocks) == 1
    assert student.respond(requests) == teacher.respond(requests)


@pytest.mark.slow
def test_a_dcks_student_draws_nearer_to_its_teacher(tmp_path):
    teacher = tiny_dcks.memorised()

    def recipe():
        changes = {"decoder_layers": 1, "schedule.min_steps": 30}
        return tiny_dcks.tiny_recipe(changes, init=teacher, distil=True)

    before = first_step(recipe())[1]["teacher"]
    tiny_csd.trained(recipe()).save(tmp_path)
    student = DcksResponder.load(tmp_path, tiny_dcks.WordSource())
    assert len(student.network.bart.model.decoder.layers) == len(student.network.refiners) == 1
    phase, _ = first_step(recipe())
    phase.module = student.network.train()
    assert phase.loss_sums(phase.collate(phase.train_examples, [], 0.0))["teacher"] < before / 2
