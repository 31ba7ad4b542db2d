"""Posting an alert to a carer's system, without the person's words or any delay to the reply."""

import atexit
import logging
import os
import threading
import time
from collections import deque
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import requests

from corpora.errors import InputError

log = logging.getLogger("warmline")

FORMAT_VERSION = 1
_TIMEOUT = 5.0
# Seconds to wait before each attempt.
_RETRY_DELAYS = (0.0, 1.0, 4.0)
_MAX_THREADS = 64
# A ThreadPoolExecutor would not do: it joins its threads at exit with no deadline.
_threads: set[threading.Thread] = set()
_queue: deque[tuple["Webhook", Mapping[str, Any]]] = deque()
_lock = threading.Lock()


class Webhook:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError("WARMLINE_ALERT_WEBHOOK must be an http:// or https:// address.")
        self._url = url

    @classmethod
    def from_environment(cls) -> "Webhook | None":
        url = os.environ.get("WARMLINE_ALERT_WEBHOOK", "").strip()
        return cls(url) if url else None

    def send(self, fields: Mapping[str, Any]) -> None:
        """Queue an alert and return. Alerts go in parallel, so a stuck one holds up no other."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        record = {"format_version": FORMAT_VERSION, "id": uuid4().hex, "time": now, **fields}
        with _lock:
            _queue.append((self, record))
            if len(_threads) >= _MAX_THREADS:
                return
            thread = threading.Thread(target=_send_queued, daemon=True)
            try:
                thread.start()
                _threads.add(thread)
            except RuntimeError as error:
                log.warning("An alert is waiting for a thread to send it: %s", error)

    def _deliver(self, record: Mapping[str, Any]) -> None:
        for delay in _RETRY_DELAYS:
            time.sleep(delay)
            if not (failure := self._post(record)):
                return
            log.warning("The alert webhook failed (%s).", failure)
        log.warning("An alert was not delivered after %d attempts.", len(_RETRY_DELAYS))

    def _post(self, record: Mapping[str, Any]) -> str | None:
        """Return what went wrong, if anything, without the address, which may be a secret."""
        try:
            with requests.post(
                self._url, json=record, timeout=_TIMEOUT, allow_redirects=False, stream=True
            ) as response:
                return None if response.status_code < 300 else f"status {response.status_code}"
        except (OSError, ValueError) as error:
            return type(error).__name__


def _send_queued() -> None:
    while True:
        with _lock:
            if not _queue:
                _threads.discard(threading.current_thread())
                return
            webhook, record = _queue.popleft()
        webhook._deliver(record)


@atexit.register
def _wait_for_deliveries() -> None:
    """Without this, `warmline chat MODEL TEXT` would exit before its alert had been sent."""
    deadline = time.monotonic() + sum(_RETRY_DELAYS) + _TIMEOUT
    for thread in list(_threads):
        thread.join(max(0.0, deadline - time.monotonic()))
    if unsent := len(_threads) + len(_queue):
        log.warning("Stopping before the webhook took %d alerts.", unsent)
