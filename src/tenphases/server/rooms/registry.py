"""The rooms that this process has open, and the upkeep of those that it has not."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from tenphases.rooms.codes import new_code
from tenphases.rooms.entries import Entry
from tenphases.rooms.refusals import Damaged, NotFound
from tenphases.rooms.room import Room
from tenphases.rooms.status import Status
from tenphases.rooms.tables.table import BOT_TO_MOVE, Table
from tenphases.server import limits, metrics
from tenphases.server.errors import HttpRefusal
from tenphases.server.push.notifier import Notifier
from tenphases.server.rooms.open_room import RANDOM, OpenRoom
from tenphases.server.store.news import News
from tenphases.server.store.statements import Addition
from tenphases.server.store.store import Store, VersionConflict
from tenphases.server.workers import Workers

_EXPIRY_EVERY_SECONDS = 3_600

log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, store: Store, workers: Workers, notifier: Notifier, release: str) -> None:
        self.store, self.notifier = store, notifier
        self._workers, self._release = workers, release
        self._open: dict[str, dict[type[Room], OpenRoom[Any]]] = {}
        """By code and then by kind: a pad's code may be asked for as a table's."""
        self._damaged: set[str] = set()
        """Those that are not worth waking again."""

    def start(self) -> None:
        self.store.start(self._hear)
        self._upkeep = asyncio.create_task(self._keep_up())
        metrics.ROOMS.set_function(lambda: len(self._open))

    async def stop(self) -> None:
        self._upkeep.cancel()
        await asyncio.gather(*(room.stop() for room in self._all()))
        await self.notifier.stop()
        await self.store.stop()
        self._workers.stop()

    async def create(self, kind: type[Room], entries: Sequence[Entry]) -> str:
        room = kind()
        rows = room.add(entries, time.time())
        while True:
            code = new_code(RANDOM, kind.code_length)
            with suppress(VersionConflict):  # the code is taken
                await self.store.append(Addition.of(code, rows, room))
                metrics.count_entries(entries)
                return code

    async def open(self, kind: type[Room], code: str) -> OpenRoom[Any]:
        kinds = self._open.setdefault(code, {})
        if kind not in kinds:
            forget = partial(self._forget, kind, code)
            kinds[kind] = OpenRoom(
                code, kind, self.store, self._workers, self.notifier, self._release, forget
            )
        room = kinds[kind]
        await room.catch_up()
        return room

    def _forget(self, kind: type[Room], code: str) -> None:
        del self._open[code][kind]
        if not self._open[code]:
            del self._open[code]

    def _all(self) -> list[OpenRoom[Any]]:
        return [room for kinds in self._open.values() for room in kinds.values()]

    def _hear(self, news: News) -> None:
        rooms = self._open.get(news["code"], {}).values() if "code" in news else self._all()
        for room in rooms:
            room.hear(news)

    async def _keep_up(self) -> None:
        patience = expire_at = 0.0
        while True:
            with suppress(HttpRefusal):  # the store is away, and has logged that
                await self._open_what_is_due(patience)
                patience = 2 * limits.TAKEOVER_SECONDS
                if time.time() >= expire_at:
                    expire_at = time.time() + _EXPIRY_EVERY_SECONDS
                    await self._expire_lobbies()
            await asyncio.sleep(limits.TAKEOVER_SECONDS)

    async def _open_what_is_due(self, patience: float) -> None:
        """Long timers, and the bots of a process that has stopped, be it this one's forerunner."""
        now = time.time()
        # An older game has nobody waiting, and goes on as soon as anyone opens it.
        since = now - limits.IDLE_SECONDS
        for code in await self.store.codes_due(BOT_TO_MOVE, since, now - patience):
            if code not in self._open and code not in self._damaged:
                try:
                    await self.open(Table, code)
                except Damaged:
                    self._damaged.add(code)
                except NotFound:
                    continue

    async def _expire_lobbies(self) -> None:
        if count := await self.store.expire(Status.LOBBY, time.time() - limits.LOBBY_SECONDS):
            log.info("Lobbies that never started and have expired: %d", count)
            self._hear({})
