"""A room's entries in memory, and the one way by which they change.

Memory is a cache: whenever it may disagree with the store, it is dropped and read again.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.rooms.entries import Entry, Row
from tenphases.rooms.kinds import is_other_kind
from tenphases.rooms.refusals import Damaged, NotFound
from tenphases.rooms.room import Change, Deletion, Room
from tenphases.server import metrics
from tenphases.server.errors import HttpRefusal
from tenphases.server.store.statements import Addition
from tenphases.server.store.store import Store, VersionConflict

R = TypeVar("R", bound=Room)
R_contra = TypeVar("R_contra", bound=Room, contravariant=True)
T = TypeVar("T")

_MOST_ATTEMPTS = 10
_REPLAYED_ON_THE_LOOP = 200

log = logging.getLogger(__name__)


class Listener(Protocol[R_contra]):
    def show(self, room: R_contra) -> None:
        """The room has changed, and the store has the change."""

    def close(self, why: Refusal) -> Refusal:
        """The room is gone or damaged. Returns what to raise."""

    def check_open(self) -> None: ...

    def wake(self) -> None:
        """The cache needs reading again."""


class RoomCache(Generic[R]):
    def __init__(self, code: str, kind: type[R], store: Store, listener: Listener[R]) -> None:
        self.wrote_last = True
        """False once another process has changed the room, until this one does."""
        self._code, self._kind, self._store, self._listener = code, kind, store, listener
        self._lock = asyncio.Lock()
        self._room: R | None = None
        self._stored_version = 0
        self._behind = False

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    @property
    def room_if_free(self) -> R | None:
        """The room, if it is in memory and no change is under way."""
        return None if self.is_busy else self._room

    def note_version(self, version: float) -> bool:
        """The store may have that version. True if the next use will have to look."""
        self._behind |= self._room is None or version > self._room.version
        return self._behind

    async def read(self, look: Callable[[R], T]) -> T:
        async with self._lock:
            return look(await self._current())

    async def change(self, command: Callable[[R], Change]) -> R:
        async with self._lock:
            for _ in range(_MOST_ATTEMPTS):
                room = await self._current()
                known, change = room.version, command(room)
                try:
                    if isinstance(change, Deletion):
                        await self._store.delete(self._code, room.version)
                        self._listener.close(NotFound("no_such_room"))
                    elif change:
                        await self._commit(room, change)
                    return room
                except VersionConflict:  # another process came first: judge the command again
                    self._room = None
                except BaseException:
                    if isinstance(change, Deletion) or room.version != known:
                        self._room = None
                        self._listener.wake()
                    raise
        raise HttpRefusal(503, "busy")

    async def _commit(self, room: R, entries: Sequence[Entry]) -> None:
        rows = room.add(entries, time.time())
        await self._store.append(Addition.of(self._code, rows, room))
        metrics.count_entries(entries)
        self._stored_version, self.wrote_last = room.version, True
        self._listener.show(room)

    async def _current(self) -> R:
        self._listener.check_open()
        if self._room and self._room.changed_at > time.time():  # the clock was set back
            self._room = None
        if self._room is None or self._behind:
            self._behind = False
            try:
                self._room = await self._catch_up(self._room or self._kind())
            except BaseException:
                self._behind = True
                raise
        return self._room

    async def _catch_up(self, room: R) -> R:
        known = room.version
        # The last known entry is read again, to learn if the store still has it.
        rows = await self._store.read(self._code, since=known)
        if known and not rows:
            return await self._catch_up(self._kind())
        if known and len(rows) == 1:
            return room
        self._room = None
        if not rows or (not known and is_other_kind(rows[0], room.kind)):
            raise self._listener.close(NotFound("no_such_room"))
        try:
            await self._replay(room, rows[1:] if known else rows)
        except Exception as error:
            log.error("%s is damaged near entry %d: %r", self._code, room.version, error)
            metrics.DAMAGED.inc()
            raise self._listener.close(Damaged("damaged")) from None
        return room

    async def _replay(self, room: R, rows: list[Row]) -> None:
        if len(rows) > _REPLAYED_ON_THE_LOOP:
            await asyncio.to_thread(room.replay, rows, time.time())
        else:
            room.replay(rows, time.time())
        if 0 < self._stored_version < room.version:
            self.wrote_last = False
        self._stored_version = room.version
        self._listener.show(room)
