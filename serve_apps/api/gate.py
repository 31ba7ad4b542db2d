"""What every request passes first: who may ask, and from which site."""

import hmac
from collections.abc import Collection
from hashlib import sha256
from urllib.parse import urlsplit

from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from serve_apps.api.errors import ApiError
from serve_apps.api.metrics import Metrics
from serve_apps.failure import log_without_text
from serve_apps.settings import API_KEY, is_loopback

# Only tells OpenAPI of the key. The gate checks it, before a body is read.
KEY_DOCUMENTATION = Depends(
    HTTPBearer(auto_error=False, description=f"{API_KEY}, where the server has one.")
)
_CLIENT_LEFT = 499
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Gate:
    """ASGI middleware. The paths in ``public`` hold nothing private, and need no key."""

    def __init__(
        self,
        app: ASGIApp,
        key_digest: bytes | None,
        origins: Collection[str],
        public: Collection[str],
        metrics: Metrics,
    ) -> None:
        self._app, self._key_digest, self._origins = app, key_digest, origins
        self._public, self._metrics = public, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        scope["path"] = scope["path"].rstrip("/") or "/"
        status = _CLIENT_LEFT

        async def respond(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            if scope["path"] not in self._public:
                self._admit(scope)
            await self._app(scope, receive, respond)
        except ClientDisconnect:
            pass
        except ApiError as error:
            await error.response()(scope, receive, respond)
        except Exception as error:
            log_without_text(error)
            if status == _CLIENT_LEFT:
                failure = ApiError(500, "internal_error", "The server failed on this request.")
                await failure.response()(scope, receive, respond)
        finally:
            route = getattr(scope.get("route"), "path", "none")
            self._metrics.requests.labels(route, status).inc()

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # A reverse proxy may rewrite Host, but then the browser's own verdict holds.
        if (
            origin is not None
            and origin not in (*self._origins, f"http://{host}", f"https://{host}")
            and headers.get("sec-fetch-site") != "same-origin"
        ):
            message = "Pages of other sites may not call this API. List the site with --origin."
            raise ApiError(403, "origin_not_allowed", message)
        if self._key_digest is None:
            # Serve's own config can open the port to the network. The name matters too: a site
            # can point its own at 127.0.0.1, and a proxy in front connects from there.
            if not (is_loopback((scope.get("client") or [""])[0]) and _names_loopback(host)):
                message = f"Without {API_KEY}, this server answers only on localhost."
                raise ApiError(403, "key_not_configured", message)
            return
        scheme, _, key = headers.get("authorization", "").partition(" ")
        digest = sha256(key.strip().encode()).digest()
        if scheme.lower() != "bearer" or not hmac.compare_digest(digest, self._key_digest):
            raise ApiError(401, "invalid_api_key", "Send the API key as a bearer token.")


def _names_loopback(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False
