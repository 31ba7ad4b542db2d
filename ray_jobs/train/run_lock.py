"""A lock that lets one job at a time work on a run, on any storage.

An object store has no locks, and a network disk's may not reach other machines. So a job writes a
file that is named after its process, and keeps rewriting it. A killed job's file is stale at once
on its own machine, where the process can be looked up, and elsewhere once it has stopped changing.
"""

import logging
import os
import re
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread
from uuid import uuid4
from zlib import crc32

import psutil
from pyarrow import fs

from corpora.errors import InputError
from ray_jobs.cluster.storage import Storage

log = logging.getLogger("warmline")
HEARTBEAT_SECONDS = 5.0
STALE_SECONDS = 60.0
_FILE_NAME = re.compile(r"running-(?P<machine>\w+)-(?P<pid>\d+)-(?P<started>\d+)-\w+")


@dataclass(frozen=True)
class RunLock:
    storage: Storage
    run: str

    @contextmanager
    def held(self) -> Iterator[None]:
        """Of two jobs that enter together, at least one sees the other's file and is refused."""
        started = int(psutil.Process().create_time())
        own_file = f"running-{_machine()}-{os.getpid()}-{started}-{uuid4().hex[:8]}"
        released = Event()
        heartbeat = Thread(target=self._heartbeat, args=(own_file, released), daemon=True)
        self.storage.create(self.run)
        with self.storage.translate_errors("write to"):
            self._write(own_file)
        heartbeat.start()
        try:
            self.require_free(own_file)
            yield
        finally:
            released.set()
            heartbeat.join(HEARTBEAT_SECONDS)
            with suppress(OSError):  # a file that stays behind is found to be stale
                self.storage.files.delete_file(self._path(own_file))

    def require_free(self, own_file: str = "") -> None:
        """Raises ``InputError`` if another job is running. Killed jobs' files are deleted."""
        files = self.storage.files
        selector = fs.FileSelector(self.storage.folder(self.run), allow_not_found=True)
        with self.storage.translate_errors("read"):
            for name in (each.base_name for each in files.get_file_info(selector)):
                if name == own_file or not (holder := _FILE_NAME.fullmatch(name)):
                    continue
                is_here = holder["machine"] == _machine()
                alive = _is_alive(int(holder["pid"]), int(holder["started"])) if is_here else None
                if alive or (alive is None and self._is_being_rewritten(name)):
                    raise InputError(
                        f"The run {self.run} is still running, as process {holder['pid']} on "
                        f"{'this' if is_here else 'another'} machine. Wait for it to end, or stop "
                        "it and then resume."
                    )
                with suppress(FileNotFoundError):
                    files.delete_file(self._path(name))

    def _is_being_rewritten(self, name: str) -> bool:
        """The file is watched, since two machines' clocks need not agree on its age."""
        log.info("Waiting up to %.0f s to see whether %s is still running", STALE_SECONDS, self.run)
        deadline = time.monotonic() + STALE_SECONDS
        with suppress(FileNotFoundError):
            first = self._read(name)
            while time.monotonic() < deadline:
                time.sleep(HEARTBEAT_SECONDS / 5)
                if self._read(name) != first:
                    return True
        return False

    def _heartbeat(self, own_file: str, released: Event) -> None:
        while not released.wait(HEARTBEAT_SECONDS):
            with suppress(OSError):  # an outage of the storage is for the checkpoints to report
                self._write(own_file)

    def _write(self, name: str) -> None:
        with self.storage.files.open_output_stream(self._path(name)) as stream:
            stream.write(uuid4().hex.encode())

    def _read(self, name: str) -> bytes:
        with self.storage.files.open_input_stream(self._path(name)) as stream:
            return bytes(stream.read())

    def _path(self, name: str) -> str:
        return f"{self.storage.folder(self.run)}/{name}"


def _machine() -> str:
    """Identify this process id space. Containers can share a host name, but not their ids."""
    namespace = Path("/proc/self/ns/pid").readlink() if psutil.LINUX else ""
    return f"{crc32(f'{socket.gethostname()}{namespace}'.encode()):08x}"


def _is_alive(pid: int, started: int) -> bool | None:
    """Returns None if its start time differs, which means a reused id or a clock that was reset."""
    try:
        process = psutil.Process(pid)
        if process.status() == psutil.STATUS_ZOMBIE:
            return False
        return True if int(process.create_time()) == started else None
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return None
