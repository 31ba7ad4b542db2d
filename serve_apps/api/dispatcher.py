"""Calling the models from the ingress: bounded queues, timeouts, retries and health."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ray import serve
from ray.exceptions import RayActorError
from ray.serve.exceptions import DeploymentUnavailableError
from ray.serve.handle import DeploymentHandle

from corpora.conversation import Turn
from serve_apps.api.errors import ApiError
from serve_apps.api.metrics import ApiMetrics
from serve_apps.replica import ReplicaResult
from serve_apps.settings import ServeSettings
from warmline.listener.reply import Prompt, Reply

_ATTEMPTS = 3
_HEALTH_CACHE_SECONDS = 1
_HEALTH_TIMEOUT_SECONDS = 10


class Dispatcher:
    def __init__(self, handles: Mapping[str, DeploymentHandle], settings: ServeSettings) -> None:
        self.metrics = ApiMetrics(handles)
        self._handles, self._settings = handles, settings
        self._in_flight = dict.fromkeys(handles, 0)
        for model in handles:
            length = partial(self._in_flight.__getitem__, model)
            self.metrics.queue_length.labels(model).set_function(length)
        self._health_check: asyncio.Task[list[str]] | None = None
        self._health_checked_at = 0.0

    async def reply(self, model: str, prompt: Prompt) -> Reply:
        start = time.monotonic()
        result = await self._dispatch(model, "reply", prompt)
        self.metrics.latency.labels(model).observe(time.monotonic() - start)
        self.metrics.batch_size.labels(model).observe(result.batch_size)
        return result.value

    async def label(self, model: str, turns: Sequence[Turn]) -> dict[str, Any]:
        return (await self._dispatch(model, "label", turns)).value

    async def models_down(self) -> list[str]:
        """List the models with no healthy replica. /healthz needs no key, so this is cached."""
        stale = time.monotonic() - self._health_checked_at > _HEALTH_CACHE_SECONDS
        if self._health_check is None or (stale and self._health_check.done()):
            self._health_check = asyncio.create_task(asyncio.to_thread(self._query_controller))
            self._health_checked_at = time.monotonic()
        try:
            async with asyncio.timeout(_HEALTH_TIMEOUT_SECONDS):
                return await asyncio.shield(self._health_check)
        except (TimeoutError, RayActorError):
            return list(self._handles)

    def _query_controller(self) -> list[str]:
        # A call through a handle would wait in the queue, and so take a busy model for a dead one.
        deployments = serve.status().applications[serve.get_replica_context().app_name].deployments
        running = {
            name
            for name, status in deployments.items()
            if any(state == "RUNNING" and count for state, count in status.replica_states.items())
        }
        return [name for name in self._handles if name not in running]

    async def _dispatch(self, model: str, method: str, argument: object) -> ReplicaResult:
        if self._in_flight[model] >= self._settings.queue:
            raise self._error(model, 429, "queue_full", "is busy. Try again shortly")
        self._in_flight[model] += 1
        timeout = self._settings.timeout
        try:
            async with asyncio.timeout(timeout):
                result = await self._call_replica(model, method, argument)
        except TimeoutError:
            problem = f"did not answer in {timeout:g} seconds"
            raise self._error(model, 504, "timeout", problem) from None
        finally:
            self._in_flight[model] -= 1
        if result.refusal:
            raise ApiError(400, "invalid_value", result.refusal)
        if result.failed:
            raise self._error(model, 500, "model_error", "failed on this request")
        return result

    async def _call_replica(self, model: str, method: str, argument: object) -> ReplicaResult:
        """If the replica dies, the request is sent to another."""
        for _ in range(_ATTEMPTS):
            response = getattr(self._handles[model], method).remote(argument)
            try:
                return await response
            except asyncio.CancelledError:
                response.cancel()
                raise
            except (RayActorError, DeploymentUnavailableError):
                self.metrics.errors.labels(model, "replica_lost").inc()
        raise ApiError(503, "model_unavailable", f"The {model} model is not available.")

    def _error(self, model: str, status: int, code: str, problem: str) -> ApiError:
        """Count a failure in the metrics, and return its error."""
        self.metrics.errors.labels(model, code).inc()
        return ApiError(status, code, f"The {model} model {problem}.")
