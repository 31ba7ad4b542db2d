"""The record of alerts: when, who and what kind, and never the words."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import Any, Literal
from uuid import uuid4

from warmline.alerts.database import Database

FORMAT_VERSION = 1
# How far an alert has got: nobody is known to have it, an address took it, or a carer confirmed it.
Progress = Literal["unconfirmed", "sent", "acknowledged"]
# The same speaker's alerts of one kind are one alert for this long, unless it is acknowledged.
REPEAT_SECONDS = 300
# An alert that nobody acknowledges is sent again after each such wait, while it is recent.
REMINDER_SECONDS, REMINDERS = 300, 3
RECENT_SECONDS = 1800


@dataclass(frozen=True)
class Alert:
    alert: str
    user: str | None
    language: str
    model: str
    version: int | None
    id: str = field(default_factory=lambda: uuid4().hex)
    time: float = field(default_factory=time.time)
    repeats: int = 0
    acknowledged: float | None = None

    def body(self) -> dict[str, Any]:
        """Return what a webhook is sent."""
        names = ("alert", "user", "language", "model", "version")
        header = {"format_version": FORMAT_VERSION, "id": self.id, "time": timestamp(self.time)}
        return header | {name: getattr(self, name) for name in names}


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


class AlertStore:
    """A ``speaker`` tells whose alerts are whose. None stands for anyone who gave no name.

    A ``route`` stands for the set of addresses that an alert was raised for, and is empty for none.
    """

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, alert: Alert, speaker: str | None, route: str = "") -> None:
        """Store an alert, or count it as a repeat of the speaker's last one."""
        values = asdict(alert) | {"speaker": speaker, "route": route, "undelivered": bool(route)}

        def add(connection: Connection) -> None:
            repeat = connection.execute(
                f"""UPDATE alerts SET repeats = repeats + 1, updated = :time
                WHERE speaker = :speaker AND alert = :alert AND acknowledged IS NULL
                AND route = :route AND time > :time - {REPEAT_SECONDS}""",
                values,
            )
            if not repeat.rowcount:
                names, places = ", ".join(values), ", ".join(f":{name}" for name in values)
                statement = f"INSERT INTO alerts ({names}, updated) VALUES ({places}, :time)"
                connection.execute(statement, values)

        self.database.run(add)

    def acknowledge(self, alert_id: str) -> Alert | None:
        """Return the alert, if there is one. The time of its first acknowledgement stands."""
        update = "UPDATE alerts SET acknowledged = ? WHERE id = ? AND acknowledged IS NULL"
        self._query(update, time.time(), alert_id)
        return next(map(_alert, self._query("SELECT * FROM alerts WHERE id = ?", alert_id)), None)

    def newest(
        self, limit: int, after: str | None = None, acknowledged: bool | None = None
    ) -> list[Alert]:
        """List alerts, newest first, from the one that follows the alert ``after``."""
        rows = self._query(
            """SELECT * FROM alerts
            WHERE (? IS NULL OR (time, id) < (SELECT time, id FROM alerts WHERE id = ?))
            AND (acknowledged IS NULL) IS NOT ? ORDER BY time DESC, id DESC LIMIT ?""",
            *(after, after, acknowledged, limit),
        )
        return [*map(_alert, rows)]

    def progress(self, speaker: str | None) -> Progress | None:
        """Say how far the speaker's recent alerts have all got, or None if they are all old."""
        rows = self._query(
            """SELECT updated, acknowledged, id IN (SELECT alert FROM deliveries) AS sent
            FROM alerts WHERE speaker IS ? ORDER BY time DESC LIMIT 1000""",
            speaker,
        )
        if not rows:
            return "unconfirmed"
        if not (recent := [row for row in rows if row["updated"] > time.time() - RECENT_SECONDS]):
            return None
        # A nameless speaker's own alert may be an old one, and the recent ones someone else's.
        if not (waiting := [r for r in (recent if speaker else rows) if not r["acknowledged"]]):
            return "acknowledged"
        return "sent" if all(row["sent"] for row in waiting) else "unconfirmed"

    def due(self, channel: str, route: str, adopted: Sequence[str] = ()) -> list[tuple[Alert, int]]:
        """List what a channel should be sent, oldest first, with how often it has taken each.

        It gets every alert of its own route, and the undelivered ones of the ``adopted`` routes.
        """
        now = time.time()
        rows = self._query(
            f"""SELECT *, 0 AS sends FROM alerts
            WHERE (route = ? OR undelivered AND route IN ({_places(adopted)})) AND NOT EXISTS
                (SELECT 1 FROM deliveries WHERE deliveries.alert = id AND channel = ?)
            UNION ALL SELECT alerts.*, sends FROM alerts JOIN deliveries ON deliveries.alert = id
            WHERE channel = ? AND acknowledged IS NULL AND sends <= ?
            AND deliveries.time <= ? AND alerts.time > ? ORDER BY sends, time""",
            *(route, *adopted),
            *(channel, channel, REMINDERS, now - REMINDER_SECONDS, now - RECENT_SECONDS),
        )
        return [(_alert(row), row["sends"]) for row in rows]

    def record_delivery(self, alert: Alert, channel: str, sends: int) -> None:
        statement = "INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?)"
        self._query(statement, alert.id, channel, sends, time.time())

    def settle(self, channels: Sequence[str], routes: Sequence[str]) -> None:
        """Mark as delivered each alert of these routes that all of these channels have taken."""
        self._query(
            f"""UPDATE alerts SET undelivered = 0 WHERE undelivered AND route IN ({_places(routes)})
            AND ? = (SELECT count(*) FROM deliveries
                WHERE deliveries.alert = id AND channel IN ({_places(channels)}))""",
            *(*routes, len(channels), *channels),
        )

    def undelivered_by_route(self) -> dict[str, int]:
        rows = self._query("SELECT route, count(*) FROM alerts WHERE undelivered GROUP BY route")
        return {row[0]: row[1] for row in rows}

    def undelivered(self) -> int:
        return sum(self.undelivered_by_route().values())

    def unacknowledged(self) -> int:
        return self._query("SELECT count(*) FROM alerts WHERE acknowledged IS NULL")[0][0]

    def _query(self, statement: str, *values: object) -> list[Row]:
        return self.database.run(lambda db: db.execute(statement, values).fetchall())


def _places(values: Sequence[str]) -> str:
    return ", ".join("?" * len(values))


def _alert(row: Row) -> Alert:
    return Alert(**{each.name: row[each.name] for each in fields(Alert)})
