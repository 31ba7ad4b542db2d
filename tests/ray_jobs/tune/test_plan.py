"""What a sweep settles, or refuses, before Ray starts."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from corpora.errors import InputError
from ray_jobs.cluster.placement import Capacity, Node, Placement
from ray_jobs.options import JobOptions
from ray_jobs.sweep import SweepOptions, sweep
from ray_jobs.train_csd import csd_course
from ray_jobs.tune.plan import share_out, side_by_side
from ray_jobs.tune.search import _GentleAsha
from ray_jobs.tune.trainable import _Referee
from tune_spaces.space import load_space
from tune_spaces.trial import Trial
from warmline.settings import flatten
from warmline.training.loop import Progress

OPTIONS = JobOptions(preset="tiny", limit=2, dry_run=True)


@pytest.fixture(scope="module")
def plan():
    return csd_course(OPTIONS, None).plan


@pytest.fixture(scope="module")
def stages(plan):
    return load_space("csd", None, dict(flatten(plan.settings.to_dict())), plan.changed)


def test_trials_fill_the_cluster_and_too_many_are_refused_with_the_numbers(plan):
    plan = replace(plan, capacity=Capacity((Node(8, 0),), False), options=JobOptions(workers=2))
    assert side_by_side(plan, 16, None) == (Placement(2, 1, False), 4)
    assert side_by_side(plan, 4, None) == (Placement(2, 2, False), 2)
    with pytest.raises(InputError, match="need 10 CPUs; there are 8"):
        side_by_side(plan, 16, 5)


def test_a_setting_that_the_user_gave_is_not_swept():
    options = replace(OPTIONS, assignments=("mask.keyword=[1,1,1,1,1]",))
    swept = sweep(csd_course(options, None), SweepOptions())["space"]["lambda"]
    assert "mask.emotion.0" in swept
    assert not any(name.startswith("mask.keyword") for name in swept)


def test_trials_are_shared_between_the_stages_that_the_corpus_has(stages):
    labelled = share_out(stages, ["emotion_encoder", "emotion", "decoder"], 9)
    assert [(stage.name, trials) for stage, trials in labelled] == [("lambda", 5), ("gamma", 4)]
    assert "mask.keyword.0" not in labelled[0][0].parameters
    assert [(s.name, trials) for s, trials in share_out(stages, ["decoder"], 9)] == [("gamma", 9)]


@pytest.mark.parametrize(
    ("number", "loss", "stopped"), [(3, 9, True), (3, 1, False), (0, 9, False)]
)
def test_a_weak_trial_is_stopped_but_never_the_papers(stages, tmp_path, number, loss, stopped):
    past = [Trial("gamma", at, {}, status="finished", curve=[(33, 2.0 + at)]) for at in (1, 2)]
    running = Trial("gamma", number, {})
    ledger = SimpleNamespace(of=lambda _: past, named=lambda _: running)
    asha = _GentleAsha(stages[1], ledger, tmp_path)
    trial = SimpleNamespace(trial_id="new", config={"trial": running.name})
    asha.on_trial_add(None, trial)
    asha.on_trial_result(None, trial, {"done_percent": 33, "reply_loss": loss})
    assert (tmp_path / running.name).exists() == stopped


def test_a_trial_stops_at_any_validation_past_the_budget(stages, tmp_path):
    validation = Progress("keyword_encoder", 1, 1, 0, {}, {"masked_token_loss": 1.0})
    assert _Referee(stages[0], tmp_path / "stop", deadline=float("inf"))(validation)
    assert not _Referee(stages[0], tmp_path / "stop", deadline=0)(validation)
