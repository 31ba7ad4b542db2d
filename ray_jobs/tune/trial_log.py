"""The driver's record of a sweep: its trials, their MLflow runs and their checkpoints."""

import logging
import sys
from dataclasses import asdict
from typing import Any

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from ray_jobs.train.job import Job, ray_job_tags
from tune_spaces.figures import format_value
from tune_spaces.space import SearchStage
from tune_spaces.trial import TrialRecord, best_trial
from warmline.progress import duration
from warmline.tracking.run import Run

log = logging.getLogger("warmline")
_RUN_STATUS = {"finished": "FINISHED", "stopped": "KILLED", "failed": "FAILED", "running": "KILLED"}


class TrialLog:
    """While it is entered, a terminal shows a live table. A log gets a line for each trial."""

    def __init__(self, job: Job, run: Run) -> None:
        self.job, self.run = job, run
        self.trials = [TrialRecord(**record) for record in job.trials]
        self._console = Console(file=sys.stderr)
        self._live = Live(console=self._console, get_renderable=self._table, refresh_per_second=1)

    def __enter__(self) -> "TrialLog":
        # A driver that died leaves its trials' MLflow runs marked as running.
        self.run.end_children()
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()
        self.run.end_children()

    def of_stage(self, stage: SearchStage) -> list[TrialRecord]:
        return [trial for trial in self.trials if trial.stage == stage.name]

    def named(self, name: str) -> TrialRecord:
        return next(trial for trial in self.trials if trial.name == name)

    def begin(self, stage: SearchStage, number: int, values: dict[str, Any]) -> TrialRecord:
        trial = TrialRecord(stage.name, number, values)
        # An interrupted trial of this name may have left checkpoints of other values.
        self.job.storage.delete_checkpoints(self.job.name, trial.name)
        child = self.run.child(trial.name)
        child.set_tags(ray_job_tags())
        child.log_parameters(values)
        trial.run_id = child.id
        self.trials.append(trial)
        return trial

    def end(self, stage: SearchStage, trial: TrialRecord) -> None:
        child = Run(trial.name, run_id=trial.run_id)
        for done, score in trial.curve:
            child.log_metrics({stage.objective.name: score}, round(done))
        child.end(_RUN_STATUS[trial.status])
        self.save()
        ended = [each for each in self.trials if each.status != "running"]
        winner = best_trial(stage, ended)
        for loser in ended:
            if loser.stage == stage.name and loser is not winner:
                self.job.storage.delete_checkpoints(self.job.name, loser.name)
        if not self._console.is_terminal:
            summary = "" if trial.score is None else f", {stage.objective.name} {trial.score:.4g}"
            log.info("%s %s in %s%s", trial.name, trial.status, duration(trial.seconds), summary)
        if trial.error:
            log.warning("%s failed: %s", trial.name, trial.error)

    def save(self) -> None:
        """Write the trials that have ended into the job's record."""
        self.job.trials = [asdict(each) for each in self.trials if each.status != "running"]
        self.job.save()

    def _table(self) -> Table:
        table = Table("Trial", "Status", "Done", "Score", "Time", "Values", box=None)
        for trial in self.trials[-20:]:
            done, score = trial.curve[-1] if trial.curve else (0, "")
            values = " ".join(
                f"{v:.2g}" if isinstance(v, float) else str(v) for v in trial.values.values()
            )
            cells = (
                trial.name,
                trial.status,
                f"{done:.0f}%",
                format_value(score),
                duration(trial.seconds),
            )
            table.add_row(*cells, Text(values))
        return table
