"""Letting a job onto its cluster: the checks, the wait for room, and the checks of new nodes."""

import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from corpora.errors import InputError
from ray_jobs.cluster.checks.disks import SHARE, Store, check_room
from ray_jobs.cluster.checks.kernels import check_kernels
from ray_jobs.cluster.checks.node import NodeRequirements
from ray_jobs.cluster.checks.node_checker import NodeChecker
from ray_jobs.cluster.checks.result import CheckResult, raise_failures
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.placement import Capacity, Placement
from ray_jobs.cluster.storage import Storage
from ray_jobs.cluster.waiting import WAIT_VARIABLE, wait_for
from warmline.home import home

# Roughly a preset's largest checkpoint, from its parameters with Adam's two moments.
CHECKPOINT_GIB = {"full": 4.0, "cpu": 1.0, "tiny": 0.05}
SECONDS_TO_ANSWER = 120
_SECONDS_FOR_STORAGE = 30


def store_at(location: str | None) -> Store:
    storage = Storage(location)
    return Store(storage.uri, storage.files, storage.root)


def check_driver(
    capacity: Capacity, placement: Placement | None, storage: str | None, preset: str
) -> list[CheckResult]:
    """What training needs of this machine, which alone talks to MLflow."""
    findings = [_check_storage(storage), _check_tracking()]
    folders = {"WARMLINE_HOME": home(), "TMPDIR": Path(tempfile.gettempdir())}
    if storage and "://" not in storage:
        folders["--storage"] = Path(storage).expanduser().absolute()
    findings += check_room(folders, CHECKPOINT_GIB[preset])
    if placement and not storage and _starts_nodes(capacity, placement):
        # The nodes would find this out too, but only after they had been started and paid for.
        detail = f"The nodes that the autoscaler adds will not see {home() / 'runs'}. {SHARE}"
        findings.append(CheckResult("storage", "failed", detail))
    if placement and placement.gpu and capacity.private:
        findings += check_kernels()
    return findings


def _starts_nodes(capacity: Capacity, placement: Placement) -> bool:
    return bool(capacity.spare) and sum(map(placement.fit, capacity.nodes)) < placement.workers


def _check_storage(location: str | None) -> CheckResult:
    """In a thread, since neither a dead mount nor pyarrow's retries can be interrupted."""
    answer: Future[CheckResult] = Future()

    def check() -> None:
        try:
            answer.set_result(store_at(location).check_writable())
        except InputError as error:
            answer.set_result(CheckResult("storage", "failed", str(error)))

    Thread(target=check, daemon=True).start()
    try:
        return answer.result(_SECONDS_FOR_STORAGE)
    except TimeoutError:
        detail = (
            f"The storage gave no answer in {_SECONDS_FOR_STORAGE} seconds. Check its mount or "
            "its endpoint, or change --storage."
        )
        return CheckResult("storage", "failed", detail)


def _check_tracking() -> CheckResult:
    # Here, since the jobs that only prepare or label start sooner without MLflow.
    from warmline.tracking.health import check_tracking

    try:
        return CheckResult("mlflow", "ok", check_tracking())
    except InputError as error:
        return CheckResult("mlflow", "failed", str(error))


def training_requirements(
    placement: Placement, storage: str | None, preset: str, models: Sequence[str] = ()
) -> NodeRequirements:
    """What training needs of each worker's node."""
    return NodeRequirements(placement.gpu, store_at(storage), tuple(models), CHECKPOINT_GIB[preset])


@contextmanager
def preflight(
    capacity: Capacity, placement: Placement, wait: float, needs: NodeRequirements | None = None
) -> Iterator[None]:
    """Enter once there is room for all the workers, on nodes that have passed their checks.

    Without ``needs`` they need only Warmline and their cards, as when a model is sent to them.
    """
    with environment_variables({WAIT_VARIABLE: str(wait)}):
        if capacity.private:
            # Given needs, the job has been through ``check_driver``.
            raise_failures(check_kernels() if placement.gpu and needs is None else ())
            yield
            return
        needs = needs or NodeRequirements(placement.gpu)
        patience = max(SECONDS_TO_ANSWER, wait if needs.models else 0)
        inspector = NodeChecker(placement, needs, patience)
        raise_failures(inspector.check_new_nodes())
        wait_for(placement)
        raise_failures(inspector.check_new_nodes())
        with inspector.watching():
            yield
