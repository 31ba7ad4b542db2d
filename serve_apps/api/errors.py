"""Reporting a failure: to the client as OpenAI's error object, and to the log without any text."""

import json
import logging
import traceback
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

log = logging.getLogger("ray.serve")

_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "5"},
}


class ErrorDetail(BaseModel):
    message: str
    type: str
    param: str | None
    code: str


class ErrorObject(BaseModel):
    error: ErrorDetail


class ApiError(Exception):
    def __init__(self, status: int, code: str, message: str, param: str | None = None) -> None:
        super().__init__(code)
        self.status, self.code, self.message, self.param = status, code, message, param

    def response(self, headers: Mapping[str, str] | None = None) -> Response:
        kind = "server_error" if self.status >= 500 else "invalid_request_error"
        error = {
            "message": self.message,
            "type": _TYPES.get(self.status, kind),
            "param": self.param,
            "code": self.code,
        }
        # The JSON is escaped to ASCII, since a message may quote half a surrogate pair.
        body = json.dumps({"error": error})
        headers = {**_HEADERS.get(self.status, {}), **(headers or {})}
        return Response(body, self.status, headers, "application/json")


def log_without_text(error: BaseException) -> None:
    """Log an exception's type and stack, but not its message, which may quote a conversation."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("A request failed with %s:\n%s", type(error).__name__, frames)


def error_docs(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """Describe a route's failures for OpenAPI. Naming a default keeps FastAPI's 422 out."""
    phrases: dict[int | str, str] = {status: HTTPStatus(status).phrase for status in statuses}
    phrases["default"] = "Any other failure"
    return {key: {"model": ErrorObject, "description": text} for key, text in phrases.items()}


def add_error_handlers(api: FastAPI) -> None:
    @api.exception_handler(ApiError)
    async def api_error(request: Request, error: ApiError) -> Response:
        return error.response()

    @api.exception_handler(RequestValidationError)
    async def bad_parameter(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        name = first["loc"][-1]
        return ApiError(400, "invalid_value", f"{name}: {first['msg']}.", name).response()

    @api.exception_handler(HTTPException)
    async def http_error(request: Request, error: HTTPException) -> Response:
        code = HTTPStatus(error.status_code).name.lower()
        return ApiError(error.status_code, code, f"{error.detail}.").response(error.headers)
