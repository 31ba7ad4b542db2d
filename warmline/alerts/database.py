"""The SQLite file that holds the alerts. It goes on working in memory when the disk does not."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from corpora.errors import InputError
from warmline.home import ensure_private_home, home

log = logging.getLogger("warmline")

T = TypeVar("T")
FILE_NAME = "care.db"
# The file's `user_version` counts the statements that it has had, so only ever add to the end.
# Every table needs a primary key, by which rows that waited in memory are merged into the file.
_SCHEMA = (
    """CREATE TABLE alerts (
        id TEXT PRIMARY KEY, time REAL NOT NULL, alert TEXT NOT NULL, user TEXT,
        language TEXT NOT NULL, model TEXT NOT NULL, version INTEGER, speaker TEXT,
        repeats INTEGER NOT NULL DEFAULT 0, updated REAL NOT NULL, acknowledged REAL,
        undelivered INTEGER NOT NULL)""",
    "CREATE INDEX alerts_by_time ON alerts (time)",
    "CREATE INDEX alerts_by_speaker ON alerts (speaker, time)",
    "CREATE INDEX alerts_undelivered ON alerts (time) WHERE undelivered",
    """CREATE TABLE deliveries (
        alert TEXT NOT NULL, channel TEXT NOT NULL, sends INTEGER NOT NULL, time REAL NOT NULL,
        PRIMARY KEY (alert, channel))""",
    """CREATE TABLE sessions (
        id TEXT PRIMARY KEY, activity TEXT NOT NULL, user TEXT, speaker TEXT,
        language TEXT NOT NULL, time REAL NOT NULL, updated REAL NOT NULL,
        step INTEGER NOT NULL, steps INTEGER NOT NULL, finished INTEGER NOT NULL)""",
    "CREATE INDEX sessions_by_time ON sessions (time)",
    "ALTER TABLE alerts ADD COLUMN route TEXT NOT NULL DEFAULT ''",
)
_BUSY_SECONDS = 2
_RETRY_SECONDS = 5
_DISK_FAULTS = (sqlite3.DatabaseError, OSError, InputError)


class Database:
    """Any thread may use it, and several processes may share the file."""

    def __init__(self) -> None:
        self.path = home() / FILE_NAME
        self._lock = threading.Lock()
        self._memory: sqlite3.Connection | None = None
        self._retry_at = 0.0

    @property
    def is_on_disk(self) -> bool:
        return self._memory is None

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do some work in one transaction. It is done again in memory if the disk fails it."""
        with self._lock:
            if self._memory and time.monotonic() >= self._retry_at:
                self._return_to_disk(self._memory)
            if not self._memory:
                try:
                    with _on_disk(self.path) as connection:
                        return work(connection)
                except _DISK_FAULTS as error:
                    log.warning("Alerts cannot be saved, and are held in memory: %s", error)
                    self._memory = _copy_in_memory(self.path)
                    self._retry_at = time.monotonic() + _RETRY_SECONDS
            with _transaction(self._memory):
                return work(self._memory)

    def _return_to_disk(self, memory: sqlite3.Connection) -> None:
        self._retry_at = time.monotonic() + _RETRY_SECONDS
        with suppress(*_DISK_FAULTS):
            with _on_disk(self.path) as disk:
                _copy_rows(memory, disk)
            log.warning("Alerts are being saved again.")
            self._memory = None
            memory.close()


@contextmanager
def _on_disk(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.exists():
        ensure_private_home()
    with closing(_connect(str(path))) as disk, _transaction(disk):
        yield disk


def _copy_in_memory(path: Path) -> sqlite3.Connection:
    memory = _connect(":memory:")
    with _transaction(memory), suppress(*_DISK_FAULTS), _on_disk(path) as disk:
        _copy_rows(disk, memory)
    return memory


def _connect(name: str) -> sqlite3.Connection:
    connection = sqlite3.connect(name, _BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(_SCHEMA):
            raise sqlite3.DatabaseError(f"a newer Warmline wrote {FILE_NAME}")
        for number, statement in enumerate(_SCHEMA[version:], version + 1):
            connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
        yield


def _copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    for (table,) in source.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
        rows = source.execute(f"SELECT * FROM {table}")
        places = ", ".join("?" * len(rows.description))
        target.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({places})", rows)
