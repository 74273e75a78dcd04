"""A route for each operation of `tenphases.rooms`."""

from collections.abc import Callable, Coroutine
from functools import partial
from inspect import Parameter, Signature, getdoc
from typing import Any, cast

from fastapi import FastAPI, Request, Response
from fastapi.routing import APIRoute
from starlette.routing import request_response

from tenphases.rooms.base.declaration import Download, Operation
from tenphases.rooms.operations import OPERATIONS
from tenphases.server.routes.request import ServerRequest, bearer_token
from tenphases.server.wire.answers import answer
from tenphases.server.wire.bodies import body_of, described_body, json_in

TOKEN_SCHEME = {"token": {"type": "http", "scheme": "bearer"}}

_RECORD_BODY = described_body(
    {"type": "object"}, description="A record file, as `GET /api/tables/{code}/record` gives it."
)


class OperationRoute(APIRoute):
    """FastAPI routes it. The operation reads its own request, as in a browser."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Starlette's wrapper: FastAPI's sets up for dependencies, and operations have none.
        self.app = request_response(self.get_route_handler())

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        operation, status = OPERATIONS[self.name], self.status_code or 200
        takes = operation.parameters.keys()
        has_query = takes - {"body", "file"} - self.param_convertors.keys()

        async def handle(request: Request) -> Response:
            query = request.query_params if has_query else {}
            given: dict[str, Any] = {**query, **request.path_params}
            if "body" in takes:
                given["body"] = json_in(request)
            elif "file" in takes:
                given["file"] = body_of(request)
            served = ServerRequest(request, bearer_token(request))
            return answer(await served.run(operation, given), status)

        return handle


def add_operations(api: FastAPI) -> None:
    """With no types: FastAPI only describes those, and takes a quarter of a start to read them."""
    for operation in OPERATIONS.values():
        api.router.add_api_route(
            operation.path,
            lambda: None,
            methods=[operation.method],
            name=operation.name,
            status_code=_status_of(operation),
            route_class_override=OperationRoute,
        )


def describe_operations(api: FastAPI) -> None:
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
    """The operation, with the parameters that a request gives as its signature."""
    code = (
        [Parameter("code", Parameter.KEYWORD_ONLY, annotation=str)] if operation.room_type else []
    )
    others = [each for name, each in operation.parameters.items() if name != "file"]
    endpoint: Any = partial(operation.run)
    endpoint.__signature__ = Signature([*code, *others])
    return cast(Callable[..., Any], endpoint)
