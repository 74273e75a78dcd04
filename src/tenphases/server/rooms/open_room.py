"""A room that this process has open. It joins the room's cache, its sockets and its alarm."""

import math
import secrets
import time
from collections.abc import Callable, Mapping
from copy import copy
from typing import Generic, TypeVar

import orjson

from tenphases.engine.refusals import Refusal
from tenphases.rooms.attended import AttendedRoom
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.host import Queue
from tenphases.rooms.kinds import KINDS
from tenphases.rooms.live import LiveRoom
from tenphases.rooms.room import Caller, Room
from tenphases.rooms.tables.live import LiveTable
from tenphases.rooms.tables.reactions import Reacted
from tenphases.rooms.tables.reminders import Reminder, reminders
from tenphases.rooms.tables.table import Table
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.push.notifier import Notifier
from tenphases.server.rooms.alarm import Alarm
from tenphases.server.rooms.audience import Audience, Watcher
from tenphases.server.rooms.cache import RoomCache
from tenphases.server.rooms.peers import Peers
from tenphases.server.store.news import News
from tenphases.server.store.store import Store
from tenphases.server.workers import BOTS, Workers

R = TypeVar("R", bound=Room)

RANDOM = secrets.SystemRandom()


class OpenRoom(Generic[R]):
    def __init__(
        self,
        code: str,
        kind: type[R],
        store: Store,
        workers: Workers,
        notifier: Notifier,
        release: str,
        forget: Callable[[], None],
    ) -> None:
        self._used_at = now = time.time()
        self._store, self._workers, self._forget = store, workers, forget
        self._notifier = notifier
        self._reminded: list[Reminder] = []
        self._closed: Refusal | None = None
        self._cache = RoomCache(code, kind, store, self)
        self._alarm = Alarm(code, self._do_what_is_due)
        self._alarm.set(now + limits.RETRY_SECONDS)  # in case the first read fails

        live = KINDS[kind.kind](code, orjson.dumps, now)
        self._audience = Audience(live, release)
        self._peers = Peers(live, store) if isinstance(live, AttendedRoom) else None
        self.live: LiveRoom[R] = live
        self.read, self.change = self._cache.read, self._cache.change
        self.wake, self.stop = self._alarm.ring, self._alarm.stop

    async def catch_up(self) -> None:
        """Make `live` as new as anything that any client has been told."""
        self._used_at = time.time()
        if self._cache.note_version(math.inf if self._store.is_shared else 0):
            await self.read(lambda _: None)

    def watch(self, watcher: Watcher) -> None:
        self.check_open()
        self._audience.add(watcher)
        self.wake()

    def unwatch(self, watcher: Watcher) -> None:
        self._used_at = time.time()
        self._audience.watchers.remove(watcher)
        self.live.note_leaving(watcher, self._used_at)
        self.wake()

    def note_call(self, token_hash: str | None) -> None:
        if self.live.note_call(token_hash, time.time()):
            self._show_arrival()

    async def react(self, reacted: Reacted) -> None:
        assert isinstance(self.live, LiveTable) and self._peers
        self.live.timing.reactions.add(reacted)
        self._peers.pass_on(reacted)
        await self.read(self.show)

    def poll(self, watcher: Watcher) -> bytes:
        """What a socket would be sent now."""
        if self.live.note_poll(watcher, time.time()):
            self._show_arrival()
        return self._audience.message(watcher, time.time())

    def _show_arrival(self) -> None:
        # At once if possible: the caller's own answer must not say that they are away.
        if room := self._cache.room_if_free:
            self.show(room)
        else:
            self.wake()

    def hear(self, news: News) -> None:
        if "process" in news and self._peers:
            self._peers.hear(news, time.time())
            self.wake()
        elif self._cache.note_version(news.get("version", math.inf)):
            self.wake()

    def show(self, room: R) -> None:
        now, peers, holders = time.time(), self._peers, self.live.holders
        if peers:
            peers.leave_bots_to_them(not self._cache.wrote_last)
        if self.live.refresh(room, self._audience.watchers, now):
            self._audience.send_room(now)
            self._push(room, holders)
        if peers:
            peers.tell(now)
        report_at = peers.next_report if peers else math.inf
        self._alarm.set(min(self.live.wake_at, report_at, self._idle_at))

    def _push(self, room: R, former_holders: Mapping[str, int]) -> None:
        if dead := former_holders.keys() - self.live.holders.keys():
            # A member's token dies everywhere. A seat's may still open other games.
            self._notifier.forget(dead, None if isinstance(room, Circle) else self.live.code)
        if isinstance(room, Table) and (due := reminders(room, self.live.away)) != self._reminded:
            self._reminded = due
            if due:
                self._notifier.remind(self.live.code, due)

    def close(self, why: Refusal) -> Refusal:
        """Leave memory; the next caller opens the room anew. The first reason given stays."""
        if not self._closed:
            self._closed = why
            self._forget()
            self._alarm.switch_off()
            self._audience.dismiss(why)
        # An exception gathers a traceback each time that it is raised.
        return copy(self._closed)

    def check_open(self) -> None:
        if self._closed:
            raise copy(self._closed)

    @property
    def _idle_at(self) -> float:
        return math.inf if self._audience.watchers else self._used_at + limits.IDLE_SECONDS

    async def _do_what_is_due(self) -> None:
        if time.time() >= self._idle_at and not self._cache.is_busy:
            self.close(HttpRefusal(503, "store_unavailable"))  # a caller in between tries again
            return
        await self.read(self.show)
        if time.time() < self.live.wake_at:
            return
        if due := await self.read(lambda room: self.live.due(room, time.time(), RANDOM)):
            result = due.job and await self._workers.run(Queue.TURNS, BOTS, due.job)
            await self.change(lambda r: due.command(r, Caller(None, time.time(), RANDOM), result))
