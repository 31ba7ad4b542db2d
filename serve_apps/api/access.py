"""The middleware that every request passes first: it checks the key and the calling site."""

import hmac
from collections.abc import Collection
from hashlib import sha256
from urllib.parse import urlsplit

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from serve_apps.api.errors import ApiError, error_docs, log_without_text
from serve_apps.api.metrics import ApiMetrics
from serve_apps.settings import API_KEY, CARER_KEY, is_loopback

# These paths and the pages' files hold nothing private, and need no key.
_PUBLIC_PATHS = ("/", "/care", "/healthz", "/openapi.json")
# These tell of other residents, so the API key on a resident's tablet does not open them.
_CARER_PATHS = ("/v1/alerts", "/v1/sessions")
_CLIENT_LEFT = 499
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def protected_router(key: str = API_KEY) -> APIRouter:
    """Return a router whose routes OpenAPI shows as needing the key. The middleware checks it."""
    bearer = HTTPBearer(auto_error=False, scheme_name=key, description="Where the server has one.")
    return APIRouter(dependencies=[Depends(bearer)], responses=error_docs(401, 403))


class AccessMiddleware:
    """It also adds security headers, counts requests, and keeps exceptions out of Serve's log."""

    def __init__(
        self,
        app: ASGIApp,
        key_digest: bytes | None,
        carer_key_digest: bytes | None,
        origins: Collection[str],
        metrics: ApiMetrics,
    ) -> None:
        self._app, self._metrics = app, metrics
        self._digests = {API_KEY: key_digest, CARER_KEY: carer_key_digest}
        self._origins = origins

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
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        try:
            if scope["path"] not in _PUBLIC_PATHS and not scope["path"].startswith("/page/"):
                self._authorize(scope)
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

    def _authorize(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # A reverse proxy may rewrite Host, so the browser's Sec-Fetch-Site is trusted too.
        if (
            origin is not None
            and origin not in (*self._origins, f"http://{host}", f"https://{host}")
            and headers.get("sec-fetch-site") != "same-origin"
        ):
            message = "Pages of other sites may not call this API. List the site with --origin."
            raise ApiError(403, "origin_not_allowed", message)
        variable = CARER_KEY if scope["path"].startswith(_CARER_PATHS) else API_KEY
        if (expected := self._digests[variable]) is None:
            # With an API key there may be a proxy in front, and then every client looks local.
            if self._digests[API_KEY]:
                message = f"The carers' routes are closed. Set {CARER_KEY} on the server."
                raise ApiError(403, "key_not_configured", message)
            # Serve's own config can open the port to the network, so the client's address is
            # checked. So is Host: a site can point its name at 127.0.0.1, as can a reverse proxy.
            if not (is_loopback((scope.get("client") or [""])[0]) and _is_loopback_header(host)):
                message = f"Without {variable}, this server answers only on localhost."
                raise ApiError(403, "key_not_configured", message)
            return
        scheme, _, key = headers.get("authorization", "").partition(" ")
        digest = sha256(key.strip().encode()).digest()
        if scheme.lower() != "bearer" or not hmac.compare_digest(digest, expected):
            raise ApiError(401, "invalid_api_key", f"Send {variable} as a bearer token.")


def _is_loopback_header(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False
