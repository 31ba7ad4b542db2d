"""Joining the cluster that a job was sent to, or starting a private one for the job's length."""

import logging
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from typing import Any

import psutil
import ray
from ray._private import ray_constants
from ray._raylet import AuthenticationTokenLoader  # type: ignore[attr-defined]

from corpora.errors import InputError
from ray_jobs.cluster.environment import environment_variables, local_environment, ray_home
from ray_jobs.cluster.memory import require_memory_for_cpus

log = logging.getLogger("warmline")
# A private Ray shares its cores with the model, all of whose threads wait whenever one is put
# aside. It has no dashboard, so what only reports is off, and what polls does so less often.
_QUIET = {
    "RAY_enable_metrics_collection": "0",
    "RAY_event_stats": "0",
    "RAY_task_events_report_interval_ms": "0",
    "RAY_local_fs_monitor_interval_ms": "1000",
    "RAY_raylet_check_gc_period_milliseconds": "1000",
    "RAY_SERVE_CONTROL_LOOP_INTERVAL_S": "0.5",
}


def has_cluster() -> bool:
    """`ray job submit` sets RAY_ADDRESS for its jobs."""
    return ray.is_initialized() or os.environ.get("RAY_ADDRESS", "local") not in ("", "local")


def is_one_node() -> bool:
    """A head without CPUs does not count: it is waiting for its autoscaler to add nodes."""
    return len(ray.nodes()) == 1 and bool(ray.cluster_resources().get("CPU"))


def local_cpus() -> int:
    """The cores that this process may use, within its container's limit."""
    from ray._private.utils import get_num_cpus

    cores = int(get_num_cpus(override_docker_cpu_warning=True))
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    return max(1, cores)


def join() -> None:
    """Connect to the cluster that ``has_cluster`` found, until the process ends."""
    if not ray.is_initialized():
        try:
            _init()
        except ConnectionError as error:
            address = os.environ["RAY_ADDRESS"]
            raise InputError(f"No Ray cluster answers at RAY_ADDRESS={address}: {error}") from None


@contextmanager
def ray_session(cpus: int = 0) -> Iterator[None]:
    """``cpus`` is the fewest logical CPUs that a private Ray must declare."""
    if has_cluster():
        join()
        yield
        return
    require_memory_for_cpus(cpus, local_cpus())
    log.info("Starting a private Ray on this machine")
    with environment_variables(_QUIET | local_environment()):
        # Ray read this variable when it was imported.
        ray_constants.ENABLE_RAY_CLUSTER = False
        # An earlier session's token, kept in memory, may not be the one in this home.
        AuthenticationTokenLoader.instance().reset_cache()
        # Workers import from the folder that Ray started in, where a user's `models` may lie.
        with chdir(ray_home()):
            _init(address="local", num_cpus=max(cpus, local_cpus()), include_dashboard=False)
        node: Any = ray._private.worker._global_node
        services = [psutil.Process(process.pid) for _, process in node.live_processes()]
        try:
            # It copies the workers' logs to drivers, and ours takes none.
            node.kill_log_monitor(check_alive=False)
            yield
        finally:
            _shut_down(services)


def _shut_down(services: list[psutil.Process]) -> None:
    """End a private Ray and every process that it started.

    Ray ends only its services. Workers are left to notice that their raylet has gone, and one that
    hangs while it exits has stopped looking.
    """
    workers = []
    for service in services:
        with suppress(psutil.NoSuchProcess):
            workers += service.children(recursive=True)
    try:
        ray.shutdown()
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()


def _init(**arguments: Any) -> None:
    """``ray.init``, leaving SIGTERM to the program.

    Ray would install two handlers: one that exits, and a native one that prints a crash dump.
    """
    ray_constants.RAY_DISABLE_FAILURE_SIGNAL_HANDLER = True
    handler = signal.getsignal(signal.SIGTERM)
    try:
        # Errors come back as exceptions and progress through a queue. The rest stays in Ray's logs.
        ray.init(log_to_driver=False, logging_level=logging.ERROR, **arguments)
        terminated = False
    except SystemExit as stop:
        if not (terminated := stop.code == signal.SIGTERM):
            raise
    finally:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, handler)
    if terminated:  # it came while Ray's handler was in place
        signal.raise_signal(signal.SIGTERM)
