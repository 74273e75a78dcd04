"""The web application: its routes, behind the guard, with every error in one shape."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from tenphases import __version__
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.server.errors import Declined
from tenphases.server.routes import bodies, lobby, pads, pages, play, records, seats, service
from tenphases.server.site import Site
from tenphases.server.wire.answers import refused
from tenphases.server.wire.guard import Guard
from tenphases.server.wire.shortcut import with_shortcut

_FRAMEWORK_CODES = {404: "not_found", 405: "wrong_method"}


def make_app(site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        site.rooms.start()
        yield
        await site.rooms.stop()

    app = FastAPI(
        title="Ten Phases",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,  # these two load their scripts from other sites
        redoc_url=None,
        redirect_slashes=False,
        responses={"4XX": {"model": bodies.Error}, "503": {"model": bodies.Error}},
        exception_handlers=dict.fromkeys(
            [Refusal, RequestValidationError, HTTPException, Exception], _refuse
        ),
    )
    app.state.site = site
    for part in (play, lobby, seats, pads, records, service, pages):
        app.include_router(part.router)
    return Guard(with_shortcut(app), site.addresses)


async def _refuse(request: Request, error: Exception) -> Response:
    response = refused(_as_refusal(error), request.headers)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Declined(error.status_code, _FRAMEWORK_CODES.get(error.status_code, "bad_json"))
    if not isinstance(error, RequestValidationError):
        return Declined(500, "server_fault")
    first = error.errors()[0]
    field = excerpt(".".join(map(str, first["loc"][1:])))
    if first["type"] == "json_invalid" or not field:
        return Refusal("bad_json")
    codes = {"missing": "field_missing", "extra_forbidden": "field_unknown"}
    return Refusal(codes.get(first["type"], "field_wrong"), field=field)
