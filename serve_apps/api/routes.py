"""The FastAPI application: conversations, alerts, sessions, models, monitoring and the pages."""

from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, PlainTextResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from serve_apps.api.access import AccessMiddleware, protected_router
from serve_apps.api.activity_routes import add_activity_routes
from serve_apps.api.alert_routes import add_alert_routes
from serve_apps.api.chat_routes import add_conversation_routes, add_request_schemas
from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.errors import ApiError, add_error_handlers, error_docs
from serve_apps.api.requests import AUTO, require_served
from serve_apps.api.responses import ModelList, ModelObject
from serve_apps.release import Release
from warmline import __version__
from warmline.listener.activity_handler import ActivityHandler
from warmline.listener.alert_handler import AlertHandler

_PAGE = Path(__file__).parents[1] / "page"


def create_api(release: Release, dispatcher: Dispatcher, alerts: AlertHandler) -> FastAPI:
    # FastAPI's documentation pages are off, because they load their scripts from other sites.
    api = FastAPI(title="Warmline", version=__version__, docs_url=None, redoc_url=None)
    add_error_handlers(api)
    activities = ActivityHandler(alerts, release.activities)
    add_conversation_routes(api, release, dispatcher, alerts, activities)
    add_activity_routes(api, activities)
    add_alert_routes(api, alerts)
    dispatcher.metrics.watch_alerts(alerts.store, alerts.replies.kinds)
    _add_model_routes(api, release)
    _add_monitoring_routes(api, dispatcher)
    api.add_route("/", lambda request: FileResponse(_PAGE / "index.html"), include_in_schema=False)
    api.add_route("/care", _care_page, include_in_schema=False)
    api.mount("/page", StaticFiles(directory=_PAGE, follow_symlink=True))
    add_request_schemas(api)
    origins = release.settings.origins
    keys = (release.key_digest, release.carer_key_digest)
    api.add_middleware(AccessMiddleware, *keys, origins, dispatcher.metrics)
    if origins:
        api.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
    return api


def _care_page(request: Request) -> Response:
    # The page's links are relative, for a proxy's sake, and a final slash would break them.
    if request.scope["raw_path"].endswith(b"/"):
        return RedirectResponse("../care")
    return FileResponse(_PAGE / "care.html")


def _add_model_routes(api: FastAPI, release: Release) -> None:
    def entry(name: str, created: int) -> ModelObject:
        return {"id": name, "object": "model", "created": created, "owned_by": "warmline"}

    entries = {AUTO: entry(AUTO, max(model.created for model in release.models.values()))}
    for name, model in release.models.items():
        entries[name] = entry(name, model.created)
        entries[name]["warmline"] = release.details_of(name)
    router = protected_router()

    @router.get("/v1/models")
    async def list_models() -> ModelList:
        """List the served models, with the ways in which each can be steered."""
        return {"object": "list", "data": list(entries.values())}

    @router.get("/v1/models/{name}", responses=error_docs(404))
    async def retrieve_model(name: str) -> ModelObject:
        require_served(name, release.models)
        return entries[name]

    api.include_router(router)


def _add_monitoring_routes(api: FastAPI, dispatcher: Dispatcher) -> None:
    @api.head("/healthz", include_in_schema=False)
    @api.get("/healthz", responses=error_docs(503))
    async def health() -> dict[str, str]:
        """Answer 200 when every model has a healthy replica."""
        if down := await dispatcher.models_down():
            raise ApiError(503, "model_unavailable", f"No replica is up for {', '.join(down)}.")
        return {"status": "ok"}

    router = protected_router()

    @router.get("/metrics", response_class=PlainTextResponse)
    def metrics() -> Response:
        """Return Prometheus metrics, which hold no text of any conversation."""
        text = generate_latest(dispatcher.metrics.registry)
        return Response(text, media_type=CONTENT_TYPE_LATEST)

    api.include_router(router)
