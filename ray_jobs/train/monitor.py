"""Printing the workers' progress and sending it to MLflow, while the driver waits in ``fit``.

Events go through a queue because ``ray.train.report`` reaches only Ray Train's controller, is too
slow to call at every step, and carries no answer back. Workers thus need no access to MLflow.
"""

import logging
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import ray
from ray.exceptions import RayError
from ray.util.queue import Queue
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from warmline.progress import LogInterval, duration
from warmline.training.memory import Workload

if TYPE_CHECKING:  # The controller imports this module, and starts sooner without torch and MLflow.
    from warmline.tracking.run import Run
    from warmline.training.loop import Progress

log = logging.getLogger("warmline")

# This is called on the driver after each validation, and returns whether training goes on.
ValidationCallback = Callable[["Progress"], bool]


class DriverQueue:
    """A queue on the driver's node, where the loss of a worker's node does not affect it."""

    def __init__(self) -> None:
        here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
        self._queue = Queue(actor_options={"num_cpus": 0, "scheduling_strategy": here})

    def put(self, item: object) -> None:
        # Items travel as bytes, so that the queue's process never has to import torch.
        self._queue.put(pickle.dumps(item))

    def get(self) -> Any:
        return pickle.loads(self._queue.get())

    def shutdown(self) -> None:
        self._queue.shutdown(force=True)


class ProgressMonitor:
    """Handles the workers' events in a thread. On exit it raises the first error that they sent."""

    def __init__(self, run: "Run", on_validation: ValidationCallback | None) -> None:
        self.events = DriverQueue()
        self.decisions = DriverQueue() if on_validation else None
        self.has_started = False
        self.workload = Workload("loading its data")
        self._run, self._on_validation, self._throttle = run, on_validation, LogInterval()
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._handle_events, daemon=True)

    def __enter__(self) -> "ProgressMonitor":
        self._thread.start()
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        self.close()
        if self._error and not isinstance(error, KeyboardInterrupt):
            raise self._error

    def close(self) -> None:
        """Handle the remaining events, and end the queues. It may be called again."""
        if self._thread.is_alive():
            with suppress(RayError):
                self.events.put(None)
            self._thread.join()
        self.events.shutdown()
        if self.decisions:
            self.decisions.shutdown()

    def _handle_events(self) -> None:
        with suppress(RayError):  # If a queue dies, the workers fail too, and `fit` says why.
            while (event := self.events.get()) is not None:
                self.has_started = True
                if isinstance(event, str):
                    log.info("%s", event)
                elif isinstance(event, Warning):
                    log.warning("%s", event)
                elif isinstance(event, Exception):
                    self._error = self._error or event
                elif isinstance(event, Workload):
                    self.workload = event
                else:
                    self._log_progress(event)
                    self._decide(event)

    def _log_progress(self, progress: "Progress") -> None:
        phase, step = progress.phase, progress.step
        metrics = {f"{phase}/train_{name}": value for name, value in progress.train.items()}
        metrics |= {f"{phase}/valid_{name}": value for name, value in progress.valid.items()}
        self._run.log_metrics(metrics, step)
        line = f"{phase}: step {step:,}/{progress.steps:,}, loss {progress.train['loss']:.3f}"
        if progress.valid:
            scores = ", ".join(f"{name} {value:.4g}" for name, value in progress.valid.items())
            log.info("%s; validation %s", line, scores)
        elif self._throttle.due():
            log.info("%s, %s left in this phase", line, duration(progress.seconds_left))

    def _decide(self, progress: "Progress") -> None:
        """After a validation, tell the waiting workers whether to go on."""
        if not (progress.valid and self._on_validation and self.decisions):
            return
        try:
            go_on = self._on_validation(progress)
        except Exception as error:
            self._error, go_on = error, False
        self.decisions.put(go_on)
