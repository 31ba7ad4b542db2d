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
from serve_apps.api.fair_queue import FairQueue

MAX_BODY_BYTES = 8 << 20
_BODY_SECONDS = 30
# A body of up to this size is parsed without waiting for other requests.
_SMALL_BYTES = 64 << 10
# Of a body that is too large, this much is kept at each end.
_END_BYTES = 256 << 10
# This matches a run of base64. Some JSON writers escape its slashes.
_BASE64 = re.compile(rb"([A-Za-z0-9+/=]{16})(?:[A-Za-z0-9+/=]++|\\/)*+")
_ATTACHMENT_BYTES = 1024
# This translation table turns every character of base64 into an A.
_BASE64_AS_A = re.sub(rb"[A-Za-z0-9+/=]", b"A", bytes(range(256)))
_STRING = rb'\s*:\s*"((?:[^"\\]++|\\.)*+)'
# Group 1 is the brace that opens the message, if it comes just before. Group 2 is the role.
_ROLE = re.compile(rb'(\{\s*)?"role"' + _STRING)
_TEXT = re.compile(rb'"(?:content|text|input|prompt)"' + _STRING)
_OPTION = re.compile(rb'"(user|safety_identifier|conversation|model)"' + _STRING)
_STREAM = re.compile(rb'"stream"\s*:\s*true')
_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')


@dataclass(frozen=True)
class RequestBody:
    """With an ``error``, ``fields`` holds only what could be recovered, to be read for alerts."""

    fields: dict[str, Any]
    error: ApiError | None = None


async def read_body(request: Request, queue: FairQueue) -> RequestBody:
    """The content type is ignored, since `curl -d` calls its JSON a form."""
    data, error = await _receive(request)
    return await queue.run(_parse, data, error, skip_queue=len(data) <= _SMALL_BYTES)


async def _receive(request: Request) -> tuple[bytes, ApiError | None]:
    data, error = bytearray(), None
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                # No model reads attachments, so they are dropped as they arrive, and a
                # conversation with photographs in it stays within the limit.
                tail = bytes(data[-_ATTACHMENT_BYTES:]) + chunk
                data[-_ATTACHMENT_BYTES:] = _without_attachments(tail)
                if len(data) > MAX_BODY_BYTES:
                    message = f"A body may hold {MAX_BODY_BYTES:,} bytes, attachments aside."
                    error = ApiError(413, "request_too_large", message)
                    del data[_END_BYTES:-_END_BYTES]
    except TimeoutError:
        error = ApiError(408, "request_timeout", "The body did not arrive in time.")
    return bytes(data), error


def _without_attachments(data: bytes) -> bytes:
    # Ordinary text has no long run of base64, and this test is much quicker than the pattern.
    if b"A" * 64 not in data.translate(_BASE64_AS_A):
        return data
    # A run's start stays, because its first characters may complete an escape.
    return _BASE64.sub(lambda run: run[1] if len(run[0]) > _ATTACHMENT_BYTES else run[0], data)


def _parse(data: bytes, error: ApiError | None) -> RequestBody:
    if error is None:
        with suppress(ValueError, RecursionError):
            if isinstance(fields := json.loads(data), dict):
                return RequestBody(fields)
        error = ApiError(400, "invalid_json", "The body must be a JSON object, in UTF-8.")
    return RequestBody(_recover(data), error)


def _recover(data: bytes) -> dict[str, Any]:
    """Search a body that cannot be parsed for its last user message and an alert's options."""
    start, end = _last_user_message_span(data)
    texts = _TEXT.findall(data, start, end) or _TEXT.findall(data)[-1:] or [data]
    return {name.decode(): _unescape(value) for name, value in _OPTION.findall(data)} | {
        "messages": [{"role": "user", "content": _unescape(b"\n".join(texts))}],
        "stream": bool(_STREAM.search(data)),
    }


def _last_user_message_span(data: bytes) -> tuple[int, int]:
    roles = list(_ROLE.finditer(data))
    for index, role in reversed(list(enumerate(roles))):
        if role[2] != b"user":
            continue
        # If the role is the message's first key, the text follows it. Otherwise it comes before.
        if role[1]:
            return role.end(), roles[index + 1].start() if index + 1 < len(roles) else len(data)
        return roles[index - 1].end() if index else 0, role.start()
    return 0, len(data)


def _unescape(escaped: bytes) -> str:
    try:
        # An incremental decoder accepts a body that was cut in the middle of a character.
        text = codecs.getincrementaldecoder("utf-8")().decode(escaped)
    except UnicodeDecodeError:
        # A Chinese Windows console sends this encoding.
        text = escaped.decode("gb18030", "replace")
    return _ESCAPES.sub(lambda run: json.loads(f'"{run[0]}"'), text)
