"""Which failures of workers a restart can mend, and what to tell the user of the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ray.exceptions import ActorDiedError, RayError
from ray.train import Checkpoint, TrainingFailedError, UserCallback

from warmline.fault import Fault
from warmline.training.memory import Workload, is_out_of_memory

# What `fit` raises when the workers, or Ray's own processes, have failed.
FAILURES = (TrainingFailedError, RayError)
_CAUSE_LETTERS = 300


class _Hopeless(Exception):
    """Memory ran out, as it would again."""


class RestartCallback(UserCallback):
    """Runs in Ray Train's controller, which ends the run without a restart if this raises."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.say, self.said = say, ""
        self.kills_since_checkpoint = 0

    def after_report(self, run_context: Any, metrics: Any, checkpoint: Checkpoint | None) -> None:
        self.said, self.kills_since_checkpoint = "", 0

    def after_exception(self, run_context: Any, worker_exceptions: dict[int, Exception]) -> None:
        errors = [_unwrapped(error) for error in worker_exceptions.values()]
        if any(map(is_out_of_memory, errors)):
            raise _Hopeless("A worker ran out of memory")
        # The kernel kills a process for its memory as anyone else would, and leaves no word.
        self.kills_since_checkpoint += any(map(_was_killed, errors))
        if self.kills_since_checkpoint > 1:
            raise _Hopeless(
                "A worker was killed twice with no checkpoint between, most likely for its memory,"
            )
        # While a node is being reclaimed, Ray reports the same failure at every poll.
        if (line := f"A worker failed: {_cause(errors)}") != self.said:
            self.say(line)
            self.said = line


def explained(failure: Exception, footprint: Workload | None, max_restarts: int) -> Fault:
    """``footprint`` is the last that the workers sent."""
    footprint = footprint or Workload("loading its data")
    error = getattr(failure, "controller_failure", failure)
    if isinstance(error, _Hopeless):
        return Fault(f"{error} while {footprint.activity}. {footprint.advice}")
    if is_out_of_memory(error):
        return _out_of_memory(footprint)
    if errors := [_unwrapped(each) for each in getattr(error, "worker_failures", {}).values()]:
        advice = f" If that was for its memory: {footprint.advice}" * any(map(_was_killed, errors))
        return Fault(
            f"A worker failed while {footprint.activity}, and no restart is left "
            f"(loop.max_restarts is {max_restarts}): {_cause(errors)}{advice}"
        )
    return Fault(f"Ray Train failed: {_cause([error])}")


@contextmanager
def advising(footprint: Workload) -> Iterator[None]:
    """Running out of memory within the block, here or in Ray's actors, says what to lower."""
    try:
        yield
    except Exception as error:
        if is_out_of_memory(error) and not isinstance(error, Fault):
            raise _out_of_memory(footprint) from error
        raise


def _out_of_memory(footprint: Workload) -> Fault:
    return Fault(f"A worker ran out of memory while {footprint.activity}. {footprint.advice}")


def _unwrapped(error: Exception) -> Exception:
    return getattr(error, "health_check_failure", error)


def _was_killed(error: Exception) -> bool:
    """Its process ended, and its node did not."""
    return isinstance(error, ActorDiedError) and "SYSTEM_ERROR" in str(error)


def _cause(errors: list[Exception]) -> str:
    """One sentence. A death comes first, since the others' errors only follow from it."""
    if any(map(_was_killed, errors)):
        return "its process was killed."
    if any(isinstance(error, ActorDiedError) for error in errors):
        return "its process or its node was lost."
    text = " ".join(f"{type(errors[0]).__name__}: {errors[0]}".split())
    return f"{text[:_CAUSE_LETTERS].rstrip('.')}."
