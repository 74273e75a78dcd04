"""A room in memory: it syncs with the store, commits changes, updates watchers and runs timers.

Memory is a cache: whenever it may disagree with the store, it is dropped and read again. A circle
and its games share one lock, so a command sees the current state of both, and can change both at
once.
"""

import math
from collections.abc import Callable
from copy import copy
from typing import Any, Generic, TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.display import Display, Watcher
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.facilities import Facilities
from tenphases.rooms.base.presence import Sighting
from tenphases.rooms.base.refusals import Damaged, NotFound, Unavailable
from tenphases.rooms.base.room import Caller, Change, NewRoom, Room
from tenphases.rooms.base.store import VersionConflict

R = TypeVar("R", bound=Room)
T = TypeVar("T")

_MOST_TRIES = 10
_NOBODY = frozenset[Sighting]()


class OpenRoom(Generic[R]):
    """A table, score pad or circle that is loaded in memory.

    It has a lock, a display that builds its views, the connected clients that are sent those views
    (its watchers), and a timer for the changes that it makes by itself.
    """

    def __init__(
        self, backend: Facilities, room: R, display: Display[R], circle: "OpenRoom[Any] | None"
    ) -> None:
        self.code, self.display, self.circle = room.code, display, circle
        self.watchers: list[Watcher] = []
        self.wrote_last = True
        """Whether this process made the latest change. False after another process makes one."""
        self.alarm = backend.new_alarm(room.code, self._do_what_is_due)
        self._backend = backend
        self._lock: Any = circle._lock if circle else backend.new_lock()
        self._room: R | None = room
        self._stored_version = room.version
        self._is_behind = self._is_shown = False
        self._used_at = backend.now()
        self._closed: Refusal | None = None
        self._games: dict[OpenRoom[Any], None] = {}
        """For a circle, its games that are in memory, as a set in the order of their opening."""
        self._attended: dict[OpenRoom[Any], frozenset[Sighting]] = {}
        """For a circle, each open game at which someone is present, with who is there."""
        self.alarm.set(self._idle_at)
        if circle:
            circle._games[self] = None

    async def catch_up(self) -> None:
        """Bring the room's views up to date with the store, in case another process changed it."""
        self._used_at, store = self._backend.now(), self._backend.store
        rooms = [self, self.circle] if self.circle else [self]
        if store.is_shared:
            versions = await store.versions([each.code for each in rooms])
            for each in rooms:
                each.note_version(versions.get(each.code))
        for each in rooms:
            if each._is_behind or each._room is None or not each._is_shown:
                await self.show()

    def note_version(self, version: int | None = None) -> bool:
        """Record that the store has reached `version` of the room; None means an unknown version.

        Return True if the room in memory may now be behind, so that the store must be read.
        """
        self._is_behind |= not version or version > self._stored_version
        return self._is_behind

    async def read(self, question: Callable[[R], T]) -> T:
        """Call `question` on the up-to-date room while holding the lock, and return its result."""
        async with self._lock:
            return question(await self._current())

    async def change(self, command: Callable[[R], Change]) -> R:
        """Run the command, store its entries, update the watchers, and return the changed room.

        The command is run again if another writer changed the room first. Raise `Unavailable` if
        that keeps happening.
        """
        async with self._lock:
            for _ in range(_MOST_TRIES):
                room = await self._current()
                try:
                    if change := command(room):
                        await self._commit(change)
                    return room
                except VersionConflict:
                    continue
        raise Unavailable("busy")

    def caller(self, token_hash: str | None) -> Caller:
        backend, now = self._backend, self._backend.now()
        presence = (self.circle or self).display.presence

        def is_away(person: int) -> bool:
            return presence.is_away(person, now)

        return Caller(token_hash, now, backend.random, is_away, self.display.attendance)

    def watch(self, watcher: Watcher) -> None:
        self._check_open()
        self.display.seen_by(watcher.token_hash, self._backend.now())  # raises if not allowed
        self.watchers.append(watcher)
        if not self.show_soon():
            self._send(watcher, self._backend.now())

    def unwatch(self, watcher: Watcher) -> None:
        if watcher in self.watchers:
            self._used_at = self._backend.now()
            self.watchers.remove(watcher)
            self.display.note_call(watcher.token_hash, self._used_at, limits.SOCKET_GRACE_SECONDS)
            self.alarm.set(0)

    def show_again(self, watcher: Watcher) -> None:
        """Send the current view to a watcher that has missed a change."""
        if watcher in self.watchers:
            self._send(watcher, self._backend.now())

    def poll(self, token_hash: str | None, seen: int | None) -> bytes:
        """Return the current view for a polling client, and count it as a watcher for a moment."""
        if self.display.note_poll(token_hash, seen, now := self._backend.now()):
            self.show_soon()
        return self.display.seen_by(token_hash, now)

    def note_call(self, token_hash: str | None) -> None:
        if self.display.note_call(token_hash, self._backend.now(), limits.CALL_GRACE_SECONDS):
            self.show_soon()

    async def show(self) -> None:
        """Wait for any change in progress, then refresh the display and send any new view."""
        await self.read(lambda _: self._show())

    def show_soon(self) -> bool:
        """Refresh the display now, or schedule the refresh if a change is in progress.

        Return True if the watchers have just been sent a new view.
        """
        if self._lock.locked():
            self.alarm.set(0)
            return False
        return self._show()

    def current_display(self) -> Display[R]:
        """Return the display, refreshing it first if it is stale and no change is in progress.

        A game's display goes stale when its circle changes while nobody is watching the game.
        """
        if not self._is_shown:
            self.show_soon()
        return self.display

    def close(self, why: Refusal) -> Refusal:
        """Drop the room from memory and disconnect its watchers, giving `why` as the reason.

        Return the refusal for the caller to raise. The next request loads the room afresh.
        """
        if not self._closed:
            self._closed = why
            self.alarm.switch_off()
            self._backend.note_closed(self)
            for watcher in self.watchers:
                watcher.end(copy(why))
            for game in [*self._games]:
                game.close(why)
            if self.circle:
                del self.circle._games[self]
                self.circle._attended.pop(self, None)
                self.circle.alarm.set(0)
        # A copy, because an exception's traceback grows each time that it is raised.
        return copy(self._closed)

    def _check_open(self) -> None:
        if self._closed:
            raise copy(self._closed)

    async def _current(self) -> R:
        """Return the up-to-date room, linked to its circle. The caller must hold the lock."""
        self._check_open()
        room, circle = self._room, self.circle
        if room and room.changed_at > self._backend.now():  # the clock was set back
            room = self._room = None
        if is_new := room is None or self._is_behind:
            room = await self._read_store()
        assert room
        if circle:
            # The circle is read after the game, so that it has everyone whom the game names.
            circle._is_behind |= is_new
            room.read_with(await circle._current())
        if is_new:
            self._show(is_stored_anew=True)
        return room

    async def _read_store(self) -> R:
        room, self._room, self._is_behind = self._room, None, False
        # The last known entry is read again, to learn if the store still has it.
        rows = await self._backend.store.read(self.code, since=room.version if room else 0)
        if not rows:
            if room:
                return await self._read_store()
            raise self.close(NotFound("no_such_room"))
        room, rows = (room, rows[1:]) if room else (self.display.room_type(self.code), rows)
        try:
            await self._backend.replay(room, rows)
        except Damaged as damage:
            raise self.close(damage) from None
        self.wrote_last &= room.version <= self._stored_version
        self._room, self._stored_version = room, room.version
        return room

    async def _commit(self, change: Change) -> None:
        circle = self.circle or self
        entries: dict[OpenRoom[Any], list[Entry]] = {circle: [], self: []}
        for entry in change:
            if isinstance(entry, Entry):
                entries[circle if entry.is_for_circle else self].append(entry)
        new = [each for each in change if isinstance(each, NewRoom)]
        changed: dict[OpenRoom[Any], Any] = {e: e._room for e in entries if entries[e]}
        try:
            additions = [(room, entries[each]) for each, room in changed.items()]
            await self._backend.commit(additions, new, circle._room)
        except BaseException as error:
            # Drop a room from memory only if it may differ from the store. A refusal for a daily
            # limit comes before any entry is applied, and must not cost a reload.
            for each, room in changed.items():
                if room.version != each._stored_version or isinstance(error, VersionConflict):
                    each._room = None
                    each.alarm.set(0)
            raise
        for each, room in changed.items():
            each._stored_version, each.wrote_last = room.version, True
        (circle if circle in changed else self)._show(is_stored_anew=True)
        if not self._is_shown:
            self._show()

    def _show(self, is_stored_anew: bool = False) -> bool:
        """Refresh the display, and send any new view to the watchers. Return True if it was new."""
        room, circle, now = self._room, self.circle, self._backend.now()
        if room is None or (circle and circle._room is None) or self._closed:
            self.alarm.set(0)
            return False
        if circle:
            room.read_with(circle._room)
        for game in [*self._games] if is_stored_anew else ():
            if game.watchers:
                game._show()
            else:  # nobody is looking, and its next caller refreshes it
                game._is_shown = False
        watching = self.display.sightings(self.watchers)
        watching += [each for sightings in self._attended.values() for each in sightings]
        if is_new := self.display.refresh(room, watching, now):
            for watcher in [*self.watchers]:
                self._send(watcher, now)
        self._is_shown = True
        self.alarm.set(min(self.display.wake_at, self._idle_at))
        self._backend.note_shown(self, room, is_new)
        if circle and circle._attended.get(self, _NOBODY) != (here := self.display.presence.local):
            circle._attended[self] = here
            if not here:
                del circle._attended[self]
            circle._show()
        return is_new

    def _send(self, watcher: Watcher, now: float) -> None:
        try:
            watcher.show(self.display.seen_by(watcher.token_hash, now))
        except Refusal as refusal:
            self.watchers.remove(watcher)
            watcher.end(refusal)

    @property
    def is_needed(self) -> bool:
        """Whether the room must stay in memory: it has a watcher, or is an open game's circle."""
        return bool(self.watchers or self._games)

    @property
    def _idle_at(self) -> float:
        return math.inf if self.is_needed else self._used_at + limits.IDLE_SECONDS

    async def _do_what_is_due(self) -> None:
        backend = self._backend
        if backend.now() >= self._idle_at and not self._lock.locked():
            self.close(Unavailable("busy"))  # a caller who has just got this room will retry
            return
        await self.show()
        if backend.now() < self.display.wake_at:
            return
        if due := await self.read(lambda r: self.display.due(r, backend.now(), backend.random)):
            result = due.job and await backend.run_job(due.job)
            await self.change(lambda room: due.command(room, self.caller(None), result))
            self.alarm.set(self.display.wake_at)
