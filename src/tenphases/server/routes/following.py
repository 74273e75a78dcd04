"""Routes for live updates of a table or a pad: a WebSocket, and polling as its fallback.

A refusal closes a WebSocket with the code 4000 plus the HTTP status.
"""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, StrictInt, ValidationError

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.refusals import Error
from tenphases.rooms.base.room import Room
from tenphases.rooms.operations import SOCKET_CALLS
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.tables.table import Table
from tenphases.server import limits, metrics
from tenphases.server.allowances import Rate
from tenphases.server.errors import HttpRefusal, refusal_for, status_of
from tenphases.server.rooms.watcher import SocketWatcher, envelope
from tenphases.server.routes.request import ServerRequest, SocketRequest
from tenphases.server.wire.answers import answer
from tenphases.server.wire.bodies import body_of, described_body
from tenphases.server.wire.protocols import WIRE
from tenphases.text import pick_language

router = APIRouter()

_Number = Annotated[StrictInt, Field(ge=-(10**9), le=10**9)]


class _Greeting(BaseModel):
    token: str | None = None
    seen: _Number | None = None


class _Message(_Greeting):
    type: str | None = None
    round: _Number | None = None
    id: _Number = 0
    name: str = ""
    request: dict[str, Any] = Field(default_factory=dict)
    language: str | None = None


_POLL: dict[str, Any] = {
    "tags": ["The server"],
    "description": "Return the room's view, as the message that its WebSocket would send now. "
    "Poll this where WebSockets do not work.",
    "openapi_extra": described_body(_Greeting.model_json_schema()),
}


@router.post("/api/tables/{code}/live", **_POLL)
async def poll_table(request: Request, code: str) -> Response:
    return await _poll(request, code, Table)


@router.post("/api/pads/{code}/live", **_POLL)
async def poll_pad(request: Request, code: str) -> Response:
    return await _poll(request, code, Pad)


async def _poll(request: Request, code: str, kind: type[Room]) -> Response:
    greeting = _parsed(body_of(request))
    served = ServerRequest(request, greeting.token)
    view = (await served.find(code, kind)).poll(served.token_hash, greeting.seen)
    return answer(Encoded(envelope(kind.kind, served.state.assets.release) % view))


@router.websocket("/api/tables/{code}/live")
async def follow_table(socket: WebSocket, code: str) -> None:
    await _serve(socket, code, Table)


@router.websocket("/api/pads/{code}/live")
async def follow_pad(socket: WebSocket, code: str) -> None:
    await _serve(socket, code, Pad)


async def _serve(socket: WebSocket, code: str, kind: type[Room]) -> None:
    state, address = (stranger := ServerRequest(socket)).state, stranger.address
    # uvicorn raises RuntimeError for a send on a socket that it has just closed itself.
    with suppress(WebSocketDisconnect, RuntimeError), metrics.SOCKETS.track_inprogress():
        await socket.accept()
        try:
            with state.allowances.socket(address):
                greeting = await _greeting(socket)
                caller = SocketRequest(socket, greeting.token)
                room, wire = await caller.find(code, kind), socket.scope[WIRE]
                message = envelope(kind.kind, state.assets.release)
                watcher = SocketWatcher(wire, caller.token_hash, greeting.seen, message)
                await _follow(socket, caller, room, watcher)
        except Refusal as refusal:
            await socket.close(4000 + status_of(refusal), refusal.code)


async def _greeting(socket: WebSocket) -> _Message:
    try:
        async with asyncio.timeout(limits.GREETING_SECONDS):
            return await _receive(socket)
    except TimeoutError:
        raise HttpRefusal(408, "too_slow") from None


async def _follow(
    socket: WebSocket, caller: SocketRequest, room: OpenRoom[Any], watcher: SocketWatcher
) -> None:
    watcher.join(room)
    # Listen in a separate task: in this one, each message would resume every framework layer.
    listening = asyncio.create_task(_listen(socket, caller, room, watcher))
    try:
        raise await watcher.ended
    finally:
        watcher.leave()
        if not watcher.is_calling:  # a commit is not cut short
            listening.cancel()


async def _listen(
    socket: WebSocket, caller: SocketRequest, room: OpenRoom[Any], watcher: SocketWatcher
) -> None:
    rate = Rate("too_many_requests", *limits.SOCKET_MESSAGES)
    try:
        while not watcher.ended.done():
            message = await _receive(socket)
            if message.type == "call":
                await _call(caller, room, watcher, message)
                await watcher.socket.give_way()
                continue
            rate.spend("")
            if message.type == "ping":
                watcher.socket.send_now(b'{"type":"pong"}')
            elif message.type == "seen" and message.round not in (None, watcher.seen):
                watcher.seen = message.round
                room.show_soon()
    except (Refusal, WebSocketDisconnect) as ending:
        watcher.end(ending)


async def _call(
    caller: SocketRequest, room: OpenRoom[Any], watcher: SocketWatcher, call: _Message
) -> None:
    """Run an operation that was requested over the socket, and send back its answer or refusal."""
    watcher.is_calling = True
    try:
        operation = SOCKET_CALLS.get(call.name)
        if operation is None or operation.room_type is not room.display.room_type:
            raise HttpRefusal(404, "not_found")
        given = {**call.request, "body": call.request, "code": room.code}
        watcher.answer(call.id, (await caller.call(operation, given, call.language)).json)
    except Exception as error:
        refusal = refusal_for(error, call.name)
        status, words = status_of(refusal), Error.of(refusal, pick_language([call.language]))
        metrics.REFUSALS.labels(status).inc()
        refused = {"id": call.id, "type": "refused", "status": status, "error": words}
        watcher.socket.send_now(orjson.dumps(refused))
    watcher.is_calling = False
    watcher.catch_up()


async def _receive(socket: WebSocket) -> _Message:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return _parsed(message.get("text") or message.get("bytes") or "")


def _parsed(written: str | bytes) -> _Message:
    try:
        return _Message.model_validate_json(written)
    except ValidationError:
        raise HttpRefusal(400, "bad_json") from None
