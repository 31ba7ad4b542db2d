"""Calling the models from the ingress: bounded queues, timeouts, retries and health."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from typing import Any

from ray import serve
from ray.exceptions import RayActorError
from ray.serve.exceptions import DeploymentUnavailableError
from ray.serve.handle import DeploymentHandle

from corpora.conversation import Turn
from serve_apps.api.errors import ApiError
from serve_apps.api.metrics import Metrics
from serve_apps.release import Release
from serve_apps.replica import Outcome
from warmline.listener.reply import Prompt, Reply

_ATTEMPTS = 3
_HEALTH_FRESH_SECONDS = 1
_HEALTH_WAIT_SECONDS = 10


class Dispatcher:
    def __init__(self, handles: Mapping[str, DeploymentHandle], release: Release) -> None:
        self.metrics = Metrics(handles)
        self._handles, self._settings = handles, release.settings
        self._application = serve.get_replica_context().app_name
        self._held = dict.fromkeys(handles, 0)
        self._survey: asyncio.Task[list[str]] | None = None
        self._surveyed = 0.0

    async def reply(self, model: str, prompt: Prompt) -> Reply:
        start = time.monotonic()
        outcome = await self._ask(model, "reply", prompt)
        reply: Reply = outcome.value
        self.metrics.latency.labels(model).observe(time.monotonic() - start)
        self.metrics.batch_size.labels(model).observe(outcome.batch_size)
        return reply

    async def label(self, model: str, turns: Sequence[Turn]) -> dict[str, Any]:
        return dict((await self._ask(model, "label", turns)).value)

    async def models_down(self) -> list[str]:
        """Those with no healthy replica. Anyone may ask, so callers share one recent answer."""
        stale = time.monotonic() - self._surveyed > _HEALTH_FRESH_SECONDS
        if self._survey is None or (stale and self._survey.done()):
            self._survey = asyncio.create_task(asyncio.to_thread(self._ask_controller))
            self._surveyed = time.monotonic()
        try:
            return await asyncio.wait_for(asyncio.shield(self._survey), _HEALTH_WAIT_SECONDS)
        except (TimeoutError, RayActorError):
            return list(self._handles)

    def _ask_controller(self) -> list[str]:
        # A call through a handle would wait in the queue, and so take a busy model for a dead one.
        deployments = serve.status().applications[self._application].deployments
        up = {
            name
            for name, each in deployments.items()
            if any(state == "RUNNING" and count for state, count in each.replica_states.items())
        }
        return [name for name in self._handles if name not in up]

    async def _ask(self, model: str, method: str, argument: object) -> Outcome:
        if self._held[model] >= self._settings.queue:
            self.metrics.errors.labels(model, "queue_full").inc()
            raise ApiError(429, "queue_full", f"The {model} model is busy. Try again shortly.")
        self._hold(model, 1)
        try:
            async with asyncio.timeout(self._settings.timeout):
                outcome = await self._call(model, method, argument)
        except TimeoutError:
            self.metrics.errors.labels(model, "timeout").inc()
            message = f"The {model} model did not answer in {self._settings.timeout:g} seconds."
            raise ApiError(504, "timeout", message) from None
        finally:
            self._hold(model, -1)
        if outcome.refusal:
            raise ApiError(400, "invalid_value", outcome.refusal)
        if outcome.failed:
            self.metrics.errors.labels(model, "model_error").inc()
            raise ApiError(500, "model_error", f"The {model} model failed on this request.")
        return outcome

    async def _call(self, model: str, method: str, argument: object) -> Outcome:
        """A request whose replica dies goes to another."""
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

    def _hold(self, model: str, change: int) -> None:
        self._held[model] += change
        self.metrics.queue_length.labels(model).set(self._held[model])
