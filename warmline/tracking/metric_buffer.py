"""Sending a run's metrics in the background, so that an outage neither stalls nor loses them."""

import json
import logging
import threading
from contextlib import suppress

from mlflow import MlflowClient
from mlflow.entities import Metric
from mlflow.exceptions import MlflowException

from corpora.files import atomic_file
from warmline.home import cache_dir

log = logging.getLogger("warmline")
FORMAT_VERSION = 1
# MLflow is taken to be down when a batch takes longer than this.
_TIMEOUT_SECONDS = 3


class MetricBuffer:
    """Holds the points that MLflow has not taken. MLflow ignores a point that is sent twice."""

    def __init__(self, client: MlflowClient, run_id: str) -> None:
        self._client, self._run_id = client, run_id
        self._file = cache_dir() / "unsent" / f"{run_id}.json"
        self._lock, self._is_sending, self._is_behind = threading.Lock(), False, False
        self._send_lock = threading.Lock()
        self._points: list[Metric] = []
        with suppress(FileNotFoundError, ValueError):
            record = json.loads(self._file.read_bytes())
            if record["format_version"] == FORMAT_VERSION:
                self._points = [Metric(*point) for point in record["points"]]

    def add(self, points: list[Metric]) -> None:
        """Send the points, and wait for that only while MLflow answers quickly."""
        with self._lock:
            self._points += points
            if self._is_sending:
                return
            self._is_sending = True
        sender = threading.Thread(target=self._send_until_empty, daemon=True)
        sender.start()
        if not self._is_behind:
            sender.join(_TIMEOUT_SECONDS)
            if self._points:
                self._is_behind = True
                log.warning("MLflow is slow or down. The run goes on, and sends its metrics later.")

    def flush(self) -> None:
        """Wait for MLflow to take every point, or raise its error."""
        # MLflow fails a batch if it is storing the same points for another request.
        with self._send_lock:
            self._send()

    def _send(self) -> None:
        if points := list(self._points):
            try:
                self._client.log_batch(self._run_id, metrics=points)
            except MlflowException as error:
                if error.error_code != "INVALID_PARAMETER_VALUE":
                    raise
                # These points would be refused for ever, and would hold up every later one.
                log.warning("MLflow refused %s metric points: %s", len(points), error)
            sent = set(map(id, points))
            with self._lock:
                self._points = [point for point in self._points if id(point) not in sent]
        self._file.unlink(missing_ok=True)

    def save_unsent(self) -> None:
        """Write the unsent points to disk, so that the run sends them when it is resumed."""
        if points := [[p.key, p.value, p.timestamp, p.step] for p in list(self._points)]:
            record = {"format_version": FORMAT_VERSION, "points": points}
            with atomic_file(self._file) as partial:
                partial.write_text(json.dumps(record), encoding="utf-8")

    def _send_until_empty(self) -> None:
        try:
            while True:
                with self._lock:
                    if not self._points:
                        self._is_sending = self._is_behind = False
                        return
                self.flush()
        except (MlflowException, OSError):
            self._is_sending = False  # The next point tries again, and the run's end reports it.
