"""Searches one stage on Ray Tune: Optuna proposes the trials, and ASHA stops the weak ones."""

import logging
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from zlib import crc32

from ray import tune
from ray.tune.schedulers import ASHAScheduler, TrialScheduler
from ray.tune.search import ConcurrencyLimiter, Searcher

from ray_jobs.cluster.driver_node import driver_environment, driver_node_resources
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.tune.trainable import StageConfig, run_trial
from ray_jobs.tune.trial_log import TrialLog
from tune_spaces.optuna_study import propose
from tune_spaces.space import SearchStage, expand_lists
from warmline.settings import flatten

_TUNE_VARIABLES = {"TUNE_DISABLE_STRICT_METRIC_CHECKING": "1", "TUNE_DISABLE_SIGINT_HANDLER": "1"}


def search(config: StageConfig, trial_log: TrialLog, trials: int, concurrency: int) -> None:
    """Run those of the stage's ``trials`` that have not ended already."""
    job, stage = config.job, config.stage
    ended = {trial.number for trial in trial_log.of_stage(stage)}
    missing = set(range(trials)) - ended
    if not missing or (0 in ended and time.time() > config.deadline):
        return
    logging.getLogger("ray.tune").setLevel(logging.CRITICAL)
    with tempfile.TemporaryDirectory() as stop_folder, environment_variables(_TUNE_VARIABLES):
        trainable = tune.with_parameters(
            run_trial,
            shared=config,
            stop_folder=Path(stop_folder),
            environment=driver_environment(job.plan.options.wait),
        )
        tuner = tune.Tuner(
            tune.with_resources(trainable, driver_node_resources()),
            tune_config=tune.TuneConfig(
                num_samples=len(missing),
                search_alg=ConcurrencyLimiter(_TpeSearcher(config, trial_log, trials), concurrency),
                scheduler=CooperativeAsha(stage, trial_log, Path(stop_folder)),
                reuse_actors=True,
                trial_dirname_creator=lambda trial: trial.config["trial"],
            ),
            run_config=tune.RunConfig(
                name=stage.name,
                storage_path=job.storage.tensorboard_path(job.name),
                storage_filesystem=job.storage.files,
                callbacks=[_TrialLogCallback(stage, trial_log)],
                verbose=0,
            ),
        )
        tuner.fit()


class _NotPickled:
    """Tune pickles its parts in order to restore them. A sweep resumes from its log instead."""

    def __getstate__(self) -> dict[str, Any]:
        return {}


class _TpeSearcher(_NotPickled, Searcher):
    """Trial 0 has the paper's settings, and Optuna proposes the others."""

    def __init__(self, config: StageConfig, trial_log: TrialLog, trials: int) -> None:
        super().__init__()
        self.config, self.trial_log, self.trials = config, trial_log, trials

    def suggest(self, trial_id: str) -> Any:
        stage, settings = self.config.stage, self.config.job.plan.settings
        taken = {trial.number for trial in self.trial_log.of_stage(stage)}
        number = min(set(range(len(taken) + 1)) - taken)
        if number == 0:
            current = expand_lists(dict(flatten(settings.to_dict())))
            values = {key: current[key] for key in stage.parameters}
        elif number >= self.trials or time.time() > self.config.deadline:
            return Searcher.FINISHED
        else:
            seed = crc32(f"{settings.run.seed}/{stage.name}/{number}".encode())
            values = propose(stage, self.trial_log.trials, seed)
        trial = self.trial_log.begin(stage, number, values)
        return {**values, "trial": trial.name, "run_id": trial.run_id}

    def on_trial_complete(self, trial_id: str, result: Any = None, error: bool = False) -> None:
        """Results reach the next proposal through the trial log."""


class CooperativeAsha(_NotPickled, ASHAScheduler):
    """Asks a weak trial to stop. If Tune killed it, its Train workers could keep their CPUs."""

    def __init__(self, stage: SearchStage, trial_log: TrialLog, stop_folder: Path) -> None:
        super().__init__(
            time_attr="done_percent",
            metric=stage.objective.name,
            mode="max" if stage.objective.higher_is_better else "min",
            max_t=101,
            grace_period=15,
            reduction_factor=2,
        )
        self.trial_log, self.stop_folder = trial_log, stop_folder
        # A resumed sweep replays its ended trials, so that new ones are ranked against them.
        for trial in trial_log.of_stage(stage):
            ended: Any = SimpleNamespace(trial_id=trial.name)
            self.on_trial_add(None, ended)  # type: ignore[arg-type]
            for done, score in trial.curve:
                result = {"done_percent": done, stage.objective.name: score}
                super().on_trial_result(None, ended, result)  # type: ignore[arg-type]

    def on_trial_result(self, tune_controller: Any, trial: Any, result: dict[str, Any]) -> str:
        is_weak = super().on_trial_result(tune_controller, trial, result) == TrialScheduler.STOP
        record = self.trial_log.named(trial.config["trial"])
        if is_weak and record.number > 0:
            (self.stop_folder / record.name).touch()
        return TrialScheduler.CONTINUE


class _TrialLogCallback(_NotPickled, tune.Callback):
    def __init__(self, stage: SearchStage, trial_log: TrialLog) -> None:
        self.stage, self.trial_log = stage, trial_log

    def on_trial_result(
        self, iteration: int, trials: Any, trial: Any, result: Any, **_: Any
    ) -> None:
        record = self.trial_log.named(trial.config["trial"])
        record.seconds = result["time_total_s"]
        record.checkpoint = result.get("checkpoint_path", "")
        if self.stage.objective.name in result:
            record.curve.append((result["done_percent"], result[self.stage.objective.name]))

    def on_trial_complete(self, iteration: int, trials: Any, trial: Any, **_: Any) -> None:
        record = self.trial_log.named(trial.config["trial"])
        record.status = "finished" if record.checkpoint else "stopped"
        self.trial_log.end(self.stage, record)

    def on_trial_error(self, iteration: int, trials: Any, trial: Any, **_: Any) -> None:
        record = self.trial_log.named(trial.config["trial"])
        # `trial.get_error()` looks in storage, which the error has not reached yet.
        text = Path(trial.error_file).read_text(errors="replace") if trial.error_file else ""
        lines = text.strip().splitlines()
        record.status, record.error = "failed", lines[-1] if lines else "its process died"
        self.trial_log.end(self.stage, record)
