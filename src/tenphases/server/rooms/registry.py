"""The rooms that this process has in memory, and the upkeep of those that it has not."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any, TypeVar

from tenphases.server import limits, metrics
from tenphases.server.errors import Declined
from tenphases.server.rooms.codes import new_code
from tenphases.server.rooms.journal import Journal
from tenphases.server.rooms.room import Room
from tenphases.server.store.store import Outrun, Store
from tenphases.server.tables.seating import Status
from tenphases.server.tables.table import BOT_TO_MOVE
from tenphases.server.tables.table_room import TableRoom
from tenphases.server.workers import Workers

R = TypeVar("R", bound=Room[Any])

_EXPIRY_EVERY_SECONDS = 3_600

log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, store: Store, workers: Workers, release: str) -> None:
        self.store = store
        self.workers = workers
        self.release = release.encode()
        self.stopping = False
        self._open: dict[str, dict[type, Room[Any]]] = {}
        """By code and then by kind: a pad's code may be asked for as a table's."""

    def start(self) -> None:
        self.store.start(self._hear)
        self._upkeep = asyncio.create_task(self._keep_up())
        metrics.ROOMS.set_function(lambda: len(self._open))

    async def stop(self) -> None:
        self.stopping = True
        self._upkeep.cancel()
        await asyncio.gather(*(room.stop() for room in self._all()))
        await self.store.stop()
        self.workers.stop()

    async def create(self, journal: Journal) -> str:
        while True:
            code = new_code()
            with suppress(Outrun):  # the code is taken
                await self.store.append(code, journal.unsaved, journal.filed_as)
                metrics.count_entries(journal.unsaved)
                return code

    async def visit(self, kind: type[R], code: str) -> R:
        room = self._open.setdefault(code, {}).get(kind)
        if not isinstance(room, kind):
            room = self._open[code][kind] = kind(code, self)
        await room.visit()
        return room

    def forget(self, room: Room[Any]) -> None:
        del self._open[room.code][type(room)]
        if not self._open[room.code]:
            del self._open[room.code]

    def _all(self) -> list[Room[Any]]:
        return [room for kinds in self._open.values() for room in kinds.values()]

    def _hear(self, news: dict[str, Any]) -> None:
        rooms = self._open.get(news["code"], {}).values() if "code" in news else self._all()
        for room in rooms:
            room.hear(news)

    async def _keep_up(self) -> None:
        patience = expire_at = 0.0
        while True:
            with suppress(Declined):  # the store is away, and has logged that
                await self._adopt_stalled_bots(patience)
                patience = 2 * limits.TAKEOVER_SECONDS
                if time.time() >= expire_at:
                    expire_at = time.time() + _EXPIRY_EVERY_SECONDS
                    await self._expire_lobbies()
            await asyncio.sleep(limits.TAKEOVER_SECONDS)

    async def _adopt_stalled_bots(self, patience: float) -> None:
        """Carry on the games of a process that has stopped, be it this one's forerunner."""
        now = time.time()
        # An older game has nobody waiting, and goes on as soon as anyone opens it.
        since = now - limits.IDLE_SECONDS
        for code in await self.store.filed(BOT_TO_MOVE, since, now - patience):
            if code not in self._open:
                with suppress(Declined):  # deleted or damaged
                    await self.visit(TableRoom, code)

    async def _expire_lobbies(self) -> None:
        if count := await self.store.expire(Status.LOBBY, time.time() - limits.LOBBY_SECONDS):
            log.info("Lobbies that never started and have expired: %d", count)
            self._hear({})
