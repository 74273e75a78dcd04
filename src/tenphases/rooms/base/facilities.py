"""What a program gives the rooms that it keeps: a store, a clock, locks, alarms and slow jobs."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeVar

from tenphases.rooms.base import json_types
from tenphases.rooms.base.entries import Entry, Row
from tenphases.rooms.base.refusals import Damaged
from tenphases.rooms.base.room import NewRoom, Room
from tenphases.rooms.base.store import Store

T = TypeVar("T")


class Lock(Protocol):
    def locked(self) -> bool: ...

    async def __aenter__(self) -> None: ...

    async def __aexit__(self, kind: Any, error: Any, traceback: Any, /) -> None: ...


class Alarm(Protocol):
    """Runs one piece of work when it is due, and again after a pause if the work fails."""

    def set(self, at: float) -> None:
        """Ring by then. An earlier setting stands, since the work sets the alarm again."""

    def switch_off(self) -> None: ...


class Facilities(ABC):
    has_peers = False
    """Whether other processes report who is present, which takes them a moment."""

    def __init__(self, store: Store, random: Random) -> None:
        self.store, self.random = store, random
        self.encode: json_types.Encode = json_types.encode

    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    def new_lock(self) -> Lock: ...

    @abstractmethod
    def new_alarm(self, code: str, work: Callable[[], Awaitable[None]]) -> Alarm: ...

    async def run_job(self, job: Callable[[], T]) -> T:
        """Run a bot's choice of a move."""
        return job()

    async def replay(self, room: Room, rows: Sequence[Row]) -> None:
        """Apply stored rows to the room. Raise `Damaged` if they cannot be."""
        self.replay_now(room, rows)

    def replay_now(self, room: Room, rows: Sequence[Row]) -> None:
        try:
            room.replay(rows, self.now())
        except Exception as error:
            raise self.damage(room.code, room.version, error) from error

    def damage(self, code: str, version: int, cause: Exception) -> Damaged:
        """Return the refusal for a room that cannot be replayed near that version."""
        return Damaged("damaged")

    async def commit(
        self,
        changes: Sequence[tuple[Room, Sequence[Entry]]],
        new_rooms: Sequence[NewRoom] = (),
        circle: Room | None = None,
    ) -> None:
        """Apply the entries and store them all at once. A new circle comes before its game."""
        changes = [*changes, *[(kind(code), entries) for kind, code, entries in new_rooms]]
        now, additions = self.now(), []
        for room, entries in changes:
            room.read_with(circle := circle or room)
            additions.append(room.add(entries, now))
        await self.store.commit(additions)
        self.note_committed(changes)

    def note_committed(self, changes: Sequence[tuple[Room, Sequence[Entry]]]) -> None:
        """Hear of stored entries."""
        return

    def note_shown(self, opened: Any, room: Any, is_new: bool) -> None:
        """Hear that an open room's display has been refreshed."""
        return

    def pass_on(self, opened: Any, reaction: Any) -> None:
        """Tell any other processes of a reaction at a table, since it is not stored."""
        return

    @abstractmethod
    def note_closed(self, opened: Any) -> None:
        """Hear that a room has left memory."""
