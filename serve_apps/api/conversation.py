"""The routes that take a conversation.

They read their own bodies, because FastAPI would refuse a faulty request before its newest words
had been read for an emergency.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic.json_schema import models_json_schema

from serve_apps.api import responses
from serve_apps.api.body import read_body
from serve_apps.api.dispatcher import Dispatcher
from serve_apps.api.errors import ApiError, documented
from serve_apps.api.gate import KEY_DOCUMENTATION
from serve_apps.api.requests import AUTO, AnalysisRequest, ChatRequest, parse, parse_chat
from serve_apps.api.routing import choose
from serve_apps.api.screening import AlertScreen
from serve_apps.api.throttle import Throttle
from serve_apps.release import Release
from warmline.listener.reply import Reply

CHAT = "/v1/chat/completions"
_FAILURES = documented(400, 401, 403, 404, 413, 429, 503, 504)
_STREAM: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "A completion. With `stream`, its `chat.completion.chunk`s, then `[DONE]`.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }
}
_SCHEMA = "#/components/schemas/{model}"


def add_conversation(api: FastAPI, release: Release, dispatcher: Dispatcher) -> None:
    languages = {name: model.language for name, model in release.models.items()}
    throttle = Throttle()
    alerts = AlertScreen(release.models, dispatcher.metrics, throttle)

    @api.post(
        CHAT,
        response_model=responses.ChatCompletion,
        responses=_STREAM | _FAILURES,
        dependencies=[KEY_DOCUMENTATION],
        openapi_extra=_takes(ChatRequest),
    )
    async def chat_completion(http: Request) -> Response:
        """Reply to a conversation. An emergency is answered whatever else is wrong."""
        body = await read_body(http, throttle)
        screened = await alerts.screen(body.fields)
        if screened.reply:
            return _completion(screened.reply, body.fields)
        if body.error:
            raise body.error
        request = parse_chat(screened.fields)
        prompt = request.prompt()
        name = choose(request.model, prompt.turns, languages)
        if request.model == AUTO:
            # The sender could not know which model would answer.
            plans = release.models[name].plans
            prompt = replace(prompt, plan={k: v for k, v in prompt.plan.items() if k in plans})
        if prompt.mode and prompt.mode not in release.models[name].modes:
            message = (
                f"The {name} model learnt from private conversations, and its operator has not "
                f"allowed {prompt.mode} replies. Leave `mode` out."
            )
            raise ApiError(400, "mode_not_allowed", message, "mode")
        reply = await dispatcher.reply(name, prompt)
        return _completion(responses.stopped(reply, request.stop or ()), body.fields)

    @api.post(
        "/v1/analyze",
        responses=_FAILURES,
        dependencies=[KEY_DOCUMENTATION],
        openapi_extra=_takes(AnalysisRequest),
    )
    async def analyze(http: Request) -> responses.Analysis:
        """Label each message, without replying or alerting."""
        body = await read_body(http, throttle)
        if body.error:
            raise body.error
        request = parse(AnalysisRequest, body.fields)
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

    @api.exception_handler(404)
    async def unknown_route(http: Request, error: Exception) -> Response:
        """Such as /v1/responses. Its client could not read a completion, but shows an error."""
        if http.method != "POST":
            return ApiError(404, "not_found", "Not Found.").response()
        message = f"Warmline does not serve this route. Send conversations to POST {CHAT}."
        reply = (await alerts.screen((await read_body(http, throttle)).fields)).reply
        if reply and reply.alert:
            message = f"{reply.text}\n\n{message}"
        return ApiError(404, "not_found", message).response()


def document_requests(api: FastAPI) -> None:
    """Add the requests' schemas to OpenAPI, once every route is in place."""
    kinds = (ChatRequest, AnalysisRequest)
    _, schemas = models_json_schema([(kind, "validation") for kind in kinds], ref_template=_SCHEMA)
    api.openapi()["components"]["schemas"].update(schemas["$defs"])


def _takes(kind: type) -> dict[str, Any]:
    schema = {"$ref": _SCHEMA.format(model=kind.__name__)}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _completion(reply: Reply, fields: Mapping[str, Any]) -> Response:
    """``fields`` need not be valid, since an emergency's are never checked."""
    whole = responses.completion(reply)
    if not _is_true(fields.get("stream")):
        return Response(json.dumps(whole, ensure_ascii=False), media_type="application/json")
    options = fields.get("stream_options")
    with_usage = isinstance(options, dict) and _is_true(options.get("include_usage"))
    return Response(responses.events(whole, with_usage), media_type="text/event-stream")


def _is_true(value: object) -> bool:
    """The spellings that pydantic takes for true."""
    return str(value).lower() in ("true", "1", "1.0", "t", "y", "yes", "on")
