"""Sharing the ingress's event loop, so that large requests cannot hold up an emergency."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class FairQueue:
    """Runs steps of CPU work one at a time, in the order of their arrival.

    A large request goes to the back of the queue after each of its steps, and a small one skips
    the queue. Threads would not help, since they would compete with the event loop for the GIL.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, step: Callable[..., T], *arguments: object, skip_queue: bool) -> T:
        if skip_queue:
            return step(*arguments)
        async with self._lock:
            start = time.thread_time()
            result = step(*arguments)
            # Answering a small request takes many turns of the loop, and this pause allows them.
            await asyncio.sleep((time.thread_time() - start) / 2)
            return result
