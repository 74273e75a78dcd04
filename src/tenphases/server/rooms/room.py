"""A table or a pad in memory: the one way by which it changes, and who is told.

A change is made under the room's lock, committed, and only then drawn as a `Picture` and sent.
Memory is a cache: whenever it may disagree with the store, it is dropped and read again.
"""

import asyncio
import logging
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import orjson

from tenphases.engine.refusals import Refusal
from tenphases.server import limits, metrics
from tenphases.server.errors import Declined
from tenphases.server.rooms.journal import Entry, Journal
from tenphases.server.rooms.picture import Picture
from tenphases.server.rooms.watcher import Watcher
from tenphases.server.store.store import Outrun, Row

if TYPE_CHECKING:
    from tenphases.server.rooms.registry import Rooms

J = TypeVar("J", bound=Journal)
T = TypeVar("T")

_RACES_RUN = 10
_REPLAYED_ON_THE_LOOP = 200

log = logging.getLogger(__name__)


class Room(ABC, Generic[J]):
    journal_type: type[J]
    picture: Picture

    def __init__(self, code: str, rooms: "Rooms") -> None:
        self.code = code
        self.watchers: list[Watcher] = []
        self.visited_at = time.time()
        self._rooms = rooms
        self._lock = asyncio.Lock()
        self._journal: J | None = None
        self._behind = False
        self._wrote_last = True
        self._shown_version = 0
        self._closed: Declined | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._waking: asyncio.Task[None] | None = None
        self._nudged = False
        self._wake_at(time.time() + limits.HEARTBEAT_SECONDS)

    async def visit(self) -> None:
        """Make `picture` as new as anything that any client has been told."""
        self.visited_at = time.time()
        self._behind |= self._rooms.store.shared
        if self._behind or self._journal is None:
            await self.read(lambda _: None)

    async def read(self, look: Callable[[J], T]) -> T:
        async with self._lock:
            return look(await self._current())

    async def change(self, command: Callable[[J], T]) -> T:
        async with self._lock:
            for _ in range(_RACES_RUN):
                journal = await self._current()
                try:
                    answer = command(journal)
                    if journal.deleted:
                        await self._delete(journal)
                    elif journal.unsaved:
                        await self._commit(journal)
                    return answer
                except Outrun:
                    self._journal = None  # another process came first: judge the command again
                except BaseException as error:
                    if journal.unsaved or journal.deleted or not isinstance(error, Refusal):
                        self._journal = None
                        self.nudge()
                    raise
        raise Declined(503, "busy")

    def watch(self, watcher: Watcher) -> None:
        if self._closed:
            raise self._closed.again()
        message = self._message(watcher)
        holder = self.picture.holders.get(watcher.key or "")
        alike = sum(self.picture.holders.get(each.key or "") == holder for each in self.watchers)
        if alike >= (limits.SPECTATORS_PER_ROOM if holder is None else limits.SOCKETS_PER_SEAT):
            raise Declined(429, "too_many_sockets")
        watcher.post(message)
        self.watchers.append(watcher)
        self.nudge()

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self.visited_at = time.time()

    def seen_with(self, key: str | None) -> bytes:
        return self.picture.seen_with(key)

    def note_call(self, key: str | None) -> None:
        """An HTTP call came with this key."""

    def hear(self, news: dict[str, Any]) -> None:
        """Word from the store: a version, or with none, that anything may have changed."""
        if self._journal is None or news.get("version", math.inf) > self._journal.version:
            self._behind = True
            self.nudge()

    def nudge(self) -> None:
        """Have the room look at itself soon."""
        self._nudged = True
        if self._waking is None and not self._rooms.stopping:
            self._waking = asyncio.create_task(self._wake())

    async def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._waking:
            await self._waking

    async def _prepare(self, journal: J) -> None:
        """Work out what the picture of a new version needs, and is too slow for `_draw`."""

    @abstractmethod
    def _draw(self, journal: J, now: float) -> Picture:
        """The picture as it should be now: the very same object if nothing has changed."""

    def _moments(self, journal: J) -> Iterable[float]:
        """When the room must next look at itself."""
        return ()

    async def _act(self) -> None:
        """Do whatever is due."""

    async def _commit(self, journal: J) -> None:
        await self._rooms.store.append(self.code, journal.unsaved, journal.filed_as)
        metrics.count_entries(journal.unsaved)
        journal.unsaved = []
        self._wrote_last = True
        await self._prepare(journal)
        self._show(journal)

    async def _delete(self, journal: J) -> None:
        await self._rooms.store.delete(self.code, journal.version)
        self._close(Declined(404, "no_such_room"))

    async def _current(self) -> J:
        if self._closed:
            raise self._closed.again()
        if self._journal and self._journal.changed_at > time.time():  # the clock was set back
            self._journal = None
        if self._journal is None or self._behind:
            self._behind = False
            try:
                self._journal = await self._catch_up(self._journal or self.journal_type())
            except BaseException:
                self._behind = True
                raise
        return self._journal

    async def _catch_up(self, journal: J) -> J:
        known = journal.version
        # The last known entry is read again, to learn if the store still has it.
        rows = await self._rooms.store.read(self.code, since=known)
        if known and not rows:
            return await self._catch_up(self.journal_type())
        if known and len(rows) == 1:
            return journal
        self._journal = None
        try:
            if not rows or (not known and _is_other_kind(rows[0], journal.kind)):
                raise self._close(Declined(404, "no_such_room"))
            fresh = rows[1:] if known else rows
            if len(fresh) > _REPLAYED_ON_THE_LOOP:
                await asyncio.to_thread(_replay, journal, fresh)
            else:
                _replay(journal, fresh)
            if 0 < self._shown_version < journal.version:
                self._wrote_last = False
            await self._prepare(journal)
            self._show(journal)
        except Exception as error:
            if not self._closed:
                log.error("%s is damaged near entry %d: %r", self.code, journal.version, error)
                metrics.DAMAGED.inc()
            raise self._close(Declined(500, "damaged")) from None
        return journal

    def _show(self, journal: J) -> None:
        now = time.time()
        picture = self._draw(journal, now)
        if not self._shown_version or picture is not self.picture:
            self.picture, self._shown_version = picture, journal.version
            for watcher in self.watchers:
                try:
                    watcher.post(self._message(watcher))
                except Declined as refusal:
                    watcher.end(refusal)
        self._wake_at(min([now + limits.HEARTBEAT_SECONDS, *self._moments(journal)]))

    def _message(self, watcher: Watcher) -> bytes:
        kind, room = self.journal_type.kind.encode(), self.seen_with(watcher.key)
        return b'{"type":"%b","release":"%b","%b":%b}' % (kind, self._rooms.release, kind, room)

    def _wake_at(self, moment: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        delay = max(moment - time.time(), 0)
        self._alarm = asyncio.get_running_loop().call_later(delay, self.nudge)

    async def _wake(self) -> None:
        while self._nudged and not self._rooms.stopping:
            self._nudged = False
            try:
                if self._is_idle():
                    self._close(Declined(503, "store_unavailable"))
                await self.read(self._show)
                await self._act()
            except Exception as error:
                if self._closed:
                    break
                if not isinstance(error, Declined):
                    log.exception("%s could not go on, and will try again", self.code)
                await asyncio.sleep(limits.RETRY_SECONDS)
                self._nudged = True
        self._waking = None

    def _is_idle(self) -> bool:
        unvisited = time.time() - self.visited_at > limits.IDLE_SECONDS
        return unvisited and not self.watchers and not self._lock.locked()

    def _close(self, why: Declined) -> Declined:
        """Leave memory. The next visitor gets a new `Room`. The first reason given stays."""
        if not self._closed:
            self._closed, self._journal = why, None
            self._rooms.forget(self)
            if self._alarm:
                self._alarm.cancel()
            for watcher in self.watchers:
                watcher.end(why.again())
        return self._closed.again()


def _replay(journal: Journal, rows: Iterable[Row]) -> None:
    now = time.time()
    for row in rows:
        # Bots and timers count from the last entry, and would wait for a clock that ran ahead.
        journal.apply(Entry(row.version, min(float(row.at), now), orjson.loads(row.body)))


def _is_other_kind(first: Row, kind: str) -> bool:
    return orjson.loads(first.body)["kind"] in {"table", "pad"} - {kind}
