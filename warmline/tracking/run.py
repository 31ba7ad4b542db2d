"""One MLflow run. It is addressed by id, since MLflow's "active run" does not cross processes."""

import logging
import math
import time
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType
from typing import Any

from mlflow.entities import Metric, Param
from mlflow.exceptions import MlflowException

from warmline.tracking.store import connect

log = logging.getLogger("warmline")
_PARENT = "mlflow.parentRunId"


class Run:
    """As a context manager, it ends as finished, failed, or killed by Ctrl-C."""

    def __init__(
        self, name: str, tags: Mapping[str, str] | None = None, run_id: str | None = None
    ) -> None:
        self.client, self._experiment = connect()
        if run_id:
            self.client.update_run(run_id, status="RUNNING")
        self.id: str = (
            run_id
            or self.client.create_run(
                self._experiment, tags=dict(tags or {}), run_name=name
            ).info.run_id
        )
        self._unsent: list[Metric] = []

    def __enter__(self) -> "Run":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None
    ) -> None:
        self.end("KILLED" if kind is KeyboardInterrupt else "FAILED" if kind else "FINISHED")

    def end(self, status: str) -> None:
        self.log_metrics({})
        self.client.set_terminated(self.id, status)

    def child(self, name: str) -> "Run":
        return Run(name, {_PARENT: self.id})

    def end_children(self) -> None:
        """Mark those that are still running as killed."""
        running = f"tags.`{_PARENT}` = '{self.id}' and attributes.status = 'RUNNING'"
        for child in self.client.search_runs([self._experiment], running):
            self.client.set_terminated(child.info.run_id, "KILLED")

    def log_parameters(self, parameters: Mapping[str, Any]) -> None:
        """A resumed run keeps the values that it began with: MLflow allows no change."""
        logged = self.client.get_run(self.id).data.params
        fresh = [Param(key, str(value)) for key, value in parameters.items() if key not in logged]
        self.client.log_batch(self.id, params=fresh)

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        """Points that MLflow does not take are kept, and sent with the next ones."""
        now = int(time.time() * 1000)
        self._unsent += [Metric(k, v, now, step) for k, v in metrics.items() if math.isfinite(v)]
        try:
            self.client.log_batch(self.id, metrics=self._unsent)
        except (MlflowException, OSError) as error:
            log.warning("MLflow did not answer, so its metrics will be sent later: %s", error)
        else:
            self._unsent = []

    def log_json(self, record: Any, name: str) -> None:
        self.client.log_dict(self.id, record, name)

    def log_file(self, file: Path) -> None:
        self.client.log_artifact(self.id, str(file))
