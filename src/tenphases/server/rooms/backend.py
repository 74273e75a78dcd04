"""The server's `Backend` for rooms, with a background task for rooms that are not loaded.

That task loads tables whose bots or timers are due, and erases expired rooms.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import orjson

from tenphases.rooms import limits as room_limits
from tenphases.rooms.base.backend import Backend
from tenphases.rooms.base.entries import Entry, Row
from tenphases.rooms.base.open_room import OpenRoom
from tenphases.rooms.base.refusals import Damaged, NotFound, Unavailable
from tenphases.rooms.base.request import Queue
from tenphases.rooms.base.room import Room
from tenphases.rooms.games.status import Status
from tenphases.rooms.operations import KINDS
from tenphases.rooms.tables.reactions import Reacted
from tenphases.rooms.tables.table import BOT_TO_MOVE
from tenphases.server import limits, metrics
from tenphases.server.push.notifier import Notifier
from tenphases.server.rooms.alarm import Alarm
from tenphases.server.rooms.peers import Peers
from tenphases.server.store.news import News
from tenphases.server.store.store import Store
from tenphases.server.workers import BOTS, Workers

T = TypeVar("T")

_EXPIRY_EVERY_SECONDS = 3_600
_REPLAYED_ON_THE_LOOP = 200

log = logging.getLogger(__name__)


class ServerBackend(Backend):
    store: Store

    def __init__(self, store: Store, workers: Workers, notifier: Notifier) -> None:
        super().__init__(store, secrets.SystemRandom(), KINDS)
        self.workers, self.notifier = workers, notifier
        self.encode, self.has_peers = _encode, store.can_notify
        self._peers: dict[str, Peers] = {}
        self._damaged: set[str] = set()
        """The codes of the rooms that failed to load, which the background task then skips."""

    def start(self) -> None:
        self.store.start(self._hear)
        self._upkeep = asyncio.create_task(self._keep_up())
        metrics.ROOMS.set_function(lambda: len(self.open_rooms))

    async def stop(self) -> None:
        self._upkeep.cancel()
        alarms: list[Any] = [opened.alarm for opened in self.open_rooms.values()]
        await asyncio.gather(*(alarm.stop() for alarm in alarms))
        await self.notifier.stop()
        await self.store.stop()
        self.workers.stop()

    def now(self) -> float:
        return time.time()

    def new_lock(self) -> asyncio.Lock:
        return asyncio.Lock()

    def new_alarm(self, code: str, work: Callable[[], Awaitable[None]]) -> Alarm:
        return Alarm(code, work)

    async def run_job(self, job: Callable[[], T]) -> T:
        return await self.workers.run(Queue.TURNS, BOTS, job)

    async def replay(self, room: Room, rows: Sequence[Row]) -> None:
        if len(rows) > _REPLAYED_ON_THE_LOOP:
            await asyncio.to_thread(self.replay_now, room, rows)
        else:
            self.replay_now(room, rows)

    def damage(self, code: str, version: int, cause: Exception) -> Damaged:
        log.error("%s is damaged near entry %d: %r", code, version, cause)
        metrics.DAMAGED.inc()
        return super().damage(code, version, cause)

    def note_committed(self, changes: Sequence[tuple[Room, Sequence[Entry]]]) -> None:
        for _, entries in changes:
            metrics.count_entries(entries)

    def note_shown(self, opened: OpenRoom[Any], room: Room, is_new: bool) -> None:
        if is_new:
            self.notifier.follow(room, opened.display.attendance)
        if self.store.is_shared:
            self._peers_of(opened).follow(time.time())

    def pass_on(self, opened: OpenRoom[Any], reaction: Reacted) -> None:
        self._peers_of(opened).pass_on(reaction)

    def note_closed(self, opened: OpenRoom[Any]) -> None:
        super().note_closed(opened)
        self._peers.pop(opened.code, None)
        self.notifier.stop_following(opened.code)

    def _peers_of(self, opened: OpenRoom[Any]) -> Peers:
        if opened.code not in self._peers:
            self._peers[opened.code] = Peers(opened, self.store)
        return self._peers[opened.code]

    def _hear(self, news: News) -> None:
        if "code" not in news:
            self.note_changes()
        elif opened := self.open_rooms.get(news["code"]):
            if "process" in news:
                self._peers_of(opened).hear(news, time.time())
            if "process" in news or opened.note_version(news.get("version")):
                opened.alarm.set(0)

    async def _keep_up(self) -> None:
        patience = expire_at = 0.0
        while True:
            with suppress(Unavailable):  # the database is down, and the store has logged that
                await self._open_what_is_due(patience)
                patience = 2 * limits.TAKEOVER_SECONDS
                if time.time() >= expire_at:
                    expire_at = time.time() + _EXPIRY_EVERY_SECONDS
                    await self._expire_lobbies()
                    await self.erase_expired()
            await asyncio.sleep(limits.TAKEOVER_SECONDS)

    async def _open_what_is_due(self, patience: float) -> None:
        """Load the tables where a timeout or a bot's move has been due for `patience` seconds.

        A bot's move is overdue when the process that was running the table has stopped.
        """
        now = time.time()
        # Nobody is waiting at a table idle for longer. Its bots resume when someone opens it.
        since = now - room_limits.IDLE_SECONDS
        for code in await self.store.codes_due(BOT_TO_MOVE, since, now - patience):
            if code not in self.open_rooms and code not in self._damaged:
                try:
                    await self.open(code)
                except Damaged:
                    self._damaged.add(code)
                except NotFound:
                    continue

    async def _expire_lobbies(self) -> None:
        if count := await self.store.erase_old(Status.LOBBY, time.time() - limits.LOBBY_SECONDS):
            log.info("Lobbies that never started and have expired: %d", count)
            self.note_changes()


def _encode(view: object) -> bytes:
    """Return `view` as JSON, copied to save memory: orjson's result holds 4 KB however short."""
    return bytes(memoryview(orjson.dumps(view)))
