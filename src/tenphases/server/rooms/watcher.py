"""A socket that follows a room, and what it has yet to be sent."""

import asyncio
from collections import deque
from typing import Any

from tenphases.rooms.base.open_room import OpenRoom
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal


def envelope(kind: str, release: str) -> bytes:
    """Return the message that carries a view of that kind of room, with `%b` for the view."""
    return f'{{"type":"{kind}","release":"{release}","{kind}":%b}}'.encode()


class SocketWatcher:
    def __init__(self, token_hash: str | None, seen: int | None, envelope: bytes) -> None:
        self.token_hash, self.seen, self._envelope = token_hash, seen, envelope
        # Each message is the whole room, so a reader who lags loses nothing with the oldest.
        self._unsent: deque[bytes] = deque(maxlen=limits.UNSENT_MESSAGES)
        self._waiting: asyncio.Future[None] | None = None
        self._ending: Exception | None = None

    def join(self, opened: OpenRoom[Any]) -> None:
        """Begin to watch the room, unless it has too many sockets of the same person already."""
        people = opened.display.people
        own = people.get(self.token_hash or "")
        alike = sum(people.get(each.token_hash or "") == own for each in opened.watchers)
        if alike >= (limits.SPECTATORS_PER_ROOM if own is None else limits.SOCKETS_PER_SEAT):
            raise HttpRefusal(429, "too_many_sockets")
        opened.watch(self)

    def show(self, view: bytes) -> None:
        self.post(self._envelope % view)

    def post(self, message: bytes) -> None:
        self._unsent.append(message)
        self._wake_reader()

    def end(self, why: Exception) -> None:
        self._ending = self._ending or why
        self._wake_reader()

    async def next_message(self) -> str:
        if not self._unsent and not self._ending:
            self._waiting = asyncio.get_running_loop().create_future()
            await self._waiting
        if self._ending:
            raise self._ending
        return self._unsent.popleft().decode()

    def _wake_reader(self) -> None:
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)
