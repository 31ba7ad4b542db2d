"""The routes about alerts: the carers' list, and what a resident's page says in an emergency.

They are not coroutines, so FastAPI runs them in threads, where they may wait for the disk.
"""

from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query
from typing_extensions import TypedDict

from serve_apps.api.access import protected_router
from serve_apps.api.errors import ApiError, error_docs
from serve_apps.settings import CARER_KEY
from warmline.alerts.store import Alert, timestamp
from warmline.language import Language
from warmline.listener.alert_handler import AlertHandler


class AlertObject(TypedDict):
    """The webhook's fields, how often the speaker repeated it, and when a carer acknowledged it."""

    format_version: int
    id: str
    time: str
    alert: str
    user: str | None
    language: str
    model: str
    version: int | None
    repeats: int
    acknowledged: str | None


class AlertList(TypedDict):
    object: Literal["list"]
    data: list[AlertObject]
    has_more: bool


def add_alert_routes(api: FastAPI, alerts: AlertHandler) -> None:
    carers, residents = protected_router(CARER_KEY), protected_router()

    @carers.get("/v1/alerts", responses=error_docs(400))
    def list_alerts(
        limit: Annotated[int, Query(ge=1, le=1000)] = 100,
        after: Annotated[str | None, Query(description="The last id of the page before.")] = None,
        acknowledged: bool | None = None,
    ) -> AlertList:
        """List the alerts, newest first."""
        found = alerts.store.newest(limit + 1, after or None, acknowledged)
        data = [_as_object(alert) for alert in found[:limit]]
        return {"object": "list", "data": data, "has_more": len(found) > limit}

    @carers.post("/v1/alerts/{alert_id}/acknowledge", responses=error_docs(404))
    def acknowledge_alert(alert_id: str) -> AlertObject:
        """Record that a carer has seen an alert, which ends its reminders."""
        if not (alert := alerts.store.acknowledge(alert_id)):
            raise ApiError(404, "alert_not_found", "There is no such alert.")
        return _as_object(alert)

    @residents.get("/v1/contact")
    def contact() -> dict[Language, str]:
        """Say how to call a carer, for a client to show when it cannot reach this server."""
        return alerts.replies.contact

    api.include_router(carers)
    api.include_router(residents)


def _as_object(alert: Alert) -> Any:
    acknowledged = alert.acknowledged and timestamp(alert.acknowledged)
    return alert.body() | {"repeats": alert.repeats, "acknowledged": acknowledged}
