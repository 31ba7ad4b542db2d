"""A cluster of several machines: a head that others can reach, and workers that join it."""

import json
import os
import socket
from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path
from platform import python_version

import psutil
import ray
from ray._raylet import AuthenticationTokenLoader, GcsClient  # type: ignore[attr-defined]
from ray.exceptions import AuthenticationError, RayError

from corpora.errors import InputError
from ray_jobs.cluster import launch
from ray_jobs.cluster.access import (
    head_token,
    mlflow_token,
    mlflow_token_file,
    own_token,
    token_file,
    without_credentials,
)
from ray_jobs.cluster.environment import environment_variables, ray_home
from ray_jobs.cluster.launch import LOOPBACK, Ports
from ray_jobs.cluster.services import listening
from warmline import __version__

FORMAT_VERSION = 1
# Where, in Ray's own key-value store, the head tells workers what to set.
_WELCOME = b"warmline:welcome"


def start_head(
    host: str,
    storage: str | None,
    ports: Ports,
    cpus: int | None = None,
    autoscaling: Path | None = None,
) -> dict[str, str]:
    """Jobs run in the current folder, and keep their checkpoints and artifacts in ``storage``."""
    # Here, since a worker joins sooner without importing MLflow.
    from warmline.tracking.store import EXPERIMENT, connect, is_served, tracking_uri

    launch.require_cpus_fit(cpus)
    launch.require_stopped()
    storage, artifacts = _shared_storage(storage)
    address = _resolve(host)
    networked = _networked(address)
    ports.require_free(address, with_mlflow=not is_served())
    environment = launch.node_environment(head_token()) | networked
    options = [*launch.head_options(ports), f"--node-ip-address={address}"]
    if autoscaling:
        options.append(f"--autoscaling-config={autoscaling}")
        # The autoscaler looks here for its SSH key and for the files that it sends to workers.
        environment["HOME"] = str(Path.home())

    shared = {"WARMLINE_STORAGE": storage, "MLFLOW_TRACKING_URI": tracking_uri()}
    with launch.all_or_nothing():
        if not is_served():
            # An experiment keeps all its artifacts in one place, so each storage has its own.
            shared["MLFLOW_EXPERIMENT_NAME"] = f"{EXPERIMENT} at {storage}"
            with environment_variables(shared):
                connect(artifacts)
            shared["MLFLOW_TRACKING_TOKEN"] = mlflow_token()
            launch.start_mlflow(address, ports.mlflow, environment | shared)
            shared["MLFLOW_TRACKING_URI"] = f"http://{address}:{ports.mlflow}"
        launch.start_ray(options, cpus, environment | shared, Path.cwd())
        welcome = {"format_version": FORMAT_VERSION, "versions": _versions(), "variables": shared}
        head = _client(f"{address}:{ports.ray}", environment)
        head.internal_kv_put(_WELCOME, json.dumps(welcome).encode(), True, None)
        launch.publish_address(f"{address}:{ports.ray}")
    return {
        "dashboard": f"http://{LOOPBACK}:{ports.dashboard}",
        "mlflow": without_credentials(shared["MLFLOW_TRACKING_URI"]),
        **({} if is_served() else {"mlflow_token": str(mlflow_token_file())}),
        "storage": storage,
        "token": str(token_file()),
        "join": _join_command(address, ports.ray),
    }


def join_head(head: str, token: str | None = None, cpus: int | None = None) -> dict[str, str]:
    """Make this machine a worker of ``head``, which is ``HOST[:PORT]``. Ray finds its cards."""
    launch.require_cpus_fit(cpus)
    launch.require_stopped()
    host, port = _split(head)
    if (token := token or own_token()) is None:
        raise InputError(f"This machine has no token. Run `{_join_command(host, port)}`.")
    target = _resolve(host)
    if not listening(target, port):
        raise InputError(
            f"Nothing answers at {host} port {port}. Run `warmline cluster start --host {host}` "
            "there, and let the firewall pass every port between the cluster's machines."
        )
    address = _address_towards(target, port)
    environment = launch.node_environment(token) | _networked(address)
    shared = _welcome(target, port, environment)
    options = [f"--address={target}:{port}", f"--node-ip-address={address}"]
    with launch.all_or_nothing():
        # Workers import from the folder that Ray started in, where a user's `models` may lie.
        launch.start_ray(options, cpus, environment | shared, ray_home())
    return {"joined": f"{target}:{port}", "as": address, "storage": shared["WARMLINE_STORAGE"]}


def _join_command(host: str, port: int) -> str:
    head = host if port == Ports.ray else f"{host}:{port}"
    return f"ssh {host} cat .ray/auth_token | warmline cluster join {head} --token-stdin"


def _welcome(host: str, port: int, environment: Mapping[str, str]) -> dict[str, str]:
    """The variables that every node shares. Only the right token can read them."""
    try:
        stored = _client(f"{host}:{port}", environment).internal_kv_get(_WELCOME, None, 30)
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
    welcome = json.loads(stored)
    if welcome["versions"] != _versions():
        raise InputError(
            f"The head has {welcome['versions']}, but this machine has {_versions()}. "
            "Install the same on both."
        )
    return dict(welcome["variables"])


def _client(address: str, environment: Mapping[str, str]) -> GcsClient:
    with environment_variables({k: v for k, v in environment.items() if k.startswith("RAY_AUTH_")}):
        tokens = AuthenticationTokenLoader.instance()
        tokens.reset_cache()
        tokens.has_token(ignore_auth_mode=True)
        return GcsClient(address=address)


def _versions() -> str:
    return f"Warmline {__version__}, Ray {ray.__version__} and Python {python_version()}"


def _shared_storage(storage: str | None) -> tuple[str, str]:
    """The storage as every node should write it, and the URI of the artifacts within it."""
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


def _split(head: str) -> tuple[str, int]:
    host, _, port = head.partition(":")
    if not host or (port and not (port.isdecimal() and 0 < int(port) < 65536)):
        raise InputError(f"{head!r} is not a head's address. Write HOST, or HOST:PORT.")
    return host, int(port or Ports.ray)


def _resolve(host: str) -> str:
    try:
        address = socket.gethostbyname(host)
    except (OSError, UnicodeError):
        raise InputError(f"{host} has no IPv4 address.") from None
    if ip_address(address).is_loopback:
        named = host if host == address else f"{host} is {address}, which"
        raise InputError(f"{named} is out of other machines' reach. Give the head's own address.")
    return address


def _address_towards(host: str, port: int) -> str:
    """This machine's address, as ``host`` sees it. Connecting a datagram socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((host, port))
        return str(probe.getsockname()[0])


def _networked(address: str) -> dict[str, str]:
    """The variables that have Ray and torch use the interface with ``address``."""
    interfaces = {
        each.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and not ip_address(each.address).is_loopback
    }
    if address not in interfaces:
        listed = ", ".join(interfaces) or "none but loopback"
        raise InputError(f"{address} is not an address of this machine, which has {listed}.")
    # Gloo would go by this machine's name, which Debian and Ubuntu resolve to loopback.
    libraries = ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME")
    chosen = {name: os.environ.get(name, interfaces[address]) for name in libraries}
    return chosen | {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1"}
