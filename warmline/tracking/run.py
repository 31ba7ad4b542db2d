"""One MLflow run. It is addressed by id, since MLflow's "active run" does not cross processes."""

import logging
import math
import os
import threading
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Any

from mlflow.entities import LifecycleStage, Metric, Param, RunTag
from mlflow.exceptions import MlflowException

from warmline.home import private_home
from warmline.tracking.outage import Outage, patiently
from warmline.tracking.outbox import Outbox
from warmline.tracking.store import connect

log = logging.getLogger("warmline")
_PARENT = "mlflow.parentRunId"
# How long the user waits to see a run's error, or for Ctrl-C to work, while MLflow is down.
_SECONDS_TO_MARK = 10
# A server's client would print links as each run ends, in the midst of `--json`.
os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")


class Run:
    """As a context manager, it ends as finished, failed, or killed by Ctrl-C.

    Logging metrics neither waits nor fails. All else waits out a brief outage, and raises
    ``Outage`` in a long one. An error's message may quote the data, so that of a ``private`` run
    is kept in Warmline's home and not in MLflow.
    """

    @patiently()
    def __init__(
        self,
        name: str,
        tags: Mapping[str, str] | None = None,
        run_id: str | None = None,
        *,
        private: bool = True,
    ) -> None:
        self._private = private
        self.client, self._experiment = connect()
        if not (run_id and self._reopen(run_id)):
            created = self.client.create_run(self._experiment, tags=dict(tags or {}), run_name=name)
            run_id = created.info.run_id
        self.id = str(run_id)
        self._outbox = Outbox(self.client, self.id)

    def __enter__(self) -> "Run":
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """MLflow's own trouble never hides the run's error, nor undoes its success."""
        if error is None:
            try:
                self.end("FINISHED")
            except Outage as outage:
                log.warning("The run has finished, but is not marked so. %s", outage)
            return
        marked = threading.Event()
        marking = threading.Thread(target=self._mark, args=(error, marked), daemon=True)
        marking.start()
        marking.join(_SECONDS_TO_MARK)
        if not marked.is_set():
            log.warning("MLflow could not be told that the run has stopped.")
        with suppress(OSError):  # the error may be a full disk
            self._outbox.set_aside()

    @patiently()
    def end(self, status: str) -> None:
        self._outbox.flush()
        with self._unless_deleted():
            self.client.set_terminated(self.id, status)

    def child(self, name: str) -> "Run":
        return Run(name, {_PARENT: self.id}, private=self._private)

    @patiently()
    def end_children(self) -> None:
        """Mark those that are still running as killed."""
        running = f"tags.`{_PARENT}` = '{self.id}' and attributes.status = 'RUNNING'"
        for child in self.client.search_runs([self._experiment], running):
            self.client.set_terminated(child.info.run_id, "KILLED")

    @patiently()
    def log_parameters(self, parameters: Mapping[str, Any]) -> None:
        """A resumed run keeps the values that it began with: MLflow allows no change."""
        logged = self.client.get_run(self.id).data.params
        fresh = [Param(key, str(value)) for key, value in parameters.items() if key not in logged]
        with self._unless_deleted():
            self.client.log_batch(self.id, params=fresh)

    @patiently()
    def set_tags(self, tags: Mapping[str, str]) -> None:
        with self._unless_deleted():
            self.client.log_batch(self.id, tags=[RunTag(*tag) for tag in tags.items()])

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        now = int(time.time() * 1000)
        finite = {name: float(value) for name, value in metrics.items() if math.isfinite(value)}
        self._outbox.add([Metric(name, value, now, step) for name, value in finite.items()])

    @patiently()
    def flush(self) -> None:
        """Wait until MLflow has every metric."""
        self._outbox.flush()

    @patiently()
    def log_json(self, record: Any, name: str) -> None:
        self.client.log_dict(self.id, record, name)

    @patiently()
    def log_file(self, file: Path) -> None:
        self.client.log_artifact(self.id, str(file))

    @contextmanager
    def _unless_deleted(self) -> Iterator[None]:
        """Someone may delete the run or its experiment during training, which then goes on."""
        try:
            yield
        except MlflowException as error:
            refused = error.error_code == "INVALID_PARAMETER_VALUE"
            if not refused or self._stage() != LifecycleStage.DELETED:
                raise

    def _stage(self) -> str:
        return str(self.client.get_run(self.id).info.lifecycle_stage)

    def _reopen(self, run_id: str) -> bool:
        try:
            self.client.update_run(run_id, status="RUNNING")
        except MlflowException as error:
            # The second is its answer for a deleted run.
            if error.error_code not in ("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
                raise
            log.warning("This MLflow does not hold the run's start, so it gets a new run there.")
            return False
        return True

    def _mark(self, error: BaseException, marked: threading.Event) -> None:
        failed = isinstance(error, Exception)
        with suppress(MlflowException, OSError):
            self.client.set_terminated(self.id, "FAILED" if failed else "KILLED")
            marked.set()
            self._outbox.flush()
            if failed:
                self.client.log_text(self.id, self._failure(error), "failure.txt")

    def _failure(self, error: BaseException) -> str:
        whole = "".join(traceback.format_exception(error))
        if not self._private:
            return whole
        file = private_home() / "failures" / f"{self.id}.txt"
        file.parent.mkdir(exist_ok=True)
        file.write_text(whole, encoding="utf-8", errors="backslashreplace")
        frames = "".join(traceback.format_tb(error.__traceback__))
        place = f"WARMLINE_HOME/failures/{file.name}"
        return f"{frames}{type(error).__name__}: its message is in {place}\n"
