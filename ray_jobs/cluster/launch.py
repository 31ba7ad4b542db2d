"""This machine's Ray node and MLflow server, as services in the background."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ray._common.utils import get_ray_address_file, try_to_create_directory

from corpora.errors import InputError
from ray_jobs.cluster.access import token_variables
from ray_jobs.cluster.connection import local_cpus
from ray_jobs.cluster.environment import local_environment, ray_home
from ray_jobs.cluster.memory import require_memory_for_cpus
from ray_jobs.cluster.services import Service, free_port, listening

LOOPBACK = "127.0.0.1"
RAY, MLFLOW = Service("ray"), Service("mlflow")


@dataclass(frozen=True)
class Ports:
    ray: int = 6379
    dashboard: int = 8265
    mlflow: int = 5000

    def require_free(self, host: str, with_mlflow: bool) -> None:
        needed = {"--port": self.ray, "--dashboard-port": self.dashboard}
        needed |= {"--mlflow-port": self.mlflow} if with_mlflow else {}
        for option, port in needed.items():
            if listening(host, port) or listening(LOOPBACK, port):
                raise InputError(f"Port {port} is in use. Choose another with {option}.")


def require_cpus_fit(cpus: int | None) -> None:
    require_memory_for_cpus(cpus or 0, local_cpus())


def require_stopped() -> None:
    if RAY.process():
        raise InputError("This machine is in a cluster already. `warmline cluster stop` ends that.")
    # A server that has outlived its Ray may have another address or token.
    MLFLOW.stop()


@contextmanager
def all_or_nothing() -> Iterator[None]:
    try:
        yield
    except BaseException:
        RAY.stop()
        MLFLOW.stop()
        raise


def node_environment(token: str) -> dict[str, str]:
    """Jobs run with this environment's Python."""
    programs = Path(sys.executable).parent
    environment = {
        **os.environ,
        **local_environment(),
        **token_variables(token),
        "PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}",
        "PYTHONUNBUFFERED": "1",
    }
    environment.pop("RAY_ADDRESS", None)
    return environment


def head_options(ports: Ports) -> list[str]:
    own = ["--head", f"--port={ports.ray}", f"--dashboard-port={ports.dashboard}"]
    return [*own, f"--dashboard-host={LOOPBACK}", f"--ray-client-server-port={free_port()}"]


def start_ray(
    options: Sequence[str], cpus: int | None, environment: Mapping[str, str], folder: Path
) -> None:
    """Returns once the node is up. Jobs without a `--working-dir` run in ``folder``."""
    command = [sys.executable, "-P", "-m", "ray.scripts.scripts", "start", "--block", *options]
    # Its fixed default may belong to another Ray, and then no job can be submitted.
    command += [f"--dashboard-agent-listen-port={free_port()}", "--disable-usage-stats"]
    # A worker would otherwise use the head's path, which is not private on this machine.
    command += [f"--temp-dir={environment['RAY_TMPDIR']}/ray"]
    command += [] if cpus is None else [f"--num-cpus={cpus}"]
    RAY.start(command, environment, folder)
    RAY.wait_until(lambda: b"Ray runtime started" in RAY.log.read_bytes())


def publish_address(address: str) -> None:
    """Write the head's address where Ray's own commands look, outside our private folder."""
    file = Path(get_ray_address_file(None))
    if not file.parent.exists():
        try_to_create_directory(str(file.parent))
    file.write_text(address, encoding="ascii")


def start_mlflow(host: str, port: int, environment: Mapping[str, str]) -> None:
    """Serves the store that ``environment`` names, and returns once it listens."""
    command = [sys.executable, "-P", "-m", "warmline.tracking.server", host, str(port)]
    without_rays_token = {k: v for k, v in environment.items() if not k.startswith("RAY_AUTH_")}
    MLFLOW.start(command, without_rays_token, ray_home())
    MLFLOW.wait_until(lambda: listening(host, port))
