"""Delivering the stored alerts, each at least once to each address, without holding up a reply."""

import atexit
import fcntl
import logging
import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from corpora.errors import InputError
from warmline.alerts.channels import Channel, DeliveryError
from warmline.alerts.store import Alert, AlertStore
from warmline.home import ensure_private_home

log = logging.getLogger("warmline")

# Reminders, and alerts that another process stored, are found by looking this often.
_POLL_SECONDS = 1.0
_FIRST_BACKOFF_SECONDS, _MAX_BACKOFF_SECONDS = 1.0, 30.0
_LOCK_SECONDS = 30
_EXIT_SECONDS = 10


class Outbox:
    """Each address has a thread, so one that is down holds up no other.

    Programs with other addresses may share the store. An outbox sends their waiting alerts only if
    none of them is running, which is also how it looks when an address has been corrected.
    """

    def __init__(self, store: AlertStore, channels: Sequence[Channel]) -> None:
        self._store = store
        self._keys = [channel.key for channel in channels]
        self._route = ""
        self._open_files = ExitStack()
        if channels:
            self._route = sha256(" ".join(sorted(self._keys)).encode()).hexdigest()[:16]
            self._claim_route()
        self._closed = self._has_added = False
        self._wakers = [threading.Event() for _ in channels]
        self._threads = [
            threading.Thread(target=self._deliver, args=arguments, name="alerts", daemon=True)
            for arguments in zip(channels, self._wakers, strict=True)
        ]
        for thread in self._threads:
            thread.start()
        if channels:
            atexit.register(self._finish)

    def add(self, alert: Alert, speaker: str | None) -> None:
        """Return once the alert is stored."""
        self._store.add(alert, speaker, self._route)
        self._has_added = True
        self._wake()

    def close(self) -> None:
        """Stop sending. What is undelivered waits in the store for the next outbox."""
        atexit.unregister(self._finish)
        self._closed = True
        self._wake()
        for thread in self._threads:
            thread.join()
        self._open_files.close()

    def _lock_file(self, name: str) -> Path:
        return self._store.database.path.with_name(f"alerts-{name}.lock")

    def _claim_route(self) -> None:
        """Hold a shared lock, which ends with the process. A disk's fault must not stop alerts."""
        with suppress(OSError, InputError):
            ensure_private_home()
            file = self._open_files.enter_context(self._lock_file(self._route).open("a"))
            fcntl.flock(file, fcntl.LOCK_SH)

    def _is_abandoned(self, route: str) -> bool:
        try:
            with self._lock_file(route).open() as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    def _wake(self) -> None:
        for waker in self._wakers:
            waker.set()

    def _deliver(self, channel: Channel, waker: threading.Event) -> None:
        failures: Counter[str] = Counter()
        backoff = _FIRST_BACKOFF_SECONDS
        while not self._closed:
            try:
                wait = 0 if self._send_next(channel, failures) else _POLL_SECONDS
                backoff = _FIRST_BACKOFF_SECONDS
            # No fault of a service's plugin may end the thread. Its message may hold the address.
            except Exception as error:
                cause = error if isinstance(error, DeliveryError) else type(error).__name__
                log.warning("An alert did not reach %s: %s. It is kept.", channel.name, cause)
                wait, backoff = backoff, min(2 * backoff, _MAX_BACKOFF_SECONDS)
            waker.wait(wait)
            waker.clear()

    def _send_next(self, channel: Channel, failures: Counter[str]) -> bool:
        """Send one alert, if any is due. One that is always refused goes behind the others."""
        others = self._store.undelivered_by_route().keys() - {self._route}
        adopted = [*filter(self._is_abandoned, others)]
        self._store.settle(self._keys, [self._route, *adopted])
        if not self._store.due(channel.key, self._route, adopted):
            return False
        with ExitStack() as stack:
            # Two processes overlap in a redeployment. Without the lock an alert may go twice.
            with suppress(OSError):
                stack.enter_context(FileLock(self._lock_file(channel.key), _LOCK_SECONDS))
            if due := self._store.due(channel.key, self._route, adopted):
                alert, sends = min(due, key=lambda entry: failures[entry[0].id])
                failures[alert.id] += 1
                channel.send(alert, reminder=sends)
                del failures[alert.id]
                self._store.record_delivery(alert, channel.key, sends + 1)
        return True

    def _finish(self) -> None:
        """Without this, `warmline chat MODEL TEXT` would exit before its alert had been sent."""
        deadline = time.monotonic() + _EXIT_SECONDS
        while self._has_added and (count := self._store.undelivered_by_route().get(self._route)):
            if time.monotonic() > deadline:
                log.warning("%d alerts are undelivered. The next run will send them.", count)
                return
            time.sleep(0.1)
