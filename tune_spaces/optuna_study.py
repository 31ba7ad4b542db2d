"""Use Optuna to propose a stage's next trial, and to rank its parameters by importance."""

from collections.abc import Sequence
from typing import Any

import optuna
from optuna.trial import TrialState, create_trial

from tune_spaces.space import SearchStage
from tune_spaces.trial import TrialRecord

_RANDOM_TRIALS = 4
_STATES = {"finished": TrialState.COMPLETE, "stopped": TrialState.PRUNED}


def _build_study(stage: SearchStage, trials: Sequence[TrialRecord], seed: int = 0) -> optuna.Study:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(
        direction="maximize" if stage.objective.higher_is_better else "minimize",
        sampler=optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=seed),
    )
    for trial in trials:
        if trial.stage != stage.name or trial.status not in _STATES or trial.score is None:
            continue
        try:
            frozen = create_trial(
                state=_STATES[trial.status],
                params=trial.values,
                distributions=stage.distributions,
                value=trial.score if trial.status == "finished" else None,
                intermediate_values={round(done): score for done, score in trial.curve},
            )
        except ValueError:  # The paper's settings may lie outside a narrowed space.
            continue
        study.add_trial(frozen)
    return study


def propose(stage: SearchStage, trials: Sequence[TrialRecord], seed: int) -> dict[str, Any]:
    """The study is rebuilt from the records each time, so a resumed sweep forgets nothing."""
    return _build_study(stage, trials, seed % 2**32).ask(stage.distributions).params


def importances(stage: SearchStage, trials: Sequence[TrialRecord]) -> dict[str, float]:
    """Return fANOVA importances, or nothing if too few trials have finished."""
    study = _build_study(stage, trials)
    scores = {trial.value for trial in study.get_trials(states=[TrialState.COMPLETE])}
    if len(scores) < 3:
        return {}
    evaluator = optuna.importance.FanovaImportanceEvaluator(seed=0)
    return optuna.importance.get_param_importances(study, evaluator=evaluator)
