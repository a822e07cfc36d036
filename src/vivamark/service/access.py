"""Turns requests away by their headers, before any upload is read."""

from secrets import compare_digest
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from vivamark.service.settings import Settings, is_loopback

# What a browser must load before it can ask for the token. None of it tells of the exercises.
_PUBLIC = {"/", "/practice.css", "/practice.js", "/health", "/docs", "/openapi.json"}


class AccessGuard:
    """With a token, the token decides. Without one, only this machine's own pages and programs.

    Any web site can make a browser send requests to loopback: under the site's own name (DNS
    rebinding), which the Host header shows, or across sites, which Origin shows.
    """

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers, settings = Headers(scope=scope), self._settings
        if settings.token:
            if scope["path"] in _PUBLIC or _carries(headers, settings.token):
                return None
            detail = "Send the service's token in the header `Authorization: Bearer TOKEN`."
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        host = headers.get("host", "")
        if not is_loopback(_hostname(host)):
            detail = "Without a token, the service answers only as localhost or 127.0.0.1."
            return JSONResponse({"detail": detail}, 403)
        if headers.get("origin") not in (None, f"http://{host}", *settings.allowed_origins):
            detail = "Pages of another site may call the service only if --allow-origin names it."
            return JSONResponse({"detail": detail}, 403)
        return None


def _carries(headers: Headers, token: str) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and compare_digest(given.strip().encode(), token.encode())


def _hostname(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
