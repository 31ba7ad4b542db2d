"""Every failure, as OpenAI's error object."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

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
        # Escaped to ASCII, since a message may quote half a surrogate pair.
        body = json.dumps({"error": error})
        headers = {**_HEADERS.get(self.status, {}), **(headers or {})}
        return Response(body, self.status, headers, "application/json")


def unsupported(param: str, what: str) -> ApiError:
    return ApiError(400, "unsupported", f"Warmline's models do not support {what}.", param)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """A route's failures, for OpenAPI. Naming a default keeps FastAPI's 422 out of it."""
    described: dict[int | str, str] = {status: HTTPStatus(status).phrase for status in statuses}
    described["default"] = "Any other failure"
    return {key: {"model": ErrorObject, "description": text} for key, text in described.items()}


def handle_errors(api: FastAPI) -> None:
    @api.exception_handler(ApiError)
    async def ours(request: Request, error: ApiError) -> Response:
        return error.response()

    @api.exception_handler(HTTPException)
    async def starlettes(request: Request, error: HTTPException) -> Response:
        code = HTTPStatus(error.status_code).name.lower()
        return ApiError(error.status_code, code, f"{error.detail}.").response(error.headers)
