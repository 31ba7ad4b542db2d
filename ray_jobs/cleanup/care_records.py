"""Taking names out of the records of alerts and sessions. Their times and kinds stay."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial

from corpora.errors import InputError
from ray_jobs.cleanup.deletion import Deletion, count_of
from warmline.alerts.database import FILE_NAME
from warmline.home import home

_TABLES = ("alerts", "sessions")


def names_in_records(is_chosen: Callable[[str, float], bool]) -> Iterator[Deletion]:
    """``is_chosen`` is given each named record's `user` and time."""
    if not (home() / FILE_NAME).exists():
        return
    ids: dict[str, list[str]] = {}
    with _connect() as database:
        for table in _TABLES:
            query = f"SELECT id, user, time FROM {table} WHERE user IS NOT NULL"
            for record, user, time in database.execute(query):
                if is_chosen(user, time):
                    ids.setdefault(user, []).append(record)
    for user, records in sorted(ids.items()):
        reason = f"in {count_of(len(records), 'record')} of alerts and sessions, which stay unnamed"
        yield Deletion("name", user, reason, partial(_erase, records))


def _erase(records: Sequence[str]) -> None:
    with _connect() as database:
        with database:
            for table in _TABLES:
                # With no speaker, a record would be taken for that of whoever gives no name.
                update = f"UPDATE {table} SET user = NULL, speaker = id WHERE id = ?"
                database.executemany(update, zip(records))
        # The file's free space would still hold the name.
        database.execute("VACUUM")


@contextmanager
def _connect() -> Iterator[sqlite3.Connection]:
    """Unlike `Database`, this must not go on in memory when the file fails."""
    try:
        with closing(sqlite3.connect(home() / FILE_NAME)) as database:
            yield database
    except sqlite3.Error as error:
        raise InputError(
            f"{home() / FILE_NAME} cannot be cleared of names: {error}. Mend or delete it, and run "
            "the command again."
        ) from None
