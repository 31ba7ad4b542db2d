"""Every use of Ray's private API, with the reason for it. Check each one when Ray is upgraded.

Ray Train and Ray Serve are slow to import, so only the functions that need them do so.
"""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import DEFAULT, patch

import psutil
import ray
from ray._common.utils import get_ray_address_file, try_to_create_directory
from ray._private import ray_constants, state, utils
from ray._private.accelerators import NvidiaGPUAcceleratorManager
from ray._private.node import Node
from ray._raylet import AuthenticationTokenLoader, GcsClient  # type: ignore[attr-defined]
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

# Ray gives this resource to the head node alone, and has no public constant for it.
HEAD_RESOURCE = "node:__internal_head__"
# With no host here, Ray's own questions to the dashboard fail at once, and reach no port.
NO_DASHBOARD = {"RAY_API_SERVER_ADDRESS": "http://"}


def detect_cpus() -> int:
    """The CPUs that Ray would declare here. The public API tells that only once Ray is running."""
    return int(utils.get_num_cpus(override_docker_cpu_warning=True))


def detect_gpus() -> int:
    """The GPUs that this machine has, even if torch cannot use them."""
    return NvidiaGPUAcceleratorManager.get_current_node_num_accelerators()


def detect_gpu_type() -> str:
    """The label that Ray would give this machine's GPUs, or "". As above, Ray need not run."""
    return NvidiaGPUAcceleratorManager.get_current_node_accelerator_type() or ""


def available_resources_per_node() -> dict[str, dict[str, float]]:
    """The public ``ray.available_resources`` gives only the sum over all nodes."""
    return state.available_resources_per_node()


def bind_to_loopback() -> None:
    """Apply RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0, which Ray reads only when it is imported."""
    ray_constants.ENABLE_RAY_CLUSTER = False


def reload_token() -> None:
    """Ray caches the first token that it reads, which may belong to an earlier session."""
    AuthenticationTokenLoader.instance().reset_cache()


def disable_crash_dump() -> None:
    """Keep ``ray.init`` from installing a native handler that prints a crash dump on SIGTERM."""
    ray_constants.RAY_DISABLE_FAILURE_SIGNAL_HANDLER = True


def node_processes() -> list[psutil.Process]:
    """The services that ``ray.init`` started, such as the raylet. Ray does not publish them."""
    node: Any = ray._private.worker._global_node
    return [psutil.Process(process.pid) for _, process in node.live_processes()]


def without_idle_services() -> AbstractContextManager[Any]:
    """Keep ``ray.init`` from starting three processes that a private Ray has no use for.

    They forward the workers' logs, run the autoscaler and, with no dashboard, report usage.
    """
    services = ("start_log_monitor", "start_monitor", "start_api_server")
    return patch.multiple(Node, **dict.fromkeys(services, DEFAULT))


def start_workers_with(script: str) -> AbstractContextManager[Any]:
    """Make the raylet of a ``ray.init`` run ``script`` with each new worker's command line.

    The public `py_executable` runs only after a new Python has imported Ray.
    """
    return patch.object(ray_constants, "SETUP_WORKER_FILENAME", script)


def worker_script() -> str:
    return ray_constants.SETUP_WORKER_FILENAME


def address_file(temp_dir: str | None = None) -> Path:
    """The file in which `ray job submit` and `ray status` look up the running cluster."""
    return Path(get_ray_address_file(temp_dir))


def write_address_file(address: str) -> None:
    """`ray start` writes this file under its --temp-dir, where Ray's other commands do not look."""
    file = address_file()
    if not file.parent.exists():
        try_to_create_directory(str(file.parent))
    file.write_text(address, encoding="ascii")


def kv_put(address: str, key: bytes, value: bytes) -> None:
    """Write to a head's key-value store. A driver connection would need a node on this machine."""
    _gcs_client(address).internal_kv_put(key, value, True, None)


def kv_get(address: str, key: bytes) -> bytes | None:
    """Read from a head's key-value store, before this machine has joined its cluster."""
    return _gcs_client(address).internal_kv_get(key, None, 30)


def _gcs_client(address: str) -> GcsClient:
    # Load the token that the environment names now, even if Ray was imported without one.
    reload_token()
    AuthenticationTokenLoader.instance().has_token(ignore_auth_mode=True)
    return GcsClient(address=address)


def serve_http_address() -> tuple[str, int] | None:
    """The host and port of a running Ray Serve. The public ``serve.status`` leaves them out."""
    from ray.serve.context import _get_global_client

    client = _get_global_client(raise_if_no_controller_running=False)
    return (str(client.http_config.host), client.http_config.port) if client else None


def train_manifest_name() -> str:
    """The file in which Ray Train lists a run's checkpoints. No public call repairs it."""
    from ray.train.v2._internal.constants import CHECKPOINT_MANAGER_SNAPSHOT_FILENAME

    return CHECKPOINT_MANAGER_SNAPSHOT_FILENAME


def worker_startup_errors() -> tuple[type[Exception], type[Exception]]:
    """Ray Train's errors for workers that failed to start, and for workers that found no room.

    The public ``ControllerError`` only wraps them.
    """
    from ray.train.v2._internal import exceptions

    return exceptions.WorkerGroupStartupFailedError, exceptions.WorkerGroupStartupTimeoutError


@contextmanager
def kill_controller_afterwards(trainer: Any) -> Iterator[None]:
    """Kill the controller of a ``trainer.fit()`` in this block, and with it any remaining workers.

    Ray only drops its handle on the controller. If that process then hangs while Python shuts down,
    it has already left its raylet, and nothing ever ends it. Ray would also take over Ctrl-C, and
    answer it by exiting with status 0.
    """
    from ray._common.constants import RAY_WARN_BLOCKING_GET_INSIDE_ASYNC_ENV_VAR
    from ray.train.v2._internal.constants import get_env_vars_to_propagate

    controllers: list[Any] = []

    def run_controller(**arguments: Any) -> Any:
        variables = {RAY_WARN_BLOCKING_GET_INSIDE_ASYNC_ENV_VAR: "0"} | get_env_vars_to_propagate()
        this_node = ray.get_runtime_context().get_node_id()
        controller_class: Any = ray.remote(_patient_controller()).options(
            num_cpus=0,
            scheduling_strategy=NodeAffinitySchedulingStrategy(this_node, soft=False),
            runtime_env={"env_vars": variables},
        )
        arguments["callbacks"] = _needed_callbacks(trainer, arguments["callbacks"])
        controller: Any = controller_class.remote(**arguments)
        controllers.append(controller)
        ray.get(controller.run.remote())
        return ray.get(controller.get_result.remote())

    trainer._initialize_and_run_controller = run_controller
    try:
        yield
    finally:
        for controller in controllers:
            ray.kill(controller)


def _patient_controller() -> type:
    """Ray Train's controller, polling often after a report and seldom during a long phase.

    A worker's report waits until its last one has been polled, and a poll stalls its model.
    """
    from ray.train.v2._internal.execution import controller

    class TrainController(controller.TrainController):
        async def _poll_workers(self) -> Any:
            status = await super()._poll_workers()
            reported = any(each.training_report for each in status.worker_statuses.values())
            longer = min(1.25 * self._health_check_interval_s, 1.0)
            self._health_check_interval_s: float = 0.05 if reported else longer
            return status

    return TrainController


def _needed_callbacks(trainer: Any, callbacks: list[Any]) -> list[Any]:
    """Leave out those whose actors would be idle. Even an idle actor wakes 150 times a second."""
    from ray.train.v2._internal.callbacks import datasets, placement_group_callback

    idle: list[type] = [] if trainer.datasets else [datasets.DatasetsCallback]
    if os.environ.items() >= NO_DASHBOARD.items():  # The cleaner asks it about the controller.
        idle.append(placement_group_callback.PlacementGroupCleanerCallback)
    return [callback for callback in callbacks if type(callback) not in idle]
