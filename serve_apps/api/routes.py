"""The routes: OpenAI's, then those for operators, then the page."""

import json
from dataclasses import replace
from importlib import resources
from pathlib import PurePath
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from serve_apps.api import responses
from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.errors import ApiError, documented, handle_errors
from serve_apps.api.gate import Gate
from serve_apps.api.requests import AUTO, ChatRequest, ConversationRequest
from serve_apps.api.routing import choose, not_served
from serve_apps.release import Release
from serve_apps.settings import API_KEY
from warmline import __version__

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_ASKING_A_MODEL = documented(400, 404, 413, 429, 503, 504)
_STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "A completion. With `stream`, its `chat.completion.chunk`s, then `[DONE]`.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }
}
# Only tells OpenAPI of the key. The gate checks it, before a body is read.
_KEY = Depends(HTTPBearer(auto_error=False, description=f"{API_KEY}, where the server has one."))


def create_api(release: Release, dispatcher: Dispatcher) -> FastAPI:
    # FastAPI's documentation pages load their scripts from elsewhere.
    api = FastAPI(title="Warmline", version=__version__, docs_url=None, redoc_url=None)
    handle_errors(api)
    _add_conversation(api.router, release, dispatcher)
    _add_models(api.router, release)
    _add_operation(api.router, dispatcher)
    public = {"/healthz", "/openapi.json", *_add_page(api.router)}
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


def _add_conversation(router: APIRouter, release: Release, dispatcher: Dispatcher) -> None:
    languages = {name: model.language for name, model in release.models.items()}

    @router.post(
        "/v1/chat/completions",
        response_model=responses.ChatCompletion,
        responses=_STREAM | _ASKING_A_MODEL | documented(401, 403),
        dependencies=[_KEY],
    )
    async def chat_completion(request: ChatRequest) -> Response:
        """Reply to a conversation."""
        prompt = request.prompt()
        model = choose(request.model, prompt.turns, languages)
        if request.model == AUTO:
            # The sender could not know which model would answer.
            plans = release.models[model].plans
            prompt = replace(prompt, plan={k: v for k, v in prompt.plan.items() if k in plans})
        reply = responses.stopped(await dispatcher.reply(model, prompt), request.stop or ())
        whole = responses.completion(reply)
        if not request.stream:
            return Response(json.dumps(whole, ensure_ascii=False), media_type="application/json")
        with_usage = bool(request.stream_options and request.stream_options.include_usage)
        return Response(responses.events(whole, with_usage), media_type="text/event-stream")

    @router.post(
        "/v1/analyze", responses=_ASKING_A_MODEL | documented(401, 403), dependencies=[_KEY]
    )
    async def analyze(request: ConversationRequest) -> responses.Analysis:
        """Label each message, without replying."""
        if not (turns := request.turns()):
            message = "There is nothing to label: send a user's or an assistant's message."
            raise ApiError(400, "invalid_value", message, "messages")
        model = choose(request.model, list(turns.values()), languages)
        found = await dispatcher.label(model, list(turns.values()))
        return {
            "object": "analysis",
            "model": model,
            "version": found["version"],
            "scope": found["scope"],
            "turns": [
                {
                    "index": at,
                    "role": "user" if turn.role == "speaker" else "assistant",
                    "labels": {
                        name: {"value": guess.value, "confidence": guess.confidence}
                        for name, guess in labels.items()
                    },
                }
                for (at, turn), labels in zip(turns.items(), found["labels"], strict=True)
            ],
        }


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
        }

    @router.get("/v1/models", responses=documented(401, 403), dependencies=[_KEY])
    async def list_models() -> responses.ModelList:
        """The served models, with the ways in which each can be steered."""
        return {"object": "list", "data": list(listed.values())}

    @router.get("/v1/models/{name}", responses=documented(401, 403, 404), dependencies=[_KEY])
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
        dependencies=[_KEY],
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
