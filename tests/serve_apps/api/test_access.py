"""Who is answered by a server that has no key. test_routes.py covers one that has a key."""

import asyncio

import pytest
from starlette.responses import Response

from serve_apps.api.access import AccessMiddleware
from serve_apps.api.metrics import ApiMetrics


@pytest.mark.parametrize(
    ("client", "host", "status"),
    [
        ("127.0.0.1", "localhost:8000", 200),
        ("::1", "[::1]:8000", 200),
        ("192.0.2.7", "localhost:8000", 403),
        ("127.0.0.1", "care.example.org", 403),
        ("127.0.0.1", "[", 403),
    ],
)
def test_without_a_key_only_this_machine_is_answered(client, host, status):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": "/v1/models", "client": (client, 1)}
    app = AccessMiddleware(Response(), key_digest=None, origins=(), metrics=ApiMetrics([]))
    asyncio.run(app(scope | {"headers": [(b"host", host.encode())]}, None, send))
    assert sent[0]["status"] == status
