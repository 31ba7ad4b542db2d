"""Telling a carer's system of an alert, without the words and without delaying the reply."""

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
_PAUSES = (0.0, 1.0, 4.0)
_AT_ONCE = 64
_sending: set[threading.Thread] = set()
_waiting: deque[tuple["Webhook", Mapping[str, Any]]] = deque()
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

    def send(self, facts: Mapping[str, Any]) -> None:
        """Return at once. Many are sent side by side, so that a stuck one holds up no other."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        record = {"format_version": FORMAT_VERSION, "id": uuid4().hex, "time": now, **facts}
        with _lock:
            _waiting.append((self, record))
            if len(_sending) >= _AT_ONCE:
                return
            thread = threading.Thread(target=_send_waiting, daemon=True)
            try:
                thread.start()
                _sending.add(thread)
            except RuntimeError as error:
                log.warning("An alert is waiting for a thread to send it: %s", error)

    def _deliver(self, record: Mapping[str, Any]) -> None:
        for pause in _PAUSES:
            time.sleep(pause)
            if not (failure := self._post(record)):
                return
            log.warning("The alert webhook failed (%s).", failure)
        log.warning("An alert was not delivered after %d attempts.", len(_PAUSES))

    def _post(self, record: Mapping[str, Any]) -> str | None:
        """What went wrong. An error's own message would show the address, which may be a secret."""
        try:
            with requests.post(
                self._url, json=record, timeout=_TIMEOUT, allow_redirects=False, stream=True
            ) as response:
                return None if response.status_code < 300 else f"status {response.status_code}"
        except (OSError, ValueError) as error:
            return type(error).__name__


def _send_waiting() -> None:
    while True:
        with _lock:
            if not _waiting:
                _sending.discard(threading.current_thread())
                return
            webhook, record = _waiting.popleft()
        webhook._deliver(record)


@atexit.register
def _finish() -> None:
    """`warmline chat MODEL TEXT` ends as soon as it has printed its reply."""
    deadline = time.monotonic() + sum(_PAUSES) + _TIMEOUT
    for thread in list(_sending):
        thread.join(max(0.0, deadline - time.monotonic()))
    if unsent := len(_sending) + len(_waiting):
        log.warning("Stopping before the webhook took %d alerts.", unsent)
