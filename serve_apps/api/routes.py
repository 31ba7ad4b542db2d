"""The API: conversations, then the list of models, the operators' routes and the page."""

from importlib import resources
from pathlib import PurePath

from fastapi import APIRouter, FastAPI, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from serve_apps.api import responses
from serve_apps.api.conversation import add_conversation, document_requests
from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.errors import ApiError, documented, handle_errors
from serve_apps.api.gate import KEY_DOCUMENTATION, Gate
from serve_apps.api.requests import AUTO
from serve_apps.api.routing import not_served
from serve_apps.release import Release
from warmline import __version__

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_api(release: Release, dispatcher: Dispatcher) -> FastAPI:
    # FastAPI's documentation pages load their scripts from elsewhere.
    api = FastAPI(title="Warmline", version=__version__, docs_url=None, redoc_url=None)
    handle_errors(api)
    add_conversation(api, release, dispatcher)
    _add_models(api.router, release)
    _add_operation(api.router, dispatcher)
    public = {"/healthz", "/openapi.json", *_add_page(api.router)}
    document_requests(api)
    origins = release.settings.origins
    api.add_middleware(Gate, release.key_digest, origins, public, dispatcher.metrics)
    if origins:
        api.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
    return api


def _add_models(router: APIRouter, release: Release) -> None:
    def entry(name: str, created: int) -> responses.Model:
        return {"id": name, "object": "model", "created": created, "owned_by": "warmline"}

    listed = {AUTO: entry(AUTO, max(model.created for model in release.models.values()))}
    for name, model in release.models.items():
        listed[name] = entry(name, model.created)
        listed[name]["warmline"] = {
            "version": model.source.version,
            "language": model.language,
            "plans": {label: list(values) for label, values in model.plans.items()},
            "themes": list(model.themes),
            "modes": list(model.modes),
            "default_mode": model.default_mode,
        }

    @router.get("/v1/models", responses=documented(401, 403), dependencies=[KEY_DOCUMENTATION])
    async def list_models() -> responses.ModelList:
        """The served models, with the ways in which each can be steered."""
        return {"object": "list", "data": list(listed.values())}

    @router.get(
        "/v1/models/{name}", responses=documented(401, 403, 404), dependencies=[KEY_DOCUMENTATION]
    )
    async def retrieve_model(name: str) -> responses.Model:
        if name not in listed:
            raise not_served(name, list(release.models))
        return listed[name]


def _add_operation(router: APIRouter, dispatcher: Dispatcher) -> None:
    @router.head("/healthz", include_in_schema=False)
    @router.get("/healthz", responses=documented(503))
    async def health() -> responses.Health:
        """200 when every model has a healthy replica."""
        if down := await dispatcher.models_down():
            raise ApiError(503, "model_unavailable", f"No replica is up for {', '.join(down)}.")
        return {"status": "ok"}

    @router.get(
        "/metrics",
        response_class=PlainTextResponse,
        responses=documented(401, 403),
        dependencies=[KEY_DOCUMENTATION],
    )
    async def metrics() -> Response:
        """Prometheus metrics, which hold no text of any conversation."""
        text = generate_latest(dispatcher.metrics.registry)
        return Response(text, media_type=CONTENT_TYPE_LATEST)


def _add_page(router: APIRouter) -> list[str]:
    """Serve the page's files from memory, and return their paths."""

    def add(name: str, content: bytes, media_type: str) -> str:
        async def file() -> Response:
            return Response(content, media_type=media_type)

        path = "/" if name == "index.html" else f"/page/{name}"
        router.add_api_route(path, file, methods=["GET", "HEAD"], include_in_schema=False)
        return path

    return [
        add(file.name, file.read_bytes(), media_type)
        for file in (resources.files("serve_apps") / "page").iterdir()
        if (media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix))
    ]
