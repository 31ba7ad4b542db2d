"""The steps of `warmline serve`, which runs a Ray of its own and follows the registry."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import ray
from ray import serve

from ray_jobs.cluster.connection import ray_session
from ray_jobs.cluster.environment import environment_variables
from ray_jobs.cluster.memory import count_that_fits, inference_gib, require_memory
from ray_jobs.serve.rollout import Address, roll_out
from ray_jobs.serve.watchdog import Watchdog
from serve_apps.bundle_source import BundleSource
from serve_apps.release import Release, find_bundles
from serve_apps.settings import APPLICATION, ServeSettings, physical_cores
from warmline.bundle.bundle import Bundle
from warmline.bundle.families import FAMILIES

log = logging.getLogger("warmline")

_POLL_SECONDS = 3
# The last requests get no longer than this, since systemd allows a service 90 seconds to stop.
_MAX_DRAIN_SECONDS = 60


def fit_to_machine(
    release: Release, bundles: Sequence[Bundle], changes: Mapping[str, Any]
) -> Release:
    """Lower the default number of replicas to what the machine holds, and refuse too many.

    A replica without cores of its own would add no speed, and would split the cached conversations.
    """
    gib_each = sum(inference_gib(bundle.folder) for bundle in bundles)
    if changes.get("min_replicas") is None and changes.get("max_replicas") is None:
        with_cores = max(1, physical_cores() // release.settings.threads)
        most = min(release.settings.max_replicas, count_that_fits(gib_each), with_cores)
        release = release.with_changes({"max_replicas": most})
    require_memory(release.settings.max_replicas, gib_each, "replicas", "--max-replicas")
    return release


@contextmanager
def private_ray(settings: ServeSettings) -> Iterator[None]:
    """Run a private Ray until SIGINT or SIGTERM, and then answer the last requests.

    The block should run for as long as Ray does. If it ends by itself, the process exits with 1.
    """
    # During a rollout, the old and the new release both hold their CPUs.
    cpus = 2 * len(FAMILIES) * settings.max_replicas * settings.cpus
    with (
        suppress(KeyboardInterrupt),
        Watchdog(drain_seconds=min(settings.timeout, _MAX_DRAIN_SECONDS)) as watchdog,
        # By default Ray would run the replicas at a batch job's low priority.
        environment_variables({"RAY_ADDRESS": "local", "RAY_worker_niceness": "0"}),
        ray_session(int(cpus) + 1),
    ):
        try:
            watchdog.watch_ray()
            yield
            watchdog.abort("Ray's raylet has stopped answering")
        except KeyboardInterrupt:
            log.info("Stopping, once the last requests are answered")
            serve.delete(APPLICATION)
        finally:
            watchdog.expect_shutdown()


def follow_registry(models: Sequence[str], release: Release, address: Address) -> None:
    """Roll out again whenever ``models`` name other bundles, as after `warmline promote`.

    This returns only if Ray marks the node as dead, as it does when the raylet hangs.
    """
    tried: set[BundleSource] = set()
    last_error = ""
    while all(node["Alive"] for node in ray.nodes()):
        time.sleep(_POLL_SECONDS)
        try:
            wanted = {BundleSource.of(bundle): bundle for bundle in find_bundles(models)}
            new = wanted.keys() - {model.source for model in release.models.values()}
            # A bundle that failed is tried again only after its alias has moved.
            tried &= new
            # Bundles go one at a time, so that a broken family does not hold another back.
            if source := next(iter(new - tried), None):
                tried.add(source)
                release = roll_out(release, [wanted[source]], address, previous=release)
        # No fault of the registry or of a new model may stop the model that people are talking to.
        except Exception as error:
            if str(error) != last_error:
                last_error = str(error)
                log.warning("%s\nStill serving %s", error, ", ".join(release.model_names))
