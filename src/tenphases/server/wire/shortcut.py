"""Moves and sockets are nearly all the traffic, so they go round FastAPI's layers."""

import re

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from tenphases.engine.refusals import Refusal
from tenphases.server.errors import Declined
from tenphases.server.pads.pad_room import PadRoom
from tenphases.server.routes.bodies import NewMove
from tenphases.server.routes.live import serve_socket
from tenphases.server.routes.play import make_move
from tenphases.server.routes.visit import table_door
from tenphases.server.tables.table_room import TableRoom
from tenphases.server.wire.answers import refused

_MOVES = re.compile(r"/api/tables/([^/]+)/moves")
_LIVE = re.compile(r"/api/(tables|pads)/([^/]+)/live")


def with_shortcut(app: ASGIApp) -> ASGIApp:
    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = app
        if scope["type"] == "websocket" and (path := _LIVE.fullmatch(scope["path"])):
            socket = WebSocket(scope, receive, send)
            await serve_socket(socket, path[2], TableRoom if path[1] == "tables" else PadRoom)
        elif (path := _MOVES.fullmatch(scope.get("path", ""))) and (move := _move_in(scope)):
            request = Request(scope)
            try:
                response = await make_move(await table_door(request, path[1]), move)
            except Refusal as refusal:
                response = refused(refusal, request.headers)
            except Exception:
                await refused(Declined(500, "server_fault"), request.headers)(scope, receive, send)
                raise
            await response(scope, receive, send)
        else:
            await app(scope, receive, send)

    return dispatch


def _move_in(scope: Scope) -> NewMove | None:
    """Anything but a well-formed move takes the long way, which says what is wrong with it."""
    try:
        return NewMove.model_validate_json(scope["body"]) if scope.get("method") == "POST" else None
    except ValidationError:
        return None
