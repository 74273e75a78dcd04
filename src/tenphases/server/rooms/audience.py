"""The sockets that follow one room, and what each has yet to be sent."""

import asyncio
import time
from collections import deque
from copy import copy
from typing import Any

from tenphases.engine.refusals import Refusal
from tenphases.rooms.live import LiveRoom
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal


class Watcher:
    """One open socket."""

    def __init__(self, token_hash: str | None, seen: int | None) -> None:
        self.token_hash = token_hash
        self.seen = seen
        # Each message is the whole room, so a reader who lags loses nothing with the oldest.
        self._unsent: deque[bytes] = deque(maxlen=limits.UNSENT_MESSAGES)
        self._waiting: asyncio.Future[None] | None = None
        self._ending: Exception | None = None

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


class Audience:
    def __init__(self, live: LiveRoom[Any], release: str) -> None:
        self.watchers: list[Watcher] = []
        self._live = live
        kind = live.room_type.kind
        self._envelope = f'{{"type":"{kind}","release":"{release}","{kind}":%b}}'.encode()

    def add(self, watcher: Watcher) -> None:
        holders, message = self._live.holders, self.message(watcher, time.time())
        holder = holders.get(watcher.token_hash or "")
        alike = sum(holders.get(each.token_hash or "") == holder for each in self.watchers)
        if alike >= (limits.SPECTATORS_PER_ROOM if holder is None else limits.SOCKETS_PER_SEAT):
            raise HttpRefusal(429, "too_many_sockets")
        watcher.post(message)
        self.watchers.append(watcher)

    def send_room(self, now: float) -> None:
        for watcher in self.watchers:
            try:
                watcher.post(self.message(watcher, now))
            except Refusal as refusal:
                watcher.end(refusal)

    def dismiss(self, why: Refusal) -> None:
        for watcher in self.watchers:
            watcher.end(copy(why))

    def message(self, watcher: Watcher, now: float) -> bytes:
        return self._envelope % self._live.seen_by(watcher.token_hash, now)
