"""The web application: its routes, checks of each request's origin and size, and JSON errors."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.refusals import Error
from tenphases.server.errors import HttpRefusal
from tenphases.server.phones.vault import keep_erasing_expired
from tenphases.server.routes import following, operator, pages, phones, push, service
from tenphases.server.routes.operations import TOKEN_SCHEME, OperationRoutes, describe_operations
from tenphases.server.sharing.gate import TunnelGate
from tenphases.server.state import ServerState
from tenphases.server.wire.answers import refused
from tenphases.server.wire.guard import Guard
from tenphases.version import __version__

_FRAMEWORK_CODES = {404: "not_found", 405: "wrong_method"}
_ROUTERS = [each.router for each in (following, push, phones, service, operator, pages)]


def make_app(state: ServerState) -> ASGIApp:
    api = _Api(
        lifespan=_lifespan,
        docs_url=None,  # these two load their scripts from other sites
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers=dict.fromkeys([Refusal, HTTPException, Exception], _refuse),
    )
    for router in _ROUTERS:
        api.include_router(router)
    api.state.server = state
    return TunnelGate(Guard(OperationRoutes(api), state.addresses), state.sharing)


@cache
def describe_api() -> dict[str, Any]:
    """Return the OpenAPI document of all routes."""
    errors: dict[int | str, dict[str, Any]] = {"4XX": {"model": Error}, "503": {"model": Error}}
    api = FastAPI(title="Ten Phases", version=__version__, responses=errors)
    describe_operations(api)
    for router in _ROUTERS:
        api.include_router(router)
    described = api.openapi()
    described["components"]["securitySchemes"] = TOKEN_SCHEME
    return described


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return describe_api()


@asynccontextmanager
async def _lifespan(api: FastAPI) -> AsyncIterator[None]:
    state: ServerState = api.state.server
    state.backend.start()
    tasks: list[asyncio.Task[Any]] = [
        asyncio.create_task(keep_erasing_expired(state.backend.store))
    ]
    if state.disk:
        tasks.append(asyncio.create_task(state.disk.keep_checking(state.backend.store)))
    yield
    for task in tasks:
        task.cancel()
    await state.backend.stop()


async def _refuse(request: Request, error: Exception) -> Response:
    response = refused(_as_refusal(error), request.headers)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return HttpRefusal(error.status_code, _FRAMEWORK_CODES.get(error.status_code, "bad_json"))
    return HttpRefusal(500, "server_fault")
