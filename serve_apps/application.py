"""The Ray Serve application: a deployment for each model, behind one ingress."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ray
from ray import serve
from ray.serve.handle import DeploymentHandle
from starlette.types import ASGIApp

from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.routes import create_api
from serve_apps.bundle_source import BundleSource
from serve_apps.release import Release, find_bundles
from serve_apps.replica import ModelReplica
from serve_apps.settings import INGRESS, ServeSettings
from warmline.accelerators import CPU, LABEL, cards_for, label_selector
from warmline.listener.alert_handler import AlertHandler

# The ingress takes far more requests than the models' queues hold, so that an overload is refused
# by the API, with an OpenAI error object, and not by Serve's proxy.
_SPARE_CONNECTIONS = 2000
_ON_HEAD = {"node:__internal_head__": 0.001}


@serve.ingress()
class Ingress:
    async def __init__(self, release: Release, handles: dict[str, DeploymentHandle]) -> None:  # type: ignore[misc]
        self._release, self._handles = release, handles
        # Until this returns, the previous release's ingress keeps the traffic.
        for handle in handles.values():
            await handle.ready.remote()

    def __serve_build_asgi_app__(self) -> ASGIApp:
        dispatcher = Dispatcher(self._handles, self._release.settings)
        return create_api(self._release, dispatcher, AlertHandler(self._release.alerts))

    async def release(self) -> Release:
        return self._release


def application(release: Release) -> serve.Application:
    actor_options = replica_options(release.settings, len(release.models))
    settings = replace(release.settings, gpus=actor_options["num_gpus"])
    shared_options: dict[str, Any] = {
        # Old replicas keep answering until all of their replacements have started.
        "max_surge_percent": 100,
        "max_constructor_retry_count": 3,
        "health_check_period_s": 2,
        "graceful_shutdown_wait_loop_s": 0.5,
        "graceful_shutdown_timeout_s": settings.timeout,
        "logging_config": {"enable_access_log": False},
    }
    model_deployment = serve.deployment(
        ray_actor_options=actor_options,
        # One batch runs while the next one gathers.
        max_ongoing_requests=2 * settings.batch,
        autoscaling_config={
            "min_replicas": settings.min_replicas,
            "max_replicas": settings.max_replicas,
            "target_ongoing_requests": settings.batch,
            "upscale_delay_s": 10,
            "downscale_delay_s": 300,
        },
        **shared_options,
    )(ModelReplica)
    ingress = serve.deployment(
        name=INGRESS,
        # The alerts are stored on the ingress's disk, so it must always start on the same node.
        ray_actor_options={"num_cpus": 0, "resources": _ON_HEAD},
        max_ongoing_requests=len(release.models) * settings.queue + _SPARE_CONNECTIONS,
        max_queued_requests=_SPARE_CONNECTIONS,
        backpressure_config={"status_code": 429, "retry_after_s": 1},
        **shared_options,
    )(Ingress)
    handles = {
        name: model_deployment.options(name=name).bind(model.source, settings, release.writer)
        for name, model in release.models.items()
    }
    return ingress.bind(release, handles)


def build(args: dict[str, Any]) -> serve.Application:
    """Build the application for `serve deploy`. ``args`` holds ``models`` and any settings."""
    changes = dict(args)
    models = changes.pop("models", None) or ()
    release = Release().with_changes(changes)
    # Serve may build on any node, but a registry without a server is on the head's disk.
    on_head = ray.remote(num_cpus=0, max_calls=1, resources=_ON_HEAD)
    sources = on_head(_find_sources).remote([models] if isinstance(models, str) else models)
    return application(release.with_models(ray.get(sources)))


def _find_sources(models: Sequence[str]) -> list[BundleSource]:
    return [BundleSource.of(bundle) for bundle in find_bundles(models)]


def replica_options(settings: ServeSettings, models: int) -> dict[str, Any]:
    """Return the Ray actor options of each replica, in a release of so many models."""
    gpu_nodes = [
        (node["Labels"].get(LABEL, ""), node["Resources"]["GPU"])
        for node in ray.nodes()
        if node["Alive"] and node["Resources"].get("GPU")
    ]
    cards = cards_for(settings.accelerator, [card for card, _ in gpu_nodes])
    share = settings.gpus
    if share is None:
        gpus = sum(count for card, count in gpu_nodes if card in cards or not cards)
        if settings.accelerator:
            # If no such card is running, the autoscaler will add a node with at least one.
            gpus = 0 if settings.accelerator == CPU else max(1, gpus)
        share = _gpu_share(models * settings.max_replicas, gpus) if gpus else 0
    placement = {"label_selector": label_selector(cards)} if share and cards else {}
    return {"num_cpus": settings.cpus, "num_gpus": share, **placement}


def _gpu_share(replicas: int, gpus: float) -> float:
    """Return at most a quarter, and little enough that an old and a new release both fit."""
    replicas_per_gpu = max(4, math.ceil(2 * replicas / gpus))
    return max(0.001, math.floor(1000 / replicas_per_gpu) / 1000)
