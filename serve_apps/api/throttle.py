"""Sharing the ingress's event loop between large requests and everybody else."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Throttle:
    """Runs steps of CPU work one at a time, in the order of their arrival.

    A large request goes to the back of the line after each of its steps, and a small one never
    joins the line. Threads would not do: they would compete with the event loop for the GIL.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, step: Callable[..., T], *arguments: object) -> T:
        async with self._lock:
            began = time.thread_time()
            result = step(*arguments)
            # Another request needs many turns of the loop, and takes them all in this pause.
            await asyncio.sleep((time.thread_time() - began) / 2)
            return result
