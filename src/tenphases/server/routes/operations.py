"""The HTTP routes and OpenAPI descriptions of the operations declared in `tenphases.rooms`."""

from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature, getdoc
from typing import Any, cast

from fastapi import FastAPI, Request
from starlette.routing import compile_path
from starlette.types import Receive, Scope, Send

from tenphases.rooms.base.declaration import Download, Operation
from tenphases.rooms.operations import OPERATIONS
from tenphases.server.errors import HttpRefusal, refusal_for
from tenphases.server.routes.request import ServerRequest, bearer_token
from tenphases.server.wire.answers import answer, refused
from tenphases.server.wire.bodies import body_of, described_body, json_in

TOKEN_SCHEME = {"token": {"type": "http", "scheme": "bearer"}}

_RECORD_BODY = described_body(
    {"type": "object"}, description="A record file, as `GET /api/tables/{code}/record` gives it."
)


class OperationRoutes:
    """An ASGI app that serves the declared operations, and passes other requests to FastAPI.

    An operation parses its own request, so that it can also run in a browser. FastAPI's layers
    would therefore only slow down a move.
    """

    def __init__(self, api: FastAPI) -> None:
        self._api = api
        self._routes = [(compile_path(each.path)[0], each) for each in OPERATIONS.values()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        methods = []
        for pattern, operation in self._routes if scope["type"] == "http" else ():
            if found := pattern.match(scope["path"]):
                if operation.method == scope["method"]:
                    scope["app"] = self._api
                    return await _serve(operation, found.groupdict(), Request(scope, receive), send)
                methods.append(operation.method)
        if not methods:
            return await self._api(scope, receive, send)
        response = refused(HttpRefusal(405, "wrong_method"), Request(scope).headers)
        response.headers["Allow"] = ", ".join(methods)
        return await response(scope, receive, send)


async def _serve(operation: Operation, given: dict[str, Any], request: Request, send: Send) -> None:
    try:
        if request.scope["query_string"]:
            given = {**request.query_params, **given}
        if "body" in operation.parameters:
            given["body"] = json_in(request)
        elif "file" in operation.parameters:
            given["file"] = body_of(request)
        served = ServerRequest(request, bearer_token(request))
        response = answer(await served.run(operation, given), _status_of(operation))
    except Exception as error:
        response = refused(refusal_for(error, operation.name), request.headers)
    await response(request.scope, request.receive, send)


def describe_operations(api: FastAPI) -> None:
    """Register every operation with FastAPI, only so that it appears in the OpenAPI document."""
    for operation in OPERATIONS.values():
        described: dict[str, Any] = {}
        if operation.room_type:
            described["security"] = [{name: []} for name in TOKEN_SCHEME]
        if "file" in operation.parameters:
            described |= _RECORD_BODY
        api.add_api_route(
            operation.path,
            _described(operation),
            methods=[operation.method],
            name=operation.name,
            description=getdoc(operation.run),
            tags=[operation.topic],
            status_code=_status_of(operation),
            response_model=None if operation.answer in (None, Download) else operation.answer,
            openapi_extra=described,
        )


def _status_of(operation: Operation) -> int:
    return 201 if operation.creates else 204 if operation.answer is None else 200


def _described(operation: Operation) -> Callable[..., Any]:
    """Return an endpoint from whose signature FastAPI can describe the operation's parameters."""
    code = (
        [Parameter("code", Parameter.KEYWORD_ONLY, annotation=str)] if operation.room_type else []
    )
    others = [each for name, each in operation.parameters.items() if name != "file"]
    endpoint: Any = partial(operation.run)
    endpoint.__signature__ = Signature([*code, *others])
    return cast(Callable[..., Any], endpoint)
