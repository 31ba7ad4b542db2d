"""Deciding whether to restart failed workers, and explaining the failures that end a run."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ray.exceptions import ActorDiedError
from ray.train import Checkpoint, UserCallback

from warmline.errors import Fault
from warmline.training.memory import Workload, is_out_of_memory

_MAX_CAUSE_LENGTH = 300


class _WorkerOutOfMemory(Exception):
    """A worker ran out of memory, as it would again after a restart."""


class RestartCallback(UserCallback):
    """Runs in Ray Train's controller, which ends the run without a restart if this raises."""

    def __init__(self, log: Callable[[str], None]) -> None:
        self._log, self._last_line = log, ""
        self._kills_since_checkpoint = 0

    def after_report(self, run_context: Any, metrics: Any, checkpoint: Checkpoint | None) -> None:
        if checkpoint:
            self._last_line, self._kills_since_checkpoint = "", 0

    def after_exception(self, run_context: Any, worker_exceptions: dict[int, Exception]) -> None:
        errors = _unwrap(worker_exceptions.values())
        if any(map(is_out_of_memory, errors)):
            raise _WorkerOutOfMemory("A worker ran out of memory")
        # A kill by the kernel for lack of memory looks like any other kill.
        if any(map(_was_killed, errors)):
            self._kills_since_checkpoint += 1
        if self._kills_since_checkpoint > 1:
            raise _WorkerOutOfMemory(
                "A worker was killed twice with no checkpoint between, probably out of memory,"
            )
        # While a node is being reclaimed, Ray reports the same failure at every poll.
        if (line := f"A worker failed: {_summarise(errors)}") != self._last_line:
            self._log(line)
            self._last_line = line


def describe_failure(failure: Exception, workload: Workload, max_restarts: int) -> Fault:
    """Turn the error that ``fit`` raised into one message, with the setting to change if any."""
    error = getattr(failure, "controller_failure", failure)
    if isinstance(error, _WorkerOutOfMemory):
        return Fault(f"{error} while {workload.activity}. {workload.advice}")
    if is_out_of_memory(error):
        return _out_of_memory_fault(workload)
    if not (errors := _unwrap(getattr(error, "worker_failures", {}).values())):
        return Fault(f"Ray Train failed: {_summarise([error])}")
    message = (
        f"A worker failed while {workload.activity}, and no restart is left "
        f"(loop.max_restarts is {max_restarts}): {_summarise(errors)}"
    )
    if any(map(_was_killed, errors)):
        message += f" If it ran out of memory: {workload.advice}"
    return Fault(message)


@contextmanager
def explain_out_of_memory(workload: Workload) -> Iterator[None]:
    """If memory runs out in the block, here or in a Ray actor, say which setting to lower."""
    try:
        yield
    except Exception as error:
        if is_out_of_memory(error) and not isinstance(error, Fault):
            raise _out_of_memory_fault(workload) from error
        raise


def _out_of_memory_fault(workload: Workload) -> Fault:
    return Fault(f"A worker ran out of memory while {workload.activity}. {workload.advice}")


def _unwrap(errors: Iterable[Exception]) -> list[Exception]:
    """Ray Train wraps a worker's death in the error of the health check that found it."""
    return [getattr(error, "health_check_failure", error) for error in errors]


def _was_killed(error: Exception) -> bool:
    """Whether the worker's process ended while its node stayed up."""
    return isinstance(error, ActorDiedError) and "SYSTEM_ERROR" in str(error)


def _summarise(errors: list[Exception]) -> str:
    """Give the cause in one sentence. If a worker died, the others' errors follow from that."""
    if any(map(_was_killed, errors)):
        return "its process was killed."
    if any(isinstance(error, ActorDiedError) for error in errors):
        return "its process or its node was lost."
    text = " ".join(f"{type(errors[0]).__name__}: {errors[0]}".split())
    return f"{text[:_MAX_CAUSE_LENGTH].rstrip('.')}."
