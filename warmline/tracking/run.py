"""One MLflow run. It is addressed by id, since MLflow's "active run" does not cross processes."""

import logging
import math
import subprocess
import threading
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mlflow.entities import LifecycleStage, Metric, Param, RunTag
from mlflow.exceptions import MlflowException

from warmline.bundle.provenance import DataDigests
from warmline.home import ensure_private_home
from warmline.tracking.metric_buffer import MetricBuffer
from warmline.tracking.store import MlflowUnavailable, connect, detect_outage

log = logging.getLogger("warmline")
PARENT_TAG = "mlflow.parentRunId"
DIGESTS_FILE = "digests.json"
DIGESTS_FORMAT_VERSION = 1
_CHECKOUT = Path(__file__).resolve().parents[2]
# While MLflow is down, a user waits this long to see a run's error, or for Ctrl-C to work.
_FAILURE_TIMEOUT_SECONDS = 10


class Run:
    """A run that, as a context manager, ends as finished, failed, or killed by Ctrl-C.

    Logging metrics neither waits nor fails. Every other method waits out a brief outage, and raises
    ``MlflowUnavailable`` in a long one. An error's message may quote the data, so a ``private``
    run keeps it in Warmline's home and not in MLflow.
    """

    @detect_outage()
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
            tags = {**_git_tags(), **(tags or {})}
            run_id = self.client.create_run(self._experiment, tags=tags, run_name=name).info.run_id
        self.id = str(run_id)
        self._metrics = MetricBuffer(self.client, self.id)

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        """An MLflow outage neither hides the run's error nor undoes its success."""
        if error is None:
            try:
                self.end("FINISHED")
            except MlflowUnavailable as outage:
                log.warning("The run has finished, but is not marked so. %s", outage)
            return
        marked = threading.Event()
        thread = threading.Thread(target=self._record_failure, args=(error, marked), daemon=True)
        thread.start()
        thread.join(_FAILURE_TIMEOUT_SECONDS)
        if not marked.is_set():
            log.warning("MLflow could not be told that the run has stopped.")
        with suppress(OSError):  # The run's error may be a full disk.
            self._metrics.save_unsent()

    def end(self, status: str) -> None:
        self.flush()
        with self._unless_deleted():
            self.client.set_terminated(self.id, status)

    def child(self, name: str) -> "Run":
        return Run(name, {PARENT_TAG: self.id}, private=self._private)

    @detect_outage()
    def end_children(self) -> None:
        """Mark the child runs that are still running as killed."""
        running = f"tags.`{PARENT_TAG}` = '{self.id}' and attributes.status = 'RUNNING'"
        for child in self.client.search_runs([self._experiment], running):
            self.client.set_terminated(child.info.run_id, "KILLED")

    def log_parameters(self, parameters: Mapping[str, Any]) -> None:
        """A resumed run keeps the values that it began with, since MLflow allows no change."""
        with self._unless_deleted():
            logged = self.client.get_run(self.id).data.params
            new = [Param(key, str(value)) for key, value in parameters.items() if key not in logged]
            self.client.log_batch(self.id, params=new)

    def set_tags(self, tags: Mapping[str, str]) -> None:
        with self._unless_deleted():
            self.client.log_batch(self.id, tags=[RunTag(*tag) for tag in tags.items()])

    def log_metrics(self, metrics: Mapping[str, float], step: int = 0) -> None:
        now = int(time.time() * 1000)
        finite = {name: float(value) for name, value in metrics.items() if math.isfinite(value)}
        self._metrics.add([Metric(name, value, now, step) for name, value in finite.items()])

    @detect_outage()
    def flush(self) -> None:
        """Wait until MLflow has every metric."""
        self._metrics.flush()

    @detect_outage()
    def log_json(self, record: Any, name: str) -> None:
        self.client.log_dict(self.id, record, name)

    def log_digests(self, digests: DataDigests) -> None:
        self.log_json({"format_version": DIGESTS_FORMAT_VERSION, "data": digests}, DIGESTS_FILE)

    @detect_outage()
    def log_file(self, file: Path) -> None:
        self.client.log_artifact(self.id, str(file))

    @contextmanager
    def _unless_deleted(self) -> Iterator[None]:
        """Training goes on even if someone deletes the run or its experiment meanwhile."""
        with detect_outage():
            try:
                yield
            except MlflowException as error:
                if error.error_code != "INVALID_PARAMETER_VALUE":
                    raise
                if self.client.get_run(self.id).info.lifecycle_stage != LifecycleStage.DELETED:
                    raise

    def _reopen(self, run_id: str) -> bool:
        try:
            self.client.update_run(run_id, status="RUNNING")
        except MlflowException as error:
            # MLflow gives the second code for a deleted run.
            if error.error_code not in ("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
                raise
            log.warning("MLflow does not have the earlier part of this run, so a new run begins.")
            return False
        return True

    def _record_failure(self, error: BaseException, marked: threading.Event) -> None:
        failed = isinstance(error, Exception)
        with suppress(MlflowException, OSError):
            self.client.set_terminated(self.id, "FAILED" if failed else "KILLED")
            marked.set()
            self._metrics.flush()
            if failed:
                self.client.log_text(self.id, self._traceback_for_mlflow(error), "failure.txt")

    def _traceback_for_mlflow(self, error: BaseException) -> str:
        """For a private run, save the full traceback in the home and leave out its message."""
        full = "".join(traceback.format_exception(error))
        if not self._private:
            return full
        file = ensure_private_home() / "failures" / f"{self.id}.txt"
        file.parent.mkdir(exist_ok=True)
        file.write_text(full, encoding="utf-8", errors="backslashreplace")
        frames = "".join(traceback.format_tb(error.__traceback__))
        location = f"WARMLINE_HOME/failures/{file.name}"
        return f"{frames}{type(error).__name__}: its message is in {location}\n"


def _git_tags() -> dict[str, str]:
    """Tag the commit of Warmline's checkout. An installed copy has none."""
    command = ["git", f"--git-dir={_CHECKOUT / '.git'}", "rev-parse", "HEAD"]
    try:
        commit = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return {}
    return {"mlflow.source.git.commit": commit.strip()}
