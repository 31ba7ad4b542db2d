"""`warmline cluster`: this machine's Ray node and MLflow server, as background services.

A local head listens on loopback alone. A network head can be joined by other machines.
"""

import json
import os
import socket
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from platform import python_version

import psutil
import ray
from ray.exceptions import AuthenticationError, RayError

from corpora.errors import InputError
from ray_jobs.cluster import ray_internals, tokens
from ray_jobs.cluster.connection import local_cpus
from ray_jobs.cluster.environment import (
    environment_variables,
    local_environment,
    private_temp_dir,
    ray_home,
)
from ray_jobs.cluster.memory import require_memory_for_cpus
from ray_jobs.cluster.services import Service, free_port, is_listening
from ray_jobs.cluster.storage import without_credentials
from warmline import __version__

LOOPBACK = "127.0.0.1"
RAY, MLFLOW = Service("ray"), Service("mlflow")
# `ray job submit` reads the cluster's address from a file, and replaces a plain 127.0.0.1 there
# with this machine's outside address, where nothing listens. It leaves this spelling alone.
_LOOPBACK_FOR_CLIENTS = "[::ffff:127.0.0.1]"
# The key under which a head publishes its versions and the variables that every node must set.
_CLUSTER_INFO_KEY = b"warmline:welcome"


@dataclass(frozen=True)
class Ports:
    ray: int = 6379
    dashboard: int = 8265
    mlflow: int = 5000

    def require_free(self, host: str, with_mlflow: bool) -> None:
        needed = {"--port": self.ray, "--dashboard-port": self.dashboard}
        if with_mlflow:
            needed["--mlflow-port"] = self.mlflow
        for option, port in needed.items():
            if is_listening(host, port) or is_listening(LOOPBACK, port):
                raise InputError(f"Port {port} is in use. Choose another with {option}.")


def start_local_head(ports: Ports, cpus: int | None = None) -> dict[str, str]:
    """Start a head that only this machine can reach. Its jobs run in the current folder."""
    from warmline.tracking import store  # Imported here, since joining and stopping need no MLflow.

    _require_can_start(cpus)
    ports.require_free(LOOPBACK, with_mlflow=not store.uses_tracking_server())
    environment = _node_environment(tokens.ensure_ray_token())
    mlflow_uri = store.tracking_uri()
    store.connect()
    with _stop_on_error():
        _start_ray(_head_options(ports), cpus, environment, Path.cwd())
        if not store.uses_tracking_server():
            mlflow_uri = _start_mlflow(LOOPBACK, ports.mlflow, environment)
        ray_internals.write_address_file(f"{_LOOPBACK_FOR_CLIENTS}:{ports.ray}")
    return _describe_head(ports, mlflow_uri, own_mlflow=not store.uses_tracking_server())


def start_network_head(
    host: str,
    storage: str | None,
    ports: Ports,
    cpus: int | None = None,
    autoscaling_config: Path | None = None,
) -> dict[str, str]:
    """Start a head that workers can join. Checkpoints and MLflow's artifacts go to ``storage``."""
    from warmline.tracking import store

    _require_can_start(cpus)
    storage, artifacts_uri = _shared_storage(storage)
    ip = _resolve(host)
    network = _network_variables(ip)
    ports.require_free(ip, with_mlflow=not store.uses_tracking_server())
    environment = _node_environment(tokens.ensure_ray_token()) | network
    options = [*_head_options(ports), f"--node-ip-address={ip}"]
    if autoscaling_config:
        options.append(f"--autoscaling-config={autoscaling_config}")
        # The autoscaler looks here for its SSH key and for the files that it sends to workers.
        environment["HOME"] = str(Path.home())

    shared = {"WARMLINE_STORAGE": storage, "MLFLOW_TRACKING_URI": store.tracking_uri()}
    with _stop_on_error():
        if not store.uses_tracking_server():
            # An experiment keeps all its artifacts in one place, so each storage gets its own.
            shared["MLFLOW_EXPERIMENT_NAME"] = f"{store.EXPERIMENT} at {storage}"
            with environment_variables(shared):
                store.connect(artifacts_uri)
            shared["MLFLOW_TRACKING_TOKEN"] = tokens.ensure_mlflow_token()
            shared["MLFLOW_TRACKING_URI"] = _start_mlflow(ip, ports.mlflow, environment | shared)
        _start_ray(options, cpus, environment | shared, Path.cwd())
        info = {"format_version": 1, "versions": _versions(), "variables": shared}
        with _authenticated(environment):
            ray_internals.kv_put(f"{ip}:{ports.ray}", _CLUSTER_INFO_KEY, json.dumps(info).encode())
        ray_internals.write_address_file(f"{ip}:{ports.ray}")
    head = _describe_head(
        ports, shared["MLFLOW_TRACKING_URI"], own_mlflow=not store.uses_tracking_server()
    )
    return head | {"storage": storage, "join": _join_command(ip, ports.ray)}


def join_head(head: str, token: str | None = None, cpus: int | None = None) -> dict[str, str]:
    """Make this machine a worker of ``head``, which is ``HOST[:PORT]``. Ray detects its GPUs."""
    _require_can_start(cpus)
    host, port = _parse_address(head)
    token = token or tokens.find_ray_token()
    if token is None:
        raise InputError(f"This machine has no token. Run `{_join_command(host, port)}`.")
    head_ip = _resolve(host)
    if not is_listening(head_ip, port):
        raise InputError(
            f"Nothing answers at {host} port {port}. Run `warmline cluster start --host {host}` "
            "there, and let the firewall pass every port between the cluster's machines."
        )
    # Connecting a datagram socket sends nothing, but selects the address that the head would see.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((head_ip, port))
        ip = probe.getsockname()[0]
    environment = _node_environment(token) | _network_variables(ip)
    with _authenticated(environment):
        shared = _fetch_shared_variables(head_ip, port)
    options = [f"--address={head_ip}:{port}", f"--node-ip-address={ip}"]
    with _stop_on_error():
        # Workers import from the folder that Ray starts in, and the user's may have a `models`.
        _start_ray(options, cpus, environment | shared, ray_home())
    return {"joined": f"{head_ip}:{port}", "as": ip, "storage": shared["WARMLINE_STORAGE"]}


def stop() -> list[str]:
    """Stop what `warmline cluster` started on this machine, and return the services' names."""
    stopped = [service.name for service in (RAY, MLFLOW) if service.stop()]
    # The published address is removed only if it is ours: it may belong to the user's own Ray.
    published = ray_internals.address_file()
    address = _read_address(published)
    host, _, port = address.rpartition(":")
    if host == _LOOPBACK_FOR_CLIENTS:
        is_stale = not is_listening(LOOPBACK, int(port))
    else:
        ours = _read_address(ray_internals.address_file(f"{private_temp_dir()}/ray"))
        is_stale = RAY.name in stopped and address == ours
    if is_stale:
        published.unlink(missing_ok=True)
    return stopped


def _describe_head(ports: Ports, mlflow_uri: str, own_mlflow: bool) -> dict[str, str]:
    """What `cluster start` prints: the addresses and the tokens' files, but never a secret."""
    description = {
        "dashboard": f"http://{LOOPBACK}:{ports.dashboard}",
        "token": str(tokens.ray_token_file()),
        "mlflow": without_credentials(mlflow_uri),
    }
    if own_mlflow:
        description["mlflow_token"] = str(tokens.mlflow_token_file())
    return description


def _read_address(file: Path) -> str:
    return file.read_text(encoding="ascii").strip() if file.exists() else ""


def _require_can_start(cpus: int | None) -> None:
    require_memory_for_cpus(cpus or 0, local_cpus())
    if RAY.process():
        raise InputError("This machine is in a cluster already. `warmline cluster stop` ends that.")
    # An MLflow server that has outlived its Ray may have another address or token.
    MLFLOW.stop()


@contextmanager
def _stop_on_error() -> Iterator[None]:
    try:
        yield
    except BaseException:
        RAY.stop()
        MLFLOW.stop()
        raise


def _node_environment(token: str) -> dict[str, str]:
    environment = {**os.environ, **local_environment(), **tokens.token_variables(token)}
    # A submitted job's `python` must be the one that has Warmline.
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    environment["PYTHONUNBUFFERED"] = "1"
    environment.pop("RAY_ADDRESS", None)
    return environment


def _head_options(ports: Ports) -> list[str]:
    return [
        *("--head", f"--port={ports.ray}", f"--ray-client-server-port={free_port()}"),
        *(f"--dashboard-host={LOOPBACK}", f"--dashboard-port={ports.dashboard}"),
    ]


def _start_ray(
    options: Sequence[str], cpus: int | None, environment: Mapping[str, str], cwd: Path
) -> None:
    """Return once the node is up. Jobs without a `--working-dir` run in ``cwd``."""
    command = [sys.executable, "-P", "-m", "ray.scripts.scripts", "start", "--block", *options]
    # The agent's default port may belong to another Ray, and then no job can be submitted.
    command += [f"--dashboard-agent-listen-port={free_port()}", "--disable-usage-stats"]
    # A worker would otherwise use the head's path, which is not private on this machine.
    command.append(f"--temp-dir={environment['RAY_TMPDIR']}/ray")
    if cpus is not None:
        command.append(f"--num-cpus={cpus}")
    RAY.start(command, environment, cwd)
    RAY.wait_until(lambda: b"Ray runtime started" in RAY.log.read_bytes())


def _start_mlflow(host: str, port: int, environment: Mapping[str, str]) -> str:
    """Serve the store that ``environment`` names, and return the server's URI once it listens."""
    command = [sys.executable, "-P", "-m", "warmline.tracking.server", host, str(port)]
    environment = {k: v for k, v in environment.items() if not k.startswith("RAY_AUTH_")}
    # It needs a token on loopback too, or any account here could download the private bundles.
    token = {"MLFLOW_TRACKING_TOKEN": tokens.ensure_mlflow_token()}
    MLFLOW.start(command, {**environment, **token}, ray_home())
    MLFLOW.wait_until(lambda: is_listening(host, port))
    return f"http://{host}:{port}"


def _authenticated(environment: Mapping[str, str]) -> AbstractContextManager[None]:
    """A block in which this process uses the Ray token of a node's ``environment``."""
    variables = {k: v for k, v in environment.items() if k.startswith("RAY_AUTH_")}
    return environment_variables(variables)


def _fetch_shared_variables(host: str, port: int) -> dict[str, str]:
    """Ask the head for the variables that every node sets. It answers only the right token."""
    try:
        stored = ray_internals.kv_get(f"{host}:{port}", _CLUSTER_INFO_KEY)
    except AuthenticationError:
        raise InputError(
            f"The head refused this machine's token. Run `{_join_command(host, port)}`."
        ) from None
    except RayError as error:
        raise InputError(f"{host} port {port} does not answer as a Ray head: {error}") from None
    if stored is None:
        raise InputError(
            f"The Ray at {host} is still starting, or `warmline cluster start --host` did not "
            "start it."
        )
    info = json.loads(stored)
    if info["versions"] != _versions():
        raise InputError(
            f"The head has {info['versions']}, but this machine has {_versions()}. "
            "Install the same on both."
        )
    return dict(info["variables"])


def _versions() -> str:
    return f"Warmline {__version__}, Ray {ray.__version__} and Python {python_version()}"


def _join_command(host: str, port: int) -> str:
    head = host if port == Ports.ray else f"{host}:{port}"
    return f"ssh {host} cat .ray/auth_token | warmline cluster join {head} --token-stdin"


def _shared_storage(storage: str | None) -> tuple[str, str]:
    """Return the storage as every node should name it, and the URI of the artifacts within it."""
    if not storage:
        raise InputError(
            "Several machines need --storage: a bucket, as in s3://BUCKET/warmline, or a folder "
            "that they all mount at the same path."
        )
    if "://" not in storage:
        folder = Path(storage).expanduser().absolute()
        return str(folder), (folder / "artifacts").as_uri()
    storage = storage.rstrip("/")
    if "?" in storage or "@" in storage:
        raise InputError(
            "MLflow cannot read options or keys from --storage. On every machine, set "
            "AWS_ENDPOINT_URL, AWS_DEFAULT_REGION and the keys as variables."
        )
    return storage, f"{storage}/artifacts"


def _parse_address(head: str) -> tuple[str, int]:
    host, _, port = head.partition(":")
    if not host or (port and not (port.isdecimal() and 0 < int(port) < 65536)):
        raise InputError(f"{head!r} is not a head's address. Write HOST, or HOST:PORT.")
    return host, int(port or Ports.ray)


def _resolve(host: str) -> str:
    try:
        ip = socket.gethostbyname(host)
    except (OSError, UnicodeError):
        raise InputError(f"{host} has no IPv4 address.") from None
    if ip_address(ip).is_loopback:
        raise InputError(
            f"{host} is a loopback address, which other machines cannot reach. "
            "Give the head's address on their network."
        )
    return ip


def _network_variables(ip: str) -> dict[str, str]:
    """The variables that make Ray and torch use the network interface that has this address."""
    interfaces = {
        entry.address: interface
        for interface, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback
    }
    if ip not in interfaces:
        listed = ", ".join(interfaces) or "none but loopback"
        raise InputError(f"{ip} is not an address of this machine, which has {listed}.")
    return {
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1",
        # Gloo would go by this machine's name, which Debian and Ubuntu resolve to loopback.
        "GLOO_SOCKET_IFNAME": os.environ.get("GLOO_SOCKET_IFNAME", interfaces[ip]),
        "NCCL_SOCKET_IFNAME": os.environ.get("NCCL_SOCKET_IFNAME", interfaces[ip]),
    }
