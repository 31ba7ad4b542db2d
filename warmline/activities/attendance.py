"""The record of sessions: who, which, when and how far. It holds no words and no score."""

import time
from dataclasses import dataclass, fields
from sqlite3 import Connection
from uuid import uuid4

from warmline.activities.turn import ActivityTurn
from warmline.alerts.database import Database

# A session that is taken up again after a longer pause is recorded as another.
_MAX_PAUSE_SECONDS = 3600
# Only sessions that began this recently are searched.
_MAX_SECONDS = 86_400


@dataclass(frozen=True)
class SessionRecord:
    id: str
    activity: str
    user: str | None
    language: str
    time: float
    updated: float
    step: int
    steps: int
    finished: bool


class Attendance:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self, turn: ActivityTurn, from_step: int | None, user: str | None, speaker: str | None
    ) -> None:
        """Add a turn to its session's record. ``from_step`` is None for a session's first turn.

        Clients need not name a session. So a turn belongs to the speaker's newest one that stood
        at ``from_step``, which also keeps nameless speakers apart.
        """
        values = vars(turn) | {"user": user, "speaker": speaker, "from_step": from_step}
        values |= {"id": uuid4().hex, "activity": turn.id, "now": time.time()}

        def record(connection: Connection) -> None:
            continued = connection.execute(
                f"""UPDATE sessions SET language = :language, updated = :now, step = :step,
                steps = :steps, finished = :finished WHERE id = (
                    SELECT id FROM sessions WHERE activity = :activity AND speaker IS :speaker
                    AND step IN (:from_step, :step) AND :from_step IS NOT NULL
                    AND time > :now - {_MAX_SECONDS} AND updated > :now - {_MAX_PAUSE_SECONDS}
                    ORDER BY step = :from_step DESC, updated DESC LIMIT 1)""",
                values,
            )
            if not continued.rowcount:
                connection.execute(
                    """INSERT INTO sessions VALUES (:id, :activity, :user, :speaker, :language,
                    :now, :now, :step, :steps, :finished)""",
                    values,
                )

        self._database.run(record)

    def newest(self, limit: int, after: str | None = None) -> list[SessionRecord]:
        """List sessions, the last to begin first, from the one that follows ``after``."""
        query = f"""SELECT {", ".join(each.name for each in fields(SessionRecord))} FROM sessions
            WHERE ? IS NULL OR (time, id) < (SELECT time, id FROM sessions WHERE id = ?)
            ORDER BY time DESC, id DESC LIMIT ?"""
        rows = self._database.run(lambda db: db.execute(query, (after, after, limit)).fetchall())
        return [SessionRecord(*row) for row in rows]
