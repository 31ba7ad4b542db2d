"""Preflight: check the driver and the nodes before a job starts, and wait for room."""

import logging
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from threading import Event, Thread

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from corpora.errors import InputError
from ray_jobs.cluster import diagnostics
from ray_jobs.cluster.diagnostics import CheckResult, NodeRequirements, raise_failures
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.nodes import Node, running_nodes
from ray_jobs.cluster.placement import Capacity, WorkerPlacement
from ray_jobs.cluster.storage import Storage
from ray_jobs.cluster.waiting import WAIT_VARIABLE, wait_for
from warmline.bundle.provenance import package_versions
from warmline.home import ensure_private_home, home

log = logging.getLogger("warmline")

# An estimate of each preset's largest checkpoint: its parameters and Adam's two moments.
CHECKPOINT_GIB = {"full": 4.0, "cpu": 1.0, "chat": 1.0, "tiny": 0.05}
NODE_CHECK_TIMEOUT_SECONDS = 120
_STORAGE_TIMEOUT_SECONDS = 30
_LOG_INTERVAL_SECONDS = 30
_POLL_INTERVAL_SECONDS = 5


@contextmanager
def preflight(
    capacity: Capacity,
    placement: WorkerPlacement,
    wait: float,
    requirements: NodeRequirements | None = None,
) -> Iterator[None]:
    """Enter once there is room for all the workers, on nodes that have passed their checks.

    Without ``requirements``, a node needs only Warmline and, if the workers use one, a GPU.
    """
    with environment_variables({WAIT_VARIABLE: str(wait)}):
        if capacity.is_private_ray:
            # A job that has requirements has had its kernels checked by `check_driver`.
            if placement.gpu and requirements is None:
                raise_failures(diagnostics.check_kernels())
            yield
            return
        requirements = requirements or NodeRequirements(placement.gpu)
        timeout = max(NODE_CHECK_TIMEOUT_SECONDS, wait if requirements.models else 0)
        checker = NodeChecker(placement, requirements, timeout)
        raise_failures(checker.check_new_nodes())
        wait_for(placement)
        raise_failures(checker.check_new_nodes())
        with checker.in_background():
            yield


def training_requirements(
    placement: WorkerPlacement, storage: str | None, preset: str, models: Sequence[str] = ()
) -> NodeRequirements:
    return NodeRequirements(placement.gpu, Storage(storage), tuple(models), CHECKPOINT_GIB[preset])


def check_driver(
    capacity: Capacity, placement: WorkerPlacement | None, storage: str | None, preset: str
) -> list[CheckResult]:
    """Check what training needs of this machine, which is the only one that talks to MLflow."""
    results = [_check_storage(storage), _check_mlflow()]
    folders = {"WARMLINE_HOME": home(), "TMPDIR": Path(tempfile.gettempdir())}
    if storage and "://" not in storage:
        folders["--storage"] = Path(storage).expanduser().absolute()
    results += diagnostics.check_disk_space(folders, CHECKPOINT_GIB[preset])
    if placement is None:
        return results
    needs_more_nodes = capacity.max_running_workers(placement) < placement.workers
    if needs_more_nodes and capacity.launchable and not storage:
        # The nodes' own checks would find this too, but only once they were started and paid for.
        detail = f"The nodes that the autoscaler adds will not see {home() / 'runs'}."
        advice = diagnostics.SHARED_STORAGE_ADVICE
        results.append(CheckResult("storage", "failed", f"{detail} {advice}"))
    if placement.gpu and capacity.is_private_ray:
        results += diagnostics.check_kernels()
    return results


def _check_storage(location: str | None) -> CheckResult:
    """Check in a thread, since neither a dead mount nor pyarrow's retries can be interrupted."""
    result: Future[CheckResult] = Future()

    def check() -> None:
        try:
            if not location:
                ensure_private_home()
            result.set_result(diagnostics.check_storage_is_writable(Storage(location)))
        except InputError as error:
            result.set_result(CheckResult("storage", "failed", str(error)))

    Thread(target=check, daemon=True).start()
    try:
        return result.result(_STORAGE_TIMEOUT_SECONDS)
    except TimeoutError:
        detail = (
            f"The storage gave no answer in {_STORAGE_TIMEOUT_SECONDS} seconds. Check its mount or "
            "its endpoint, or change --storage."
        )
        return CheckResult("storage", "failed", detail)


def _check_mlflow() -> CheckResult:
    # Imported here, so that the jobs that only prepare or label data start without MLflow.
    from warmline.tracking.health import check_tracking

    try:
        return CheckResult("mlflow", "ok", check_tracking())
    except InputError as error:
        return CheckResult("mlflow", "failed", str(error))


class NodeChecker:
    """Runs ``check_node`` once on each node of the cluster. Each has ``timeout`` seconds."""

    def __init__(
        self, placement: WorkerPlacement, requirements: NodeRequirements, timeout: float
    ) -> None:
        self.placement, self.requirements, self.timeout = placement, requirements, timeout
        self._checked_ids: set[str] = set()

    def check_new_nodes(self) -> list[CheckResult]:
        nodes = [node for node in running_nodes() if node.cpus and node.id not in self._checked_ids]
        if not nodes:
            return []
        self._checked_ids.update(node.id for node in nodes)
        storage = self.requirements.storage
        with diagnostics.storage_probe(storage) if storage else nullcontext() as probe:
            tasks = {self._submit(node, probe): node for node in nodes}
            self._wait(tasks)
            return [
                replace(result, where=str(node))
                for task, node in tasks.items()
                for result in self._results(task, node)
            ]

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """Check the nodes that join during the block. The job has begun, so failures only warn."""
        finished = Event()

        def poll() -> None:
            while not finished.wait(_POLL_INTERVAL_SECONDS):
                try:
                    problems = [str(r) for r in self.check_new_nodes() if r.status != "ok"]
                except (OSError, RayError) as error:
                    problems = [f"A new node was not checked: {error}"]
                if problems and not finished.is_set():
                    log.warning("%s", "\n".join(problems))

        Thread(target=poll, daemon=True).start()
        try:
            yield
        finally:
            finished.set()

    def _submit(self, node: Node, probe: str | None) -> ray.ObjectRef:
        # A node with no room for a worker may still run a Ray Data stage, so it needs Warmline.
        requirements = self.requirements if self.placement.workers_on(node) else NodeRequirements()
        # The task reserves nothing, so that a busy node answers too, and its process ends with it.
        task = ray.remote(num_cpus=0, max_calls=1, max_retries=0)(diagnostics.check_node)
        on_node = NodeAffinitySchedulingStrategy(node.id, soft=False)
        return task.options(scheduling_strategy=on_node).remote(
            requirements, package_versions(), probe
        )

    def _wait(self, tasks: dict[ray.ObjectRef, Node]) -> None:
        pending, deadline = list(tasks), time.monotonic() + self.timeout
        note = ", which may be downloading models" if self.requirements.models else ""
        while pending and (seconds_left := deadline - time.monotonic()) > 0:
            timeout = min(seconds_left, _LOG_INTERVAL_SECONDS)
            _, pending = ray.wait(pending, num_returns=len(pending), timeout=timeout)
            if pending:
                names = ", ".join(tasks[task].name for task in pending)
                log.info("Still checking %s%s", names, note)

    def _results(self, task: ray.ObjectRef, node: Node) -> list[CheckResult]:
        try:
            return list(ray.get(task, timeout=1))
        except TimeoutError:
            ray.cancel(task, force=True)
            detail = (
                f"The node gave no answer in {self.timeout:g} seconds. See that it can reach the "
                "storage and the head, or take it out of the cluster."
            )
            return [CheckResult("node", "failed", detail)]
        except RayError as error:
            if node.id not in {running.id for running in running_nodes()}:
                return [CheckResult("node", "warning", "The node left while it was being checked.")]
            cause = str(error).strip().splitlines()[-1].rstrip(".")
            detail = (
                f"Warmline does not run ({cause}). Install it in the Python that runs Ray there, "
                "and start Ray outside any folder that has a `models` of its own."
            )
            return [CheckResult("packages", "failed", detail)]
