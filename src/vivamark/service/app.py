"""Puts the service together: endpoints, practice page, limits and error answers."""

from importlib import metadata
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from vivamark.assessor import Assessor
from vivamark.errors import InputError
from vivamark.service.access import AccessGuard
from vivamark.service.routes import api
from vivamark.service.settings import Settings

_PAGE = Path(__file__).with_name("page")
_PAGE_FILES = {"/": "index.html", "/practice.css": "practice.css", "/practice.js": "practice.js"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; media-src blob:; "
    "base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def create_app(assessor: Assessor, settings: Settings) -> FastAPI:
    app = FastAPI(
        title="vivamark",
        summary="Marks the spoken answers of language learners.",
        version=metadata.version("vivamark"),
        redoc_url=None,
    )
    app.include_router(api(assessor, settings))
    for route, name in _PAGE_FILES.items():
        app.add_api_route(route, _page_file(name), include_in_schema=False)
    app.add_exception_handler(InputError, _unusable_input)
    app.add_exception_handler(RequestValidationError, _malformed_request)
    # The last to be added sees a request first.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=settings.max_megabytes * 10**6)
    app.add_middleware(AccessGuard, settings=settings)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=settings.allowed_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization"],
    )
    return app


def _page_file(name: str) -> Any:
    return lambda: FileResponse(_PAGE / name, headers=_PAGE_HEADERS)


def _unusable_input(_: Request, error: Exception) -> JSONResponse:
    cause = str(error)
    return JSONResponse({"detail": cause[:1].upper() + cause[1:]}, 422)


def _malformed_request(_: Request, error: Any) -> JSONResponse:
    """One sentence. FastAPI's own answer would echo the input, however large or ill-encoded."""
    first = error.errors()[0]
    field = ascii(str(first["loc"][:2][-1])[:50])
    return JSONResponse({"detail": f"{field}: {first['msg']}. /docs describes the request."}, 422)
