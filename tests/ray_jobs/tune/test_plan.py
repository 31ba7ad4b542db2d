"""What a sweep settles, or refuses, before Ray starts."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from corpora.errors import InputError
from ray_jobs.cluster.placement import Capacity, Node, WorkerPlacement
from ray_jobs.data.corpus import read_corpus
from ray_jobs.options import CsdOptions, SweepOptions
from ray_jobs.sweep import sweep_csd
from ray_jobs.train_csd import plan_csd
from ray_jobs.tune.plan import place_trials, plan_sweep
from ray_jobs.tune.search import CooperativeAsha
from ray_jobs.tune.trainable import TrialValidationCallback
from tune_spaces.trial import TrialRecord
from warmline.training.loop import Progress

OPTIONS = CsdOptions(preset="tiny", limit=2, dry_run=True)


@pytest.fixture(scope="module")
def sweep():
    corpus = read_corpus("csd", OPTIONS)
    return plan_sweep(plan_csd(OPTIONS, corpus), corpus, SweepOptions(trials=9))


@pytest.fixture
def stages(sweep):
    return sweep.stages


def test_trials_fill_the_cluster_and_too_many_are_refused_with_the_numbers(sweep):
    capacity = Capacity((Node(8, 0),), False)
    plan = replace(sweep.plan, capacity=capacity, options=CsdOptions(workers=2))
    assert place_trials(plan, 16, None) == (WorkerPlacement(2, 1, False), 4)
    assert place_trials(plan, 4, None) == (WorkerPlacement(2, 2, False), 2)
    with pytest.raises(InputError, match="need 10 CPUs; there are 8"):
        place_trials(plan, 16, 5)


def test_a_setting_that_the_user_gave_is_not_swept():
    options = OPTIONS.with_settings({"mask.keyword": [1, 1, 1, 1, 1]})
    swept = sweep_csd(options, SweepOptions())["space"]["lambda"]
    assert "mask.emotion.0" in swept
    assert not any(name.startswith("mask.keyword") for name in swept)


def test_trials_are_shared_between_the_stages_that_the_corpus_has(sweep):
    labelled = sweep.for_phases(["emotion_encoder", "emotion", "decoder"])
    assert labelled.stage_trials == {"lambda": 5, "gamma": 4}
    assert "mask.keyword.0" not in labelled.stages[0].parameters
    assert sweep.for_phases(["decoder"]).stage_trials == {"gamma": 9}


@pytest.mark.parametrize("trials", [1, 2, 3])
def test_every_stage_searches_however_few_the_trials(sweep, trials):
    few = replace(sweep, trials=trials).for_phases(["emotion_encoder", "emotion", "decoder"])
    assert few.stage_trials == {"lambda": 2, "gamma": 2}


def test_a_switch_can_be_swept_and_its_ratios_with_it(tmp_path):
    (space := tmp_path / "space.yaml").write_text(
        "lambda: {mask.progressive: {choices: [true, false]}}\n"
        "gamma: {decoder.cross_attention: {choices: [true, false]}}"
    )
    swept = sweep_csd(OPTIONS, SweepOptions(space=space))["space"]
    assert {"mask.progressive", "mask.keyword.0"} <= swept["lambda"].keys()
    assert "(True, False)" in swept["gamma"]["decoder.cross_attention"]


@pytest.mark.parametrize(
    ("number", "loss", "stopped"), [(3, 9, True), (3, 1, False), (0, 9, False)]
)
def test_a_weak_trial_is_stopped_but_never_the_papers(stages, tmp_path, number, loss, stopped):
    past = [
        TrialRecord("gamma", at, {}, status="finished", curve=[(33, 2.0 + at)]) for at in (1, 2)
    ]
    running = TrialRecord("gamma", number, {})
    trial_log = SimpleNamespace(of_stage=lambda _: past, named=lambda _: running)
    asha = CooperativeAsha(stages[1], trial_log, tmp_path)
    trial = SimpleNamespace(trial_id="new", config={"trial": running.name})
    asha.on_trial_add(None, trial)
    asha.on_trial_result(None, trial, {"done_percent": 33, "reply_loss": loss})
    assert (tmp_path / running.name).exists() == stopped


def test_a_trial_stops_at_any_validation_past_the_budget(stages, tmp_path):
    validation = Progress("keyword_encoder", 1, 1, 0, {}, {"masked_token_loss": 1.0})
    assert TrialValidationCallback(stages[0], tmp_path / "stop", deadline=float("inf"))(validation)
    assert not TrialValidationCallback(stages[0], tmp_path / "stop", deadline=0)(validation)
