"""Sending a room's updates to one WebSocket.

Each message is the whole view of the room, so a slow reader skips updates and nothing is queued.
"""

import asyncio
from typing import Any

from tenphases.rooms.base.open_room import OpenRoom
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.wire.protocols import Socket


def envelope(kind: str, release: str) -> bytes:
    """Return the JSON template of a message about a `kind` of room, with `%b` for its view."""
    return f'{{"type":"{kind}","release":"{release}","{kind}":%b}}'.encode()


class SocketWatcher:
    def __init__(
        self, socket: Socket, token_hash: str | None, seen: int | None, envelope: bytes
    ) -> None:
        self.socket, self.token_hash, self.seen = socket, token_hash, seen
        self.ended: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()
        self.is_calling = False
        """Whether a call sent over this socket is running.

        Updates are held back meanwhile, since the call's answer carries the room's view.
        """
        self._envelope, self._answer_envelope = envelope, b'{"id":%d,' + envelope[1:]
        self._has_missed = False

    def join(self, opened: OpenRoom[Any]) -> None:
        """Start sending the room's updates to this socket.

        Raise `HttpRefusal` (429) if the room has too many sockets of this person, or of spectators.
        """
        people = opened.display.people
        own = people.get(self.token_hash or "")
        alike = sum(people.get(each.token_hash or "") == own for each in opened.watchers)
        if alike >= (limits.SPECTATORS_PER_ROOM if own is None else limits.SOCKETS_PER_SEAT):
            raise HttpRefusal(429, "too_many_sockets")
        self._room, self.socket.on_caught_up = opened, self.catch_up
        opened.watch(self)

    def leave(self) -> None:
        self.socket.on_caught_up = None
        self._room.unwatch(self)

    def show(self, view: bytes) -> None:
        self._has_missed = self.is_calling or self.socket.is_lagging
        if not self._has_missed:
            self.socket.send_now(self._envelope % view)

    def answer(self, call_id: int, view: bytes) -> None:
        """Send `view`, the room's current view, as the answer to the call with id `call_id`."""
        self._has_missed = False
        self.socket.send_now(self._answer_envelope % (call_id, view))

    def catch_up(self) -> None:
        """Send the room's current view, if an update was held back from this socket."""
        if self._has_missed:
            self._room.show_again(self)

    def end(self, why: Exception) -> None:
        if not self.ended.done():
            self.ended.set_result(why)
