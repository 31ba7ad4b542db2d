"""One copy of a model, answering in batches."""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ray import serve

from corpora.conversation import Turn
from corpora.errors import InputError
from serve_apps.api.errors import log_without_text
from serve_apps.bundle_source import BundleSource
from serve_apps.release import load_listener
from serve_apps.settings import ServeSettings
from warmline.listener.reply import Prompt
from warmline.llm.api import Endpoint

if TYPE_CHECKING:
    from warmline.listener.listener import Listener

# A replica is unhealthy once one batch has taken this many times a request's timeout.
_STUCK_TIMEOUTS = 5
# Under load, clients come back together just after their replies, and the first must not get a
# batch to itself. So the next batch gathers for a share of the time that the last one took.
_BATCH_WAIT_SHARE = 0.05
_MIN_BATCH_WAIT_SECONDS = 0.005
# An idle OpenMP thread spins this many times before it sleeps. The default is thirty times as many,
# which on a core that is shared keeps out the very thread that it waits for.
_SPIN_COUNT = 10_000

BatchFunction = Callable[[Any], Sequence[Any]]


@dataclass(frozen=True)
class ReplicaResult:
    """A failure is returned and not raised, since Serve would log a message that may quote text."""

    value: Any = None
    # Why the request is invalid. Only its sender is told.
    refusal: str | None = None
    failed: bool = False
    batch_size: int = 1


def run_batch(function: BatchFunction, batch: Sequence[Any]) -> list[ReplicaResult]:
    """If the batch fails, retry its requests one by one, so that only the faulty one fails."""
    try:
        return [ReplicaResult(value, batch_size=len(batch)) for value in function(batch)]
    except Exception as error:
        if len(batch) > 1:
            return [run_batch(function, [request])[0] for request in batch]
        if isinstance(error, InputError):
            return [ReplicaResult(refusal=str(error))]
        log_without_text(error)
        return [ReplicaResult(failed=True)]


def label_batch(listener: "Listener", batch: Sequence[Sequence[Turn]]) -> list[dict[str, Any]]:
    model = {"version": listener.bundle.version, "scope": listener.responder.label_scope}
    return [model | {"labels": labels} for labels in listener.responder.label(batch)]


class ModelReplica:
    def __init__(
        self, source: BundleSource, settings: ServeSettings, writer: Endpoint | None
    ) -> None:
        os.environ.setdefault("GOMP_SPINCOUNT", str(_SPIN_COUNT))
        import torch

        torch.set_num_threads(settings.threads)
        device, precision = ("cuda", "fp32") if settings.gpus else ("cpu", settings.precision)
        self._listener = load_listener(source.open(), device, precision, writer)
        # A listener is not thread-safe, and the event loop must stay free for health checks.
        self._executor = ThreadPoolExecutor(1, "listener")
        self._busy_since: float | None = None
        self._stuck_seconds = _STUCK_TIMEOUTS * max(60, settings.timeout)
        self._answer.set_max_batch_size(settings.batch)  # type: ignore[attr-defined]

    async def reply(self, prompt: Prompt) -> ReplicaResult:
        # An invalid prompt is refused here, so that it does not make a whole batch run again.
        try:
            self._listener.check(prompt)
        except InputError as error:
            return ReplicaResult(refusal=str(error))
        cancelled = threading.Event()
        try:
            return await self._answer(replace(prompt, cancelled=cancelled.is_set))
        except asyncio.CancelledError:
            cancelled.set()
            raise

    async def label(self, turns: Sequence[Turn]) -> ReplicaResult:
        return (await self._run_in_thread(partial(label_batch, self._listener), [turns]))[0]

    async def ready(self) -> None:
        """Do nothing. A call that returns shows that a replica has started."""

    async def check_health(self) -> None:
        busy_since = self._busy_since
        if busy_since is not None and time.monotonic() - busy_since > self._stuck_seconds:
            raise RuntimeError("The model is stuck in a batch.")

    @serve.batch(max_batch_size=1, batch_wait_timeout_s=_MIN_BATCH_WAIT_SECONDS)
    async def _answer(self, prompts: list[Prompt]) -> list[ReplicaResult]:
        start = time.monotonic()
        results = await self._run_in_thread(self._listener.answer, prompts)
        wait = _MIN_BATCH_WAIT_SECONDS
        if len(prompts) > 1:
            wait = max(wait, _BATCH_WAIT_SHARE * (time.monotonic() - start))
        self._answer.set_batch_wait_timeout_s(wait)  # type: ignore[attr-defined]
        return results

    async def _run_in_thread(self, function: BatchFunction, batch: Any) -> list[ReplicaResult]:
        def run() -> list[ReplicaResult]:
            self._busy_since = time.monotonic()
            try:
                return run_batch(function, batch)
            finally:
                self._busy_since = None

        return await asyncio.wrap_future(self._executor.submit(run))
