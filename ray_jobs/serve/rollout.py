"""Putting a release on Ray Serve, in place of the one that is running."""

import logging
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ray import serve
from ray.exceptions import RayError
from ray.serve.exceptions import RayServeException
from ray.serve.schema import ApplicationStatusOverview

from corpora.errors import InputError
from ray_jobs.cluster.diagnostics import NodeRequirements, raise_failures
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.placement import cluster_capacity, place
from ray_jobs.cluster.preflight import NODE_CHECK_TIMEOUT_SECONDS, NodeChecker
from ray_jobs.cluster.ray_internals import serve_http_address
from ray_jobs.cluster.waiting import WAIT_VARIABLE, wait_for
from serve_apps.application import application, replica_options
from serve_apps.bundle_source import BundleSource
from serve_apps.release import Release
from serve_apps.settings import API_KEY, APPLICATION, INGRESS, ServeSettings, is_loopback
from warmline.bundle.bundle import Bundle
from warmline.progress import LogInterval, duration

log = logging.getLogger("warmline")

ROLLOUT_WAIT_SECONDS = 600


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = 8000

    @property
    def url(self) -> str:
        host = socket.gethostname() if self.host in ("0.0.0.0", "::") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/"

    def require_key(self, release: Release) -> None:
        if release.key_digest is None and not is_loopback(self.host):
            raise InputError(
                f"Other machines can reach {self.host}, so set {API_KEY} to a long random secret."
            )

    def require_free(self) -> None:
        """Two Serve proxies can bind one port without an error, and each gets half the calls."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((self.host, self.port))
        except OSError as error:
            raise InputError(
                f"Cannot listen on {self.host} port {self.port}: {error.strerror}. "
                "Change --host or --port."
            ) from None


def choose_address(host: str | None, port: int | None) -> Address:
    """Fill in the host and port from the cluster's Serve, which cannot move while it runs."""
    running = serve_http_address()
    default = Address(*running) if running else Address()
    address = Address(host or default.host, port or default.port)
    if running and address != default:
        raise InputError(
            f"This cluster's Serve listens on {default.host} port {default.port}. To move it, "
            "run `warmline deploy --stop` first."
        )
    return address


def running_release() -> Release | None:
    status = _status()
    if not status or INGRESS not in status.deployments:
        return None
    with suppress(TimeoutError, RayError, RayServeException):
        return serve.get_app_handle(APPLICATION).release.remote().result(timeout_s=60)
    raise InputError(
        "The running service does not answer, so its key and settings cannot be carried over. "
        "Try again, or remove it with `warmline deploy --stop`."
    )


def check_gpus(settings: ServeSettings, wait: float) -> None:
    """If the replicas will use GPUs, check that there are such cards and torch runs on them."""
    if not replica_options(settings, 1)["num_gpus"]:
        return
    capacity = cluster_capacity()
    if settings.accelerator is None and any(node.gpus for node in capacity.nodes):
        # Without --accelerator, replicas use the running cards and start no node.
        capacity = replace(capacity, launchable=())
    placement = place(capacity, 1, settings.accelerator)
    # A replica takes only a share of a card, so a card that is running need not be free.
    if not capacity.max_running_workers(placement):
        with environment_variables({WAIT_VARIABLE: str(wait)}):
            wait_for(placement)
    raise_failures(
        NodeChecker(
            placement, NodeRequirements(gpu=True), NODE_CHECK_TIMEOUT_SECONDS
        ).check_new_nodes()
    )


def roll_out(
    release: Release,
    bundles: Sequence[Bundle],
    address: Address,
    previous: Release | None = None,
    wait: float = ROLLOUT_WAIT_SECONDS,
) -> Release:
    """Add ``bundles`` to ``release``, and return the result once it alone is answering.

    If it does not start, ``previous`` is restored and ``InputError`` is raised.
    """
    sources = [BundleSource.of(bundle) for bundle in bundles]
    log.info("Test-loading %s", ", ".join(map(str, sources)))
    release = release.with_models(sources)
    log.info("Starting the replicas")
    # Serve logs every step, with a logger that it configures when it is imported.
    logging.getLogger("ray.serve").setLevel(logging.ERROR)
    if serve_http_address() is None:
        serve.start(
            proxy_location="HeadOnly",
            http_options={"host": address.host, "port": address.port},
            logging_config={"enable_access_log": False},
        )
    if (failure := _run_application(release, wait)) is None:
        log.info("Serving %s", ", ".join(release.model_names))
        return release
    if previous is None:
        serve.delete(APPLICATION)
        raise InputError(f"The deployment failed. {failure}")
    # The old replicas are still answering, but Serve would replace a lost one with a broken one.
    log.info("Putting the last release back")
    if reason := _run_application(previous, max(wait, ROLLOUT_WAIT_SECONDS)):
        log.warning("The last release's replicas still answer, but cannot be replaced. %s", reason)
    raise InputError(f"The deployment failed, and the last one is still serving. {failure}")


def _run_application(release: Release, wait: float) -> str | None:
    """Start a release and wait for it. Return why it did not start, or None if it did."""
    target = serve.RunTarget(application(release), name=APPLICATION)
    serve.run_many([target], wait_for_applications_running=False)
    deadline, throttle = time.monotonic() + wait, LogInterval()
    while status := _status():
        deployments = status.deployments.values()
        messages = " ".join(deployment.message for deployment in deployments if deployment.message)
        if status.status == "DEPLOY_FAILED":
            return messages or status.message
        if status.status == "RUNNING":
            return None
        if time.monotonic() > deadline:
            return (
                f"It had not started after {wait:g} seconds. A cluster needs room for the old "
                "replicas and the new at once: see --cpus, --gpus and --accelerator, or raise "
                f"--wait. {messages}"
            )
        if throttle.due():
            remaining = duration(deadline - time.monotonic())
            log.info("Waiting for the replicas, for up to %s more", remaining)
        time.sleep(0.5)
    return "The application was deleted while it started."


def _status() -> ApplicationStatusOverview | None:
    return serve.status().applications.get(APPLICATION)
