"""The routes that take a conversation.

They read their own bodies, because FastAPI would refuse a faulty request before its newest words
had been read for an emergency.
"""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic.json_schema import models_json_schema

from corpora.errors import InputError
from serve_apps.api import responses
from serve_apps.api.access import protected_router
from serve_apps.api.alert_screen import AlertScreen
from serve_apps.api.body import read_body
from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.errors import ApiError, error_docs
from serve_apps.api.fair_queue import FairQueue
from serve_apps.api.requests import (
    AUTO,
    AnalysisRequest,
    ChatRequest,
    choose_model,
    parse,
    parse_chat,
)
from serve_apps.release import Release
from warmline.language import Language
from warmline.listener.activity_handler import ActivityHandler
from warmline.listener.alert_handler import AlertHandler
from warmline.listener.reply import Prompt, Reply

CHAT = "/v1/chat/completions"
_ERROR_DOCS = error_docs(400, 404, 413, 429, 503, 504)
_STREAM_DOCS = {
    "description": "A completion. With `stream`, its `chat.completion.chunk`s, then `[DONE]`.",
    "content": {"text/event-stream": {"schema": {"type": "string"}}},
}
_SCHEMA_REF = "#/components/schemas/{model}"


def add_conversation_routes(
    api: FastAPI,
    release: Release,
    dispatcher: Dispatcher,
    alerts: AlertHandler,
    activities: ActivityHandler,
) -> None:
    router, queue = protected_router(), FairQueue()
    alert_screen = AlertScreen(release, alerts, activities, dispatcher.metrics, queue)

    async def lead_session(model: str, prompt: Prompt) -> Reply:
        language: Language = "english" if release.languages[model] == "en" else "simplified"
        version = release.models[model].source.version
        try:
            # The handler waits for the disk, so it runs in a thread.
            return await asyncio.to_thread(activities.lead, prompt, model, version, language)
        except InputError as error:
            raise ApiError(400, "invalid_value", str(error)) from None

    @router.post(
        CHAT,
        response_model=responses.ChatCompletion,
        responses={200: _STREAM_DOCS, **_ERROR_DOCS},
        openapi_extra=_body_docs(ChatRequest),
    )
    async def chat_completion(http: Request) -> Response:
        """Reply to a conversation. An emergency is answered whatever else is wrong."""
        body = await read_body(http, queue)
        screened = await alert_screen.screen(body.fields)
        if screened.reply:
            return _completion_response(screened.reply, body.fields)
        if body.error:
            raise body.error
        request = parse_chat(screened.fields)
        prompt = request.prompt()
        model = choose_model(request.model, prompt.turns, release.languages)
        if prompt.activity:
            return _completion_response(await lead_session(model, prompt), body.fields)
        details = release.details_of(model)
        if request.model == AUTO:
            # The sender could not know which model would answer, so steering that this model
            # cannot follow is dropped and not refused.
            plan = {name: value for name, value in prompt.plan.items() if name in details["plans"]}
            prompt = replace(prompt, plan=plan)
        if prompt.mode and prompt.mode not in details["modes"]:
            message = (
                f"The {model} model learnt from private conversations, and its operator has not "
                f"allowed {prompt.mode} replies. Leave `mode` out."
            )
            raise ApiError(400, "mode_not_allowed", message, "mode")
        reply = await dispatcher.reply(model, prompt)
        return _completion_response(responses.cut_at_stop(reply, request.stop or ()), body.fields)

    @router.post("/v1/analyze", responses=_ERROR_DOCS, openapi_extra=_body_docs(AnalysisRequest))
    async def analyze(http: Request) -> responses.AnalysisResponse:
        """Label each message, without replying or alerting."""
        body = await read_body(http, queue)
        if body.error:
            raise body.error
        request = parse(AnalysisRequest, body.fields)
        turns = request.turns()
        model = choose_model(request.model, list(turns.values()), release.languages)
        result = await dispatcher.label(model, list(turns.values()))
        return {
            "object": "analysis",
            "model": model,
            "version": result["version"],
            "scope": result["scope"],
            "turns": [
                {
                    "index": index,
                    "role": "user" if turn.role == "speaker" else "assistant",
                    "labels": {
                        name: {"value": label.value, "confidence": label.confidence}
                        for name, label in labels.items()
                    },
                }
                for (index, turn), labels in zip(turns.items(), result["labels"], strict=True)
            ],
        }

    @api.exception_handler(404)
    async def unknown_route(http: Request, error: Exception) -> Response:
        if http.method != "POST":
            return ApiError(404, "not_found", "Not Found.").response()
        # The client of a route such as /v1/responses cannot read a chat completion, but it shows
        # an error's message. So an alert's reply goes there.
        message = f"Warmline does not serve this route. Send conversations to POST {CHAT}."
        reply = (await alert_screen.screen((await read_body(http, queue)).fields)).reply
        if reply and reply.emergency:
            message = f"{reply.text}\n\n{message}"
        return ApiError(404, "not_found", message).response()

    api.include_router(router)


def add_request_schemas(api: FastAPI) -> None:
    """Add the request bodies to OpenAPI. Call this once every route is in place."""
    _, schemas = models_json_schema(
        [(ChatRequest, "validation"), (AnalysisRequest, "validation")], ref_template=_SCHEMA_REF
    )
    api.openapi()["components"]["schemas"].update(schemas["$defs"])


def _body_docs(request_class: type) -> dict[str, Any]:
    schema = {"$ref": _SCHEMA_REF.format(model=request_class.__name__)}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _completion_response(reply: Reply, fields: Mapping[str, Any]) -> Response:
    """``fields`` may hold anything, since an emergency's request is never validated."""
    completion = responses.to_completion(reply)
    if not _is_true(fields.get("stream")):
        return Response(json.dumps(completion, ensure_ascii=False), media_type="application/json")
    options = fields.get("stream_options")
    include_usage = isinstance(options, dict) and _is_true(options.get("include_usage"))
    events = responses.to_event_stream(completion, include_usage)
    return Response(events, media_type="text/event-stream")


def _is_true(value: object) -> bool:
    """Accept the spellings that pydantic takes for true."""
    return str(value).lower() in ("true", "1", "1.0", "t", "y", "yes", "on")
