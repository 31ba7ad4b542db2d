"""Serve models on Ray Serve: on a cluster (`warmline deploy`), or here (`warmline serve`)."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ray import serve

from corpora.errors import InputError
from ray_jobs.cluster.connection import has_cluster, join
from ray_jobs.serve.local import fit_to_machine, follow_registry, private_ray
from ray_jobs.serve.options import DeployOptions
from ray_jobs.serve.rollout import (
    ROLLOUT_WAIT_SECONDS,
    Address,
    check_gpus,
    choose_address,
    roll_out,
    running_release,
)
from serve_apps.release import Release, find_bundles
from serve_apps.settings import APPLICATION, CARER_KEY
from warmline.alerts.channels import ADDRESSES
from warmline.command_line import run_script

log = logging.getLogger("warmline")


def deploy_or_stop(options: DeployOptions) -> dict[str, Any]:
    """Put the champions on a cluster's Ray Serve. What is not mentioned stays as it is."""
    if options.stop:
        stop()
        return {"models": []}
    changes = asdict(options.settings)
    return deploy(options.models, changes, options.host, options.port, options.wait)


def deploy(
    models: Sequence[str] = (),
    changes: Mapping[str, Any] | None = None,
    host: str | None = None,
    port: int | None = None,
    wait: float = ROLLOUT_WAIT_SECONDS,
) -> dict[str, Any]:
    """Put the champions, or ``models``, on the cluster's Serve, without dropping a request.

    ``changes`` holds fields of ``ServeSettings``. Whatever is not mentioned stays as it is running:
    other families, settings, the keys and the alerts. A failure raises ``InputError``, and leaves
    the previous release serving.
    """
    require_cluster()
    bundles = find_bundles(models)  # MLflow's registry
    join()
    address = choose_address(host, port)
    previous = running_release()
    release = (previous or Release()).with_changes(changes or {})
    address.require_key(release)
    check_gpus(release.settings, wait)
    release = roll_out(release, bundles, address, previous, wait)  # Ray Serve
    return _summary(release, address)


def serve_here(
    models: Sequence[str],
    changes: Mapping[str, Any],
    address: Address,
    announce: Callable[[dict[str, Any]], None],
) -> None:
    """Serve from a private Ray until interrupted, and call ``announce`` once the API answers.

    If that Ray dies, the process exits with status 1.
    """
    release = Release().with_changes(changes)
    address.require_key(release)
    address.require_free()
    bundles = find_bundles(models)  # MLflow's registry
    release = fit_to_machine(release, bundles, changes)
    with private_ray(release.settings):
        check_gpus(release.settings, ROLLOUT_WAIT_SECONDS)
        release = roll_out(release, bundles, address)  # Ray Serve
        announce(_summary(release, address))
        follow_registry(models, release, address)


def stop() -> None:
    """Take the service off the cluster, and shut Serve down if nothing else uses it."""
    require_cluster()
    join()
    if set(serve.status().applications) - {APPLICATION}:
        serve.delete(APPLICATION)
    else:
        serve.shutdown()


def require_cluster() -> None:
    """A job that will end in ``deploy`` calls this first, before it starts a private Ray."""
    if not has_cluster():
        raise InputError(
            "Deploying needs a cluster that outlives the job: use `ray job submit`, or set "
            "RAY_ADDRESS. `warmline serve` serves on this machine, and follows the champions."
        )


def _summary(release: Release, address: Address) -> dict[str, Any]:
    if release.key_digest and not release.carer_key_digest:
        log.warning("The carers' page is closed until %s is set.", CARER_KEY)
        if not release.alerts.addresses:
            log.warning("%s is not set either, so alerts reach no carer.", ADDRESSES)
    if release.writer:
        log.warning("Conversations are sent to %s, for the writer.", release.writer.host)
    pages = {"page": address.url, "care": f"{address.url}care"}
    return {"models": release.model_names, "api": f"{address.url}v1", **pages}


if __name__ == "__main__":
    run_script(deploy_or_stop)
