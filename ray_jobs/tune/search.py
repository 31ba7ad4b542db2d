"""One stage on Ray Tune: Optuna proposes, and ASHA stops the weak."""

import logging
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from zlib import crc32

from ray import tune
from ray.train import Checkpoint
from ray.tune.schedulers import ASHAScheduler, TrialScheduler
from ray.tune.search import ConcurrencyLimiter, Searcher

from ray_jobs.cluster.driver_node import driver_environment, driver_node_resources
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.train.course import RecipeMaker
from ray_jobs.train.job import Job
from ray_jobs.tune.trainable import Brief, run_trial
from ray_jobs.tune.trial_log import TrialLog
from tune_spaces.history import propose
from tune_spaces.space import Stage, elements
from warmline.settings import flatten


@dataclass(frozen=True)
class Allowance:
    trials: int
    concurrency: int
    # By time.time(). Past it, no trial begins and all but the paper's are stopped.
    deadline: float


class _Unsaved:
    """Tune pickles its parts to restore them. A sweep resumes from its ledger instead."""

    def __getstate__(self) -> dict[str, Any]:
        return {}


class _Proposer(_Unsaved, Searcher):
    def __init__(self, job: Job, stage: Stage, ledger: TrialLog, allowance: Allowance) -> None:
        super().__init__()
        self.job, self.stage, self.ledger, self.allowance = job, stage, ledger, allowance

    def suggest(self, trial_id: str) -> Any:
        stage, settings = self.stage, self.job.plan.settings
        taken = {trial.number for trial in self.ledger.of(stage)}
        number = min(set(range(len(taken) + 1)) - taken)
        late = time.time() > self.allowance.deadline
        if number and (late or number >= self.allowance.trials):
            return Searcher.FINISHED
        if number:
            seed = crc32(f"{settings.run.seed}/{stage.name}/{number}".encode())
            values = propose(stage, self.ledger.trials, seed)
        else:
            current = elements(dict(flatten(settings.to_dict())))
            values = {key: current[key] for key in stage.parameters}
        trial = self.ledger.begin(stage, number, values)
        return {**values, "trial": trial.name, "run_id": trial.run_id}

    def on_trial_complete(self, trial_id: str, result: Any = None, error: bool = False) -> None:
        """The ledger knows already."""


class _GentleAsha(_Unsaved, ASHAScheduler):
    """Asks a trial to stop. If Tune killed it, its Train workers could keep their CPUs."""

    def __init__(self, stage: Stage, ledger: TrialLog, stops: Path) -> None:
        super().__init__(
            time_attr="done_percent",
            metric=stage.objective.name,
            mode="max" if stage.objective.higher_is_better else "min",
            max_t=101,
            grace_period=15,
            reduction_factor=2,
        )
        self.ledger, self.stops = ledger, stops
        for trial in ledger.of(stage):
            past: Any = SimpleNamespace(trial_id=trial.name)
            self.on_trial_add(None, past)  # type: ignore[arg-type]
            for done, score in trial.curve:
                result = {"done_percent": done, stage.objective.name: score}
                super().on_trial_result(None, past, result)  # type: ignore[arg-type]

    def on_trial_result(self, tune_controller: Any, trial: Any, result: dict[str, Any]) -> str:
        weak = super().on_trial_result(tune_controller, trial, result) == TrialScheduler.STOP
        record = self.ledger.named(trial.config["trial"])
        if record.number and weak:
            (self.stops / record.name).touch()
        return TrialScheduler.CONTINUE


class _Recorder(_Unsaved, tune.Callback):
    def __init__(self, stage: Stage, ledger: TrialLog) -> None:
        self.stage, self.ledger = stage, ledger

    def on_trial_result(
        self, iteration: int, trials: Any, trial: Any, result: Any, **_: Any
    ) -> None:
        record = self.ledger.named(trial.config["trial"])
        record.seconds, record.checkpoint = (
            result["time_total_s"],
            result.get("checkpoint_path", ""),
        )
        if self.stage.objective.name in result:
            record.curve.append((result["done_percent"], result[self.stage.objective.name]))

    def on_trial_complete(self, iteration: int, trials: Any, trial: Any, **_: Any) -> None:
        record = self.ledger.named(trial.config["trial"])
        record.status = "finished" if record.checkpoint else "stopped"
        self.ledger.end(self.stage, record)

    def on_trial_error(self, iteration: int, trials: Any, trial: Any, **_: Any) -> None:
        record = self.ledger.named(trial.config["trial"])
        # `trial.get_error()` looks in storage, which the error has not reached yet.
        text = Path(trial.error_file).read_text(errors="replace") if trial.error_file else ""
        lines = text.strip().splitlines()
        record.status, record.error = "failed", lines[-1] if lines else "its process died"
        self.ledger.end(self.stage, record)


def search(
    job: Job,
    stage: Stage,
    make_recipe: RecipeMaker,
    start: Checkpoint | None,
    ledger: TrialLog,
    allowance: Allowance,
) -> None:
    """Run those of the stage's trials that the ledger lacks."""
    ended = {trial.number for trial in ledger.of(stage)}
    if not (missing := set(range(allowance.trials)) - ended):
        return
    if 0 in ended and time.time() > allowance.deadline:
        return
    environment = driver_environment(job.plan.options.wait)
    logging.getLogger("ray.tune").setLevel(logging.CRITICAL)
    quiet = {"TUNE_DISABLE_STRICT_METRIC_CHECKING": "1", "TUNE_DISABLE_SIGINT_HANDLER": "1"}
    with tempfile.TemporaryDirectory() as stops, environment_variables(quiet):
        brief = Brief(job, stage, make_recipe, start, Path(stops), allowance.deadline, environment)
        proposer = _Proposer(job, stage, ledger, allowance)
        tune.Tuner(
            tune.with_resources(
                tune.with_parameters(run_trial, brief=brief), driver_node_resources()
            ),
            tune_config=tune.TuneConfig(
                num_samples=len(missing),
                search_alg=ConcurrencyLimiter(proposer, allowance.concurrency),
                scheduler=_GentleAsha(stage, ledger, Path(stops)),
                trial_dirname_creator=lambda trial: trial.config["trial"],
            ),
            run_config=tune.RunConfig(
                name=stage.name,
                storage_path=job.storage.tensorboard(job.name),
                storage_filesystem=job.storage.files,
                callbacks=[_Recorder(stage, ledger)],
                verbose=0,
            ),
        ).fit()
