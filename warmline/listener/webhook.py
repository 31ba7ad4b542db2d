"""Telling a carer's system of an alert, without the words and without delaying the reply."""

import atexit
import logging
import os
import threading
import time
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
        """Return at once. Each alert has a thread, so that a stuck one holds up no other."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        record = {"format_version": FORMAT_VERSION, "id": uuid4().hex, "time": now, **facts}
        if len(_sending) >= _AT_ONCE:
            log.warning("An alert was not sent: %d are still waiting for the webhook.", _AT_ONCE)
            return
        thread = threading.Thread(target=self._deliver, args=(record,), daemon=True)
        _sending.add(thread)
        try:
            thread.start()
        except RuntimeError as error:
            _sending.discard(thread)
            log.warning("An alert was not sent to the webhook: %s", error)

    def _deliver(self, record: Mapping[str, Any]) -> None:
        try:
            for pause in _PAUSES:
                time.sleep(pause)
                if not (failure := self._post(record)):
                    return
                log.warning("The alert webhook failed (%s).", failure)
            log.warning("An alert was not delivered after %d attempts.", len(_PAUSES))
        finally:
            _sending.discard(threading.current_thread())

    def _post(self, record: Mapping[str, Any]) -> str | None:
        """What went wrong. An error's own message would show the address, which may be a secret."""
        try:
            with requests.post(
                self._url, json=record, timeout=_TIMEOUT, allow_redirects=False, stream=True
            ) as response:
                return None if response.status_code < 300 else f"status {response.status_code}"
        except (OSError, ValueError) as error:
            return type(error).__name__


@atexit.register
def _finish() -> None:
    """`warmline chat MODEL TEXT` ends as soon as it has printed its reply."""
    deadline = time.monotonic() + sum(_PAUSES) + _TIMEOUT
    for thread in list(_sending):
        thread.join(max(0.0, deadline - time.monotonic()))
    if _sending:
        log.warning("Stopping before the webhook took %d alerts.", len(_sending))
