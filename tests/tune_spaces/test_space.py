import math
from statistics import median

import pytest

from corpora.errors import InputError
from tune_spaces.objectives import OBJECTIVES
from tune_spaces.optuna_study import importances, propose
from tune_spaces.report import render_sweep_report, stage_summary
from tune_spaces.space import load_space
from tune_spaces.trial import TrialRecord, best_trial
from warmline.bundle.families import FAMILIES
from warmline.settings import flatten, resolve, with_values


def space(tmp_path, text=None, family="csd"):
    defaults = dict(flatten(resolve(FAMILIES[family], "full", {}).to_dict()))

    def check(values):
        changed = {k: v for k, v in with_values(defaults, values).items() if v != defaults[k]}
        resolve(FAMILIES[family], "full", changed)

    file = tmp_path / "space.yaml" if text else None
    if file:
        file.write_text(text)
    return load_space(family, file, defaults, check)


def test_the_built_in_spaces_cover_lambda_gamma_and_the_rates(tmp_path):
    masks, weights = space(tmp_path)
    assert len(masks.parameters) == 5 + 5 + 1 + 1
    rate = weights.distributions["decoder.schedule.learning_rate"]
    assert (rate.low, rate.high, rate.log) == (2.6e-5 / 4, 2.6e-5 * 4, True)
    [dcks] = space(tmp_path, family="dcks")
    assert set(dcks.parameters) == {"emotion.gamma", "schedule.learning_rate"}


def test_a_file_narrows_drops_and_adds(tmp_path):
    text = """gamma:
      decoder.gamma.1: null
      decoder.schedule.learning_rate: {low: 1e-5, high: 1e-4}
      decoder.schedule.batch_size: {choices: [4, 8]}"""
    masks, weights = space(tmp_path, text)
    assert len(masks.parameters) == 12
    values = propose(weights, [], seed=0)
    assert "decoder.gamma.1" not in values
    assert 1e-5 <= values["decoder.schedule.learning_rate"] <= 1e-4
    assert values["decoder.schedule.batch_size"] in (4, 8)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lamda: {}", "Did you mean 'lambda'"),
        ("lambda: {mask.keywrd.0: {low: 0, high: 1}}", "Did you mean 'mask.keyword.0'"),
        ("lambda: {mask.keyword.0: {low: 0, high: 2}}", "five ratios from 0 to 1"),
        ("lambda: {mask.keyword.0: {low: 0.9, high: 0.1}}", "low <= high"),
        ("lambda: {mask.keyword.0: {low: 0, high: 1, log: true}}", "low > 0"),
        ("lambda: {mask.keyword.0: {low: 0, high: 1, logs: true}}", "Did you mean 'log'"),
        ("lambda: {mask.keyword.0: 0.5}", "give {low"),
        ("lambda: {mask.keyword.0: {low: a, high: 1}}", "mask.keyword.0"),
        ("gamma: {mask.keyword.0: {low: 0, high: 1}}", "this stage cannot sweep it"),
        ("gamma: {decoder.schedule.max_valid: {choices: [1]}}", "this stage cannot sweep it"),
        ("replace: true", "nothing to sweep"),
    ],
)
def test_a_bad_space_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        space(tmp_path, text)


def test_no_objective_reads_a_masked_or_weighted_loss():
    phases = {
        "keyword_encoder": {"masked_token_loss": 0.0},
        "emotion": {"macro_f1": 30.0},
        "strategy": {"macro_f1": 60.0},
        "last": {"loss": 0.0, "reply_loss": 3.0, "emotion_accuracy": 25.0},
    }
    assert [objective.score(phases) for objective in OBJECTIVES.values()] == [45, 3, 2.5]


@pytest.mark.slow
def test_proposals_close_in_on_what_matters_and_the_report_says_so(tmp_path):
    stage, trials = space(tmp_path)[1], []
    for number in range(30):
        values = propose(stage, trials, seed=number)
        loss = abs(math.log(values["decoder.gamma.1"] / 10))
        trials.append(TrialRecord("gamma", number, values, status="finished", curve=[(100, loss)]))
    # Random proposals would have a median of 2.3.
    assert median(trial.score for trial in trials[-15:]) < 1.3
    weights = importances(stage, trials)
    assert max(weights, key=weights.get) == "decoder.gamma.1"
    assert best_trial(stage, trials).name in stage_summary(stage, trials)

    trials.append(TrialRecord("gamma", 30, values, status="failed", error="<script>x</script>"))
    trials.append(TrialRecord("gamma", 31, values, status="stopped", curve=[(33, -1.0)]))
    assert best_trial(stage, trials).number < 30
    page = render_sweep_report("<b>", "", [stage], trials)
    assert page.count("<svg") == 3
    assert "<script" not in page
    assert "src=" not in page


def test_the_papers_settings_win_a_tie(tmp_path):
    stage = space(tmp_path)[0]
    trials = [TrialRecord("lambda", n, {}, status="finished", curve=[(100, 50.0)]) for n in (1, 0)]
    assert stage_summary(stage, trials).startswith("No trial beat the paper's settings")
