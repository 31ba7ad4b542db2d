"""The routes about guided sessions: those on offer, and the carers' list of who did which."""

from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query
from typing_extensions import TypedDict

from serve_apps.api.access import protected_router
from serve_apps.api.errors import error_docs
from serve_apps.api.responses import PictureObject
from serve_apps.settings import CARER_KEY
from warmline.activities.attendance import SessionRecord
from warmline.alerts.store import timestamp
from warmline.language import Language
from warmline.listener.activity_handler import ActivityHandler


class ActivityInLanguage(TypedDict):
    title: str
    steps: int
    picture: PictureObject | None


class ActivityObject(TypedDict):
    id: str
    languages: dict[Language, ActivityInLanguage]


class ActivityList(TypedDict):
    object: Literal["list"]
    data: list[ActivityObject]
    has_more: bool


class SessionObject(TypedDict):
    """It began at `time`. `titles` is empty if the activity is no longer on offer."""

    id: str
    activity: str
    titles: dict[Language, str]
    user: str | None
    language: Language
    time: str
    updated: str
    step: int
    steps: int
    finished: bool


class SessionList(TypedDict):
    object: Literal["list"]
    data: list[SessionObject]
    has_more: bool


def add_activity_routes(api: FastAPI, handler: ActivityHandler) -> None:
    carers, residents = protected_router(CARER_KEY), protected_router()
    offered: list[Any] = [activity.to_dict() for activity in handler.activities.values()]
    titles = {
        each["id"]: {language: entry["title"] for language, entry in each["languages"].items()}
        for each in offered
    }

    def as_object(record: SessionRecord) -> Any:
        times = {"time": timestamp(record.time), "updated": timestamp(record.updated)}
        return asdict(record) | times | {"titles": titles.get(record.activity, {})}

    @residents.get("/v1/activities")
    def list_activities() -> ActivityList:
        """List the guided sessions on offer."""
        return {"object": "list", "data": offered, "has_more": False}

    @carers.get("/v1/sessions", responses=error_docs(400))
    def list_sessions(
        limit: Annotated[int, Query(ge=1, le=1000)] = 100,
        after: Annotated[str | None, Query(description="The last id of the page before.")] = None,
    ) -> SessionList:
        """List who did which guided session, and how far they got, newest first."""
        found = handler.attendance.newest(limit + 1, after or None)
        data = [as_object(record) for record in found[:limit]]
        return {"object": "list", "data": data, "has_more": len(found) > limit}

    api.include_router(carers)
    api.include_router(residents)
