"""Serve models: `python ray_jobs/deploy.py`, as `warmline deploy`, and `warmline serve`."""

import logging
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import ray
from ray import serve

from corpora.errors import InputError
from ray_jobs.cluster.connection import has_cluster, join, ray_session
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.memory import count_that_fits, inference_gib, require_memory
from ray_jobs.entry import run_as_command
from ray_jobs.serve.rollout import (
    WAIT_SECONDS,
    Address,
    check_cards,
    roll_out,
    running_address,
    running_release,
    start_serve,
)
from ray_jobs.serve.watchdog import Watchdog
from serve_apps.bundle_source import BundleSource
from serve_apps.release import Release, find_bundles
from serve_apps.settings import APPLICATION
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES

log = logging.getLogger("warmline")

_FOLLOW_SECONDS = 3
# The longest wait for the last requests. systemd kills a service that takes 90 seconds to stop.
_DRAIN_SECONDS = 60


def require_cluster() -> None:
    """A job that will end in ``deploy`` calls this first, before it starts a private Ray."""
    if not has_cluster():
        raise InputError(
            "Deploying needs a cluster that outlives the job: use `ray job submit`, or set "
            "RAY_ADDRESS. `warmline serve` serves on this machine, and follows the champions."
        )


def deploy(
    models: Sequence[str] = (),
    changes: Mapping[str, Any] | None = None,
    host: str | None = None,
    port: int | None = None,
    wait: float = WAIT_SECONDS,
) -> dict[str, Any]:
    """Put the champions, or ``models``, on the cluster's Serve, without dropping a request.

    ``changes`` are to ``ServeSettings``. Whatever is not mentioned stays as it is running: other
    families, settings, the key and the alerts. A failure raises ``InputError``, and leaves the
    last release serving.
    """
    require_cluster()
    bundles = find_bundles(models)
    join()
    running = running_address()
    address = Address(host or (running or Address()).host, port or (running or Address()).port)
    if running and running != address:
        raise InputError(
            f"This cluster's Serve listens on {running.host} port {running.port}. To move it, "
            "run `warmline deploy --stop` first."
        )
    previous = running_release()
    release = (previous or Release()).configured(changes or {})
    address.require_key(release)
    check_cards(release.settings, wait)
    return _summary(_put_up(release, _sources(bundles), previous, address, wait), address)


def stop() -> None:
    """Take the service off the cluster, and Serve too if nothing else uses it."""
    require_cluster()
    join()
    others = set(serve.status().applications) - {APPLICATION}
    if others:
        serve.delete(APPLICATION)
    else:
        serve.shutdown()


def serve_here(
    models: Sequence[str],
    changes: Mapping[str, Any],
    address: Address,
    announce: Callable[[dict[str, Any]], None],
) -> None:
    """Serve from a private Ray until interrupted. ``announce`` is called once it answers.

    If that Ray dies, the process exits with status 1.
    """
    release = Release().configured(changes)
    address.require_key(release)
    address.require_free()
    bundles = find_bundles(models)
    gib_each = sum(inference_gib(bundle.folder) for bundle in bundles)
    if changes.get("min_replicas") is None and changes.get("max_replicas") is None:
        most = min(release.settings.max_replicas, count_that_fits(gib_each))
        release = release.configured({"max_replicas": most})
    require_memory(release.settings.max_replicas, gib_each, "replicas", "--max-replicas")
    # Room for two releases at once. Ray would run the replicas at a batch job's low priority.
    cpus = 2 * len(FAMILIES) * release.settings.max_replicas * release.settings.cpus
    private = {"RAY_ADDRESS": "local", "RAY_worker_niceness": "0"}
    with (
        suppress(KeyboardInterrupt),
        Watchdog(min(release.settings.timeout, _DRAIN_SECONDS)) as watchdog,
        environment_variables(private),
        ray_session(int(cpus) + 1),
    ):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            watchdog.watch()
            check_cards(release.settings, WAIT_SECONDS)
            release = _put_up(release, _sources(bundles), None, address, WAIT_SECONDS)
            announce(_summary(release, address))
            _follow(models, release, address)
            watchdog.abort("Ray's raylet has stopped answering")
        except KeyboardInterrupt:
            log.info("Stopping, once the last requests are answered")
            serve.delete(APPLICATION)
        finally:
            watchdog.expect_shutdown()


def _follow(models: Sequence[str], release: Release, address: Address) -> None:
    """Deploy again whenever the names point to other bundles, as after `warmline promote`.

    Returns only if Ray gives the node up for dead, as it does when the raylet hangs.
    """
    tried: list[BundleSource] = []
    complaint = ""
    while all(node["Alive"] for node in ray.nodes()):
        time.sleep(_FOLLOW_SECONDS)
        try:
            serving = [model.source for model in release.models.values()]
            new = [source for source in _sources(find_bundles(models)) if source not in serving]
            # One at a time, so that a broken family does not hold the other back. One that
            # failed is tried again only after its name has pointed elsewhere.
            tried = [source for source in tried if source in new]
            if untried := [source for source in new if source not in tried]:
                tried.append(untried[0])
                release = _put_up(release, untried[:1], release, address, WAIT_SECONDS)
        # Whatever is wrong with the registry or a new model, people are talking to the old one.
        except Exception as error:
            if str(error) != complaint:
                complaint = str(error)
                log.warning("%s\nStill serving %s", complaint, _names(release))


def _put_up(
    release: Release,
    sources: Sequence[BundleSource],
    previous: Release | None,
    address: Address,
    wait: float,
) -> Release:
    log.info("Trying %s", ", ".join(map(str, sources)))
    release = release.with_models(sources)
    for source in sources:
        for warning in release.models[source.family].warnings:
            log.warning("%s: %s", source, warning)
    log.info("Starting the replicas")
    start_serve(address)
    roll_out(release, previous, wait)
    log.info("Serving %s", _names(release))
    return release


def _sources(bundles: Sequence[Bundle]) -> list[BundleSource]:
    return [BundleSource.of(bundle) for bundle in bundles]


def _names(release: Release) -> str:
    return ", ".join(str(model.source) for model in release.models.values())


def _summary(release: Release, address: Address) -> dict[str, Any]:
    return {
        "models": [str(model.source) for model in release.models.values()],
        "api": f"{address.url}v1",
        "page": address.url,
    }


if __name__ == "__main__":
    run_as_command("deploy")
