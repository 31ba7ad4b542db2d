"""Joining the cluster that a job was submitted to, or starting a private Ray for the job."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from typing import Any

import psutil
import ray

from corpora.errors import InputError
from ray_jobs.cluster import fork_client, ray_internals
from ray_jobs.cluster.environment import environment_variables, local_environment, ray_home
from ray_jobs.cluster.fork_server import fork_server
from ray_jobs.cluster.memory import require_memory_for_cpus

log = logging.getLogger("warmline")
# A private Ray shares its cores with the model, and all of the model's threads stall whenever one
# of them is preempted. It has no dashboard, so its reporting is off and it polls less often.
_LOW_OVERHEAD = {
    "RAY_enable_metrics_collection": "0",
    "RAY_event_stats": "0",
    "RAY_task_events_report_interval_ms": "0",
    "RAY_local_fs_monitor_interval_ms": "1000",
    "RAY_raylet_check_gc_period_milliseconds": "1000",
    "RAY_SERVE_CONTROL_LOOP_INTERVAL_S": "0.5",
    "RAY_DASHBOARD_AGENT_CHECK_PARENT_INTERVAL_S": "2",
    "REPORTER_UPDATE_INTERVAL_MS": "3600000",
    "RAY_TRAIN_METRICS_ENABLED": "0",
    "RAY_TRAIN_ENABLE_PREEMPTION_WATCHER": "0",
    "RAY_memory_monitor_refresh_ms": "1000",
    "RAY_gcs_pull_resource_loads_period_milliseconds": "60000",  # for the autoscaler
    "RAY_object_manager_timer_freq_ms": "1000",  # for other nodes
    "RAY_kill_idle_workers_interval_ms": "1000",
    # No spare worker is started or kept, since even an idle one wakes 150 times a second.
    "RAY_enable_worker_prestart": "0",
    "RAY_prestart_worker_first_driver": "0",
    "RAY_num_workers_soft_limit": "0",
    "RAY_idle_worker_killing_time_threshold_ms": "5000",
    **ray_internals.NO_DASHBOARD,
}
# Workers are likely to need those modules of these packages that their driver has imported.
_WORKERS_PACKAGES = ("models.", "ray_jobs.", "serve_apps.")
# Ray imports these in every worker, though only once it has started.
_RAYS_MODULES = ("ray.dag", "pydantic.v1")


@contextmanager
def ray_session(cpus: int = 0) -> Iterator[None]:
    """Use the cluster if there is one, or else a private Ray with at least ``cpus`` CPUs."""
    if has_cluster():
        join()
        yield
        return
    require_memory_for_cpus(cpus, local_cpus())
    log.info("Starting a private Ray on this machine")
    imported = [name for name in list(sys.modules) if name.startswith(_WORKERS_PACKAGES)]
    with forked_workers(*imported), environment_variables(_LOW_OVERHEAD | local_environment()):
        ray_internals.bind_to_loopback()
        ray_internals.reload_token()
        # Workers import from the folder that Ray starts in, and the user's may have a `models`.
        with chdir(ray_home()), ray_internals.without_idle_services():
            _init(address="local", num_cpus=max(cpus, local_cpus()), include_dashboard=False)
        services = ray_internals.node_processes()
        try:
            yield
        finally:
            _shut_down(services)


@contextmanager
def forked_workers(*modules: str) -> Iterator[None]:
    """Have a private Ray in this block fork its workers, with these modules already imported.

    Entered before the driver imports them too, it lets both do so at once. Within another such
    block it does nothing.
    """
    # CUDA and macOS's libraries do not survive a fork.
    is_safe = sys.platform == "linux" and not ray_internals.detect_gpus()
    if has_cluster() or not is_safe or ray_internals.worker_script() == fork_client.__file__:
        yield
        return
    with (
        fork_server([*_RAYS_MODULES, *modules], _LOW_OVERHEAD | local_environment()),
        ray_internals.start_workers_with(fork_client.__file__),
    ):
        yield


def has_cluster() -> bool:
    """Whether there is a cluster to join. `ray job submit` sets RAY_ADDRESS for its jobs."""
    return ray.is_initialized() or os.environ.get("RAY_ADDRESS", "local") not in ("", "local")


def join() -> None:
    """Connect to the cluster that ``has_cluster`` found, until the process ends."""
    if ray.is_initialized():
        return
    try:
        context = _init()
    except ConnectionError as error:
        address = os.environ["RAY_ADDRESS"]
        raise InputError(f"No Ray cluster answers at RAY_ADDRESS={address}: {error}") from None
    if context.dashboard_url:
        # Ray Train tells the dashboard about its runs only if this is set.
        os.environ.setdefault("RAY_TRAIN_ENABLE_STATE_TRACKING", "1")


def is_one_node() -> bool:
    """A head without CPUs does not count, because it waits for its autoscaler to add nodes."""
    return len(ray.nodes()) == 1 and bool(ray.cluster_resources().get("CPU"))


def local_cpus() -> int:
    """The cores that this process may use, within its container's limit."""
    cores = ray_internals.detect_cpus()
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    return max(1, cores)


def _init(**arguments: Any) -> Any:
    """Call ``ray.init``, but keep the program's own SIGTERM handler, which Ray would replace."""
    ray_internals.disable_crash_dump()
    handler = signal.getsignal(signal.SIGTERM)
    try:
        # Errors come back as exceptions and progress through a queue, so no logs are forwarded.
        return ray.init(log_to_driver=False, logging_level=logging.ERROR, **arguments)
    except SystemExit as stop:
        if stop.code == signal.SIGTERM:  # The signal came while Ray's handler was in place.
            signal.signal(signal.SIGTERM, handler)
            signal.raise_signal(signal.SIGTERM)
        raise
    finally:
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, handler)


def _shut_down(services: list[psutil.Process]) -> None:
    """End a private Ray and every process that it started.

    ``ray.shutdown`` ends only the services. It leaves each worker to notice that its raylet has
    gone, which a worker that hangs while it exits never does.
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
