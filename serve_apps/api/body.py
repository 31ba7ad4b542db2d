"""Reading a request's JSON body, and recovering the newest words from one that is unusable."""

import asyncio
import codecs
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from starlette.requests import Request

from serve_apps.api.errors import ApiError
from serve_apps.api.throttle import Throttle

MAX_BODY_BYTES = 8 << 20
_BODY_SECONDS = 30
# A body that is no longer than this is parsed without waiting for other requests.
_SMALL_BYTES = 64 << 10
# What is kept of each end of a body that is too large.
_END_BYTES = 256 << 10
# Some JSON writers escape the slash.
_BASE64 = re.compile(rb"([A-Za-z0-9+/=]{16})(?:[A-Za-z0-9+/=]++|\\/)*+")
_ATTACHMENT_BYTES = 1024
# Turns every character of base64 into an A.
_BASE64_AS_A = re.sub(rb"[A-Za-z0-9+/=]", b"A", bytes(range(256)))
_STRING = rb'\s*:\s*"((?:[^"\\]++|\\.)*+)'
_ROLE = re.compile(rb'(\{\s*)?"role"' + _STRING)
_TEXT = re.compile(rb'"(?:content|text|input|prompt)"' + _STRING)
_OPTION = re.compile(rb'"(user|safety_identifier|model)"' + _STRING)
_STREAM = re.compile(rb'"stream"\s*:\s*true')
_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')


@dataclass(frozen=True)
class Body:
    """With an ``error``, ``fields`` holds only what could be recovered, to be read for alerts."""

    fields: dict[str, Any]
    error: ApiError | None = None


async def read_body(request: Request, throttle: Throttle) -> Body:
    """The content type is not consulted, since `curl -d` calls its JSON a form."""
    data, error = await _receive(request)
    if len(data) <= _SMALL_BYTES:
        return _parse(data, error)
    return await throttle.run(_parse, data, error)


async def _receive(request: Request) -> tuple[bytes, ApiError | None]:
    data, error = bytearray(), None
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for piece in request.stream():
                # No model reads attachments, so they are dropped as they arrive, and a
                # conversation with photographs in it stays within the limit.
                tail = bytes(data[-_ATTACHMENT_BYTES:]) + piece
                data[-_ATTACHMENT_BYTES:] = _without_attachments(tail)
                if len(data) > MAX_BODY_BYTES:
                    message = f"A body may hold {MAX_BODY_BYTES:,} bytes, attachments aside."
                    error = ApiError(413, "request_too_large", message)
                    del data[_END_BYTES:-_END_BYTES]
    except TimeoutError:
        error = ApiError(408, "request_timeout", "The body did not arrive in time.")
    return bytes(data), error


def _without_attachments(data: bytes) -> bytes:
    # Text has no such run, and this test is many times quicker than the pattern.
    if b"A" * 64 not in data.translate(_BASE64_AS_A):
        return data
    # A run's start stays, because its first characters may complete an escape.
    return _BASE64.sub(lambda run: run[1] if len(run[0]) > _ATTACHMENT_BYTES else run[0], data)


def _parse(data: bytes, error: ApiError | None) -> Body:
    if error is None:
        with suppress(ValueError, RecursionError):
            if isinstance(fields := json.loads(data), dict):
                return Body(fields)
        error = ApiError(400, "invalid_json", "The body must be a JSON object, in UTF-8.")
    return Body(_recover(data), error)


def _recover(data: bytes) -> dict[str, Any]:
    """The last user message and the few options that an alert needs, found without parsing."""
    roles, start, end = list(_ROLE.finditer(data)), 0, len(data)
    if users := [at for at, role in enumerate(roles) if role[2] == b"user"]:
        at = users[-1]
        if roles[at][1]:  # The role opens the message, so the text follows it.
            start, end = roles[at].end(), roles[at + 1].start() if roles[at + 1 :] else end
        else:
            start, end = roles[at - 1].end() if at else 0, roles[at].start()
    texts = _TEXT.findall(data, start, end) or _TEXT.findall(data)[-1:] or [data]
    return {name.decode(): _unescape(value) for name, value in _OPTION.findall(data)} | {
        "messages": [{"role": "user", "content": _unescape(b"\n".join(texts))}],
        "stream": bool(_STREAM.search(data)),
    }


def _unescape(written: bytes) -> str:
    try:
        # An incremental decoder accepts a body that was cut in the middle of a character.
        text = codecs.getincrementaldecoder("utf-8")().decode(written)
    except UnicodeDecodeError:
        # A Chinese Windows console sends this encoding.
        text = written.decode("gb18030", "replace")
    return _ESCAPES.sub(lambda run: json.loads(f'"{run[0]}"'), text)
