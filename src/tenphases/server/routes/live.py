"""The WebSocket of a table or a pad. A refusal closes it with 4000 plus the HTTP status."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from tenphases.engine.refusals import Refusal
from tenphases.server import limits, metrics
from tenphases.server.errors import Declined, status_of
from tenphases.server.rooms.room import Room
from tenphases.server.rooms.tokens import key_of
from tenphases.server.rooms.watcher import Watcher
from tenphases.server.routes.bodies import SocketMessage
from tenphases.server.routes.visit import address_of, find_room, site_of


async def serve_socket(socket: WebSocket, code: str, kind: type[Room[Any]]) -> None:
    # uvicorn raises RuntimeError for a send on a socket that it has just closed itself.
    with suppress(WebSocketDisconnect, RuntimeError), metrics.SOCKETS.track_inprogress():
        await socket.accept()
        try:
            with site_of(socket).allowances.socket(address_of(socket)):
                await _follow(socket, code, kind)
        except Refusal as refusal:
            await socket.close(4000 + status_of(refusal), refusal.code)


async def _follow(socket: WebSocket, code: str, kind: type[Room[Any]]) -> None:
    try:
        async with asyncio.timeout(limits.GREETING_SECONDS):
            greeting = await _receive(socket)
    except TimeoutError:
        raise Declined(408, "too_slow") from None
    watcher = Watcher(None if greeting.token is None else key_of(greeting.token), greeting.seen)
    room = await find_room(socket, code, watcher.key, kind)
    room.watch(watcher)
    listening = asyncio.create_task(_listen(socket, room, watcher))
    try:
        while True:
            await socket.send_text((await watcher.next_message()).decode())
    finally:
        listening.cancel()
        room.unwatch(watcher)


async def _listen(socket: WebSocket, room: Room[Any], watcher: Watcher) -> None:
    rate = limits.Rate("too_many_requests", *limits.SOCKET_MESSAGES)
    try:
        while True:
            message = await _receive(socket)
            rate.spend("")
            if message.type == "ping":
                watcher.post(b'{"type":"pong"}')
            elif message.type == "seen" and message.round not in (None, watcher.seen):
                watcher.seen = message.round
                room.nudge()
    except (Refusal, WebSocketDisconnect) as ending:
        watcher.end(ending)


async def _receive(socket: WebSocket) -> SocketMessage:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        return SocketMessage.model_validate_json(message.get("text") or message.get("bytes") or "")
    except ValidationError:
        raise Declined(400, "bad_json") from None
