"""The services that rooms need from their host: a store, a clock, locks, alarms and slow jobs."""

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
    """A timer that runs one piece of work when it is due, and retries after a pause if it fails."""

    def set(self, at: float) -> None:
        """Run the work no later than time `at`.

        If the alarm is already set for an earlier time, that time stays: the work sets it again.
        """

    def switch_off(self) -> None: ...


class Facilities(ABC):
    """The services that a backend gives its open rooms, and the hooks by which they notify it."""

    has_peers = False
    """Whether other server processes also report who is present. Their reports take a moment."""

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
        """Run a slow job, such as a bot's choice of a move, and return its result."""
        return job()

    async def replay(self, room: Room, rows: Sequence[Row]) -> None:
        """Apply stored rows to the room. Raise `Damaged` if they cannot be applied."""
        self.replay_now(room, rows)

    def replay_now(self, room: Room, rows: Sequence[Row]) -> None:
        try:
            room.replay(rows, self.now())
        except Exception as error:
            raise self.damage(room.code, room.version, error) from error

    def damage(self, code: str, version: int, cause: Exception) -> Damaged:
        """Return the `Damaged` error to raise for a room whose replay failed near `version`."""
        return Damaged("damaged")

    async def commit(
        self,
        changes: Sequence[tuple[Room, Sequence[Entry]]],
        new_rooms: Sequence[NewRoom] = (),
        circle: Room | None = None,
    ) -> None:
        """Apply each room's new entries, create the `new_rooms`, and store it all atomically.

        In `new_rooms`, a new circle must come before its game.
        """
        changes = [*changes, *[(kind(code), entries) for kind, code, entries in new_rooms]]
        now, additions = self.now(), []
        for room, entries in changes:
            room.read_with(circle := circle or room)
            additions.append(room.add(entries, now))
        await self.store.commit(additions)
        self.note_committed(changes)

    def note_committed(self, changes: Sequence[tuple[Room, Sequence[Entry]]]) -> None:
        """React to entries that have just been stored. This hook does nothing by default."""
        return

    def note_shown(self, opened: Any, room: Any, is_new: bool) -> None:
        """React to a refresh of an open room's display. This hook does nothing by default."""
        return

    def pass_on(self, opened: Any, reaction: Any) -> None:
        """Forward a player's reaction at a table to any other server processes.

        Reactions are not stored, so those processes cannot learn of them from the store.
        """
        return

    @abstractmethod
    def note_closed(self, opened: Any) -> None:
        """Forget an open room that has just closed, so that its next caller loads it again."""
