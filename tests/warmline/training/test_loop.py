import sys
from datetime import timedelta
from itertools import count
from types import SimpleNamespace

import pytest
import torch
import torch.distributed as dist
from torch.multiprocessing import start_processes

from models.schedule import Schedule
from tests.tiny_csd import CONVERSATIONS, fp32_loop, tiny_recipe
from warmline.training import shares
from warmline.training.batches import epoch_batches
from warmline.training.checkpoint import DamagedCheckpoint, PhaseState, RunState
from warmline.training.loop import Diverged, Loop, LoopCallback
from warmline.training.precision import common_precision
from warmline.training.settings import LoopSettings
from warmline.training.shares import deal


class Recorder(LoopCallback):
    def __init__(self, folder=None):
        self.steps, self.saved, self.folder = [], [], folder

    def progress(self, progress):
        self.steps.append(progress)

    def checkpoint(self, state):
        if self.folder:
            self.saved.append(self.folder / str(len(self.saved)))
            state.save(self.saved[-1])


def odd_run(balance="never", **changes):
    """3 conversations, 5 pairs and 5 replies in batches of 2 or 3: a worker is sometimes idle."""
    recipe = tiny_recipe(
        CONVERSATIONS[:3],
        encoder__schedule__batch_size=2,
        classifier__schedule__batch_size=3,
        decoder__schedule__batch_size=2,
        decoder__schedule__epochs=2,
        **changes,
    )
    recorder = Recorder()
    loop, state = Loop(LoopSettings("fp32", balance=balance), 0, callback=recorder), RunState()
    if balance == "always":
        state.speeds = dict(zip(loop.shares.kinds, (0.4, 1.0), strict=True))
    loop.run(recipe, state)
    return [step.train for step in recorder.steps], state.metrics


def assert_same_run(run, other):
    for step, other_step in zip(run[0], other[0], strict=True):
        assert step == pytest.approx(other_step, rel=2e-3, abs=1e-5)
    assert run[1].keys() == other[1].keys()
    for phase, metrics in run[1].items():
        assert metrics == pytest.approx(other[1][phase], rel=2e-3)


def run_with_a_slow_worker(folder):
    """This worker's share of 8 examples, and the weights of an unbroken and a resumed run."""
    settings = LoopSettings("fp32", checkpoint_steps=1, balance="always")
    changes = {"encoder__schedule__batch_size": 8, "encoder__schedule__epochs": 2}
    recipe, recorder = tiny_recipe(dropout=0.1, **changes), Recorder(folder)
    only = recipe.phase_names[:2]
    loop = Loop(settings, 0, callback=recorder)
    # The clock is the only thing that is made up: the first worker takes three times as long.
    with pytest.MonkeyPatch.context() as patch:
        ticks = count(step=3 if dist.get_rank() == 0 else 1)
        patch.setattr(shares, "time", SimpleNamespace(perf_counter=ticks.__next__))
        unbroken = loop.run(recipe, only=only)
    resumed = Loop(settings, 0).run(recipe, RunState.load(recorder.saved[0]), only)
    return len(loop.shares.of(range(8))), unbroken.finished, resumed.finished


def run_as_worker(rank, folder):
    store, timeout = f"file://{folder}/rendezvous", timedelta(minutes=5)
    dist.init_process_group("gloo", store, timeout, rank=rank, world_size=2)
    try:
        return odd_run(), odd_run("always"), run_with_a_slow_worker(folder / str(rank))
    finally:
        dist.destroy_process_group()


def second_worker(_, folder):
    torch.set_num_threads(1)
    torch.save(run_as_worker(1, folder), f"{folder}/run.pt")


@pytest.fixture(scope="module")
def single_worker_run():
    return odd_run()


@pytest.fixture(scope="module")
def two_worker_runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
        second = start_processes(second_worker, (folder,), join=False, daemon=True)
        first = run_as_worker(0, folder)
    second.join()
    return first, torch.load(folder / "run.pt")


@pytest.mark.slow
def test_two_workers_give_the_losses_and_metrics_of_one(single_worker_run, two_worker_runs):
    for equal_shares, unequal_shares, _ in two_worker_runs:
        assert_same_run(single_worker_run, equal_shares)
        assert_same_run(single_worker_run, unequal_shares)


@pytest.mark.slow
def test_a_slow_worker_gets_less_and_a_resumed_run_keeps_the_shares(two_worker_runs):
    (slow, unbroken, resumed), (fast, *_) = (runs[2] for runs in two_worker_runs)
    assert (slow, fast) == (2, 6)
    torch.testing.assert_close(resumed, unbroken, atol=0, rtol=0)


def test_equal_workers_are_dealt_examples_in_turn_and_unequal_ones_finish_together():
    assert deal(5, (1.0, 1.0)) == [[0, 2, 4], [1, 3]]
    hands = deal(112, (1.0,) * 4 + (0.4,) * 4)
    assert list(map(len, hands)) == [20] * 4 + [8] * 4
    assert sorted(at for hand in hands for at in hand) == list(range(112))


def test_a_scaled_batch_trains_as_that_batch_does_at_the_square_root_of_the_scale():
    def steps(scale, **schedule):
        recipe, recorder = tiny_recipe(encoder__schedule=Schedule(**schedule)), Recorder()
        loop = Loop(LoopSettings("fp32", batch_scale=scale), 0, callback=recorder)
        loop.run(recipe, only=["keyword_encoder"])
        return [step.train for step in recorder.steps], {}

    scaled = steps(4, batch_size=1, learning_rate=1e-3, max_steps=12)
    assert len(scaled[0]) == 3
    assert_same_run(scaled, steps(1, batch_size=4, learning_rate=2e-3, max_steps=3))


@pytest.mark.slow
def test_micro_batches_change_nothing(single_worker_run):
    parts = ("encoder", "classifier", "decoder")
    changes = {f"{part}__schedule__micro_batch_size": 1 for part in parts}
    assert_same_run(single_worker_run, odd_run(**changes))


@pytest.mark.slow
def test_a_run_resumed_anywhere_ends_with_the_same_weights(tmp_path):
    def recipe():
        return tiny_recipe(
            dropout=0.1, decoder__schedule__epochs=3, decoder__schedule__batch_size=2
        )

    recorder, settings = Recorder(tmp_path), LoopSettings("fp32", checkpoint_steps=1)
    unbroken = Loop(settings, 0, callback=recorder).run(recipe())
    middle_of_an_encoder, between_phases, second_decoder_epoch = 0, 3, -4
    for at in (middle_of_an_encoder, between_phases, second_decoder_epoch):
        resumed = fp32_loop().run(recipe(), RunState.load(recorder.saved[at]))
        torch.testing.assert_close(resumed.finished, unbroken.finished, atol=0, rtol=0)
        assert resumed.metrics == unbroken.metrics


def test_a_phase_keeps_the_batch_that_a_larger_group_began_it_with():
    recorder = Recorder()
    state = RunState(position=PhaseState(batch_size=5))
    recipe = tiny_recipe(encoder__schedule__batch_size=1)
    fp32_loop(callback=recorder).run(recipe, state, only=["keyword_encoder", "emotion_encoder"])
    steps = {step.phase: step.steps for step in recorder.steps}
    assert steps == {"keyword_encoder": 2, "emotion_encoder": 7}


@pytest.mark.parametrize("ending", [b"", b"\0\0\0\0"])
def test_a_checkpoint_cut_short_or_zeroed_is_refused(tmp_path, ending):
    RunState({"decoder": {"weight": torch.ones(9)}}).save(tmp_path)
    file = tmp_path / "finished.decoder.safetensors"
    file.write_bytes(file.read_bytes()[:-4] + ending)
    with pytest.raises(DamagedCheckpoint):
        RunState.load(tmp_path)


def test_a_lost_phase_is_trained_again_with_only_the_phases_that_read_it(tmp_path):
    unbroken, recorder = fp32_loop().run(tiny_recipe()), Recorder()
    unbroken.save(tmp_path)
    (tmp_path / "finished.emotion_encoder.safetensors").unlink()
    resumed = fp32_loop(callback=recorder).run(tiny_recipe(), RunState.recover([tmp_path]))
    assert {step.phase for step in recorder.steps} == {"emotion_encoder", "emotion", "decoder"}
    torch.testing.assert_close(resumed.finished, unbroken.finished, atol=0, rtol=0)


def test_training_stops_early_and_keeps_the_best_weights():
    schedule = Schedule(epochs=80, batch_size=4, learning_rate=1e-2, warmup=0, patience=2)
    recipe, recorder = tiny_recipe(decoder__schedule=schedule), Recorder()
    recipe.train, recipe.valid = CONVERSATIONS[:2], CONVERSATIONS[2:]
    loop = fp32_loop(callback=recorder)
    state = loop.run(recipe)
    losses = [step.valid["reply_loss"] for step in recorder.steps if step.phase == "decoder"]
    assert len(losses) == losses.index(min(losses)) + 3 < 80
    kept = loop.validate(recipe.phase("decoder", state.finished, loop.workers))
    assert kept["reply_loss"] == pytest.approx(min(losses))


def test_a_loss_that_is_not_a_number_names_the_learning_rate():
    recipe = tiny_recipe(encoder__schedule__learning_rate=1e30, encoder__schedule__epochs=3)
    with pytest.raises(Diverged, match=r"keyword_encoder.*Lower encoder\.schedule\.learning_rate"):
        fp32_loop().run(recipe)


def test_bf16_follows_fp32():
    losses = []
    for precision in ("fp32", "bf16"):
        recorder = Recorder()
        Loop(LoopSettings(precision), 0, callback=recorder).run(tiny_recipe(), only=["decoder"])
        losses.append(recorder.steps[-1].valid["reply_loss"])
    assert losses[0] != losses[1]
    assert losses[0] == pytest.approx(losses[1], rel=0.02)


def test_a_mixed_group_takes_the_precision_that_all_have():
    assert common_precision(["bf16", "fp16", "bf16"]) == "fp16"
    assert common_precision(["bf16", "fp32"]) == "fp32"


def test_batches_hold_every_example_once_with_little_padding():
    lengths = [at * 37 % 100 + 1 for at in range(1001)]
    batches = epoch_batches(lengths, 16, "a")
    assert sorted(at for batch in batches for at in batch) == list(range(1001))
    assert sum(len(b) * max(lengths[at] for at in b) for b in batches) < 1.06 * sum(lengths)
    assert batches == epoch_batches(lengths, 16, "a") != epoch_batches(lengths, 16, "b")


def test_noam_rises_and_then_falls_with_the_square_root():
    factors = [Schedule(warmup=0.1, decay="noam").rate_factor(at, 100) for at in (0, 9, 39)]
    assert factors == pytest.approx([0.1, 1, 0.5])
