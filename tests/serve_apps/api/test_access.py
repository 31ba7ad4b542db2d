"""Who is answered, with each of the two keys set or not."""

import asyncio
from hashlib import sha256

import pytest
from starlette.responses import Response

from serve_apps.api.access import AccessMiddleware
from serve_apps.api.metrics import ApiMetrics


def respond(path, client="127.0.0.1", host="localhost", keys=(None, None), bearer=""):
    sent = []

    async def send(message):
        sent.append(message)

    headers = [(b"host", host.encode()), (b"authorization", f"Bearer {bearer}".encode())]
    scope = {"type": "http", "path": path, "client": (client, 1), "headers": headers}
    digests = [key and sha256(key.encode()).digest() for key in keys]
    asyncio.run(AccessMiddleware(Response(), *digests, (), ApiMetrics([]))(scope, None, send))
    return sent[0]["status"], sent[1]["body"].decode()


@pytest.mark.parametrize("path", ["/v1/models", "/v1/alerts"])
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
def test_without_a_key_only_this_machine_is_answered(path, client, host, status):
    assert respond(path, client, host)[0] == status


@pytest.mark.parametrize(
    "path", ["/v1/alerts", "/v1/alerts/", "/v1/sessions", "/v1/alerts/1/acknowledge"]
)
def test_only_the_carers_key_opens_the_carers_routes(path):
    status, message = respond(path, keys=("api", None), bearer="api")
    assert status == 403 and "WARMLINE_CARER_KEY" in message
    assert respond(path, keys=("api", "carer"), bearer="api")[0] == 401
    assert respond(path, keys=(None, "carer"))[0] == 401
    assert respond(path, "192.0.2.7", keys=("api", "carer"), bearer="carer")[0] == 200
    assert respond("/v1/models", keys=("api", "carer"), bearer="carer")[0] == 401
