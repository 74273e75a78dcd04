"""What operations need of a host, be it the server or the browser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Generic, Protocol, TypeVar, TypeVarTuple

from tenphases.rooms.entries import Entry
from tenphases.rooms.json_types import Encoded
from tenphases.rooms.live import LiveRoom
from tenphases.rooms.room import Caller, Change, Room
from tenphases.rooms.summaries import CircleIndex
from tenphases.rooms.tables.reactions import Reacted

R = TypeVar("R", bound=Room)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Cells = list[list[str | int]]


class Queue(StrEnum):
    """Slow jobs, by how long they take, so that the quicker need not wait for the slower."""

    TURNS = "turns"
    RECORDS = "records"
    REVIEWS = "reviews"


class Sharing(StrEnum):
    """The state of a server's tunnel."""

    STARTING = "starting"
    ON = "on"
    FAILED = "failed"


class Host(Protocol):
    """A host, as it serves one request."""

    @property
    def language(self) -> str: ...

    @property
    def random(self) -> Random: ...

    @property
    def index(self) -> CircleIndex: ...

    @property
    def sharing(self) -> Sharing | None: ...

    def now(self) -> float: ...

    def new_token(self) -> str: ...

    async def guest_addresses(self) -> list[str]:
        """Where other devices may reach this host, the likeliest first."""

    async def create(self, kind: type[Room], entries: Sequence[Entry]) -> str:
        """Store a new room, and return its code."""

    async def exists(self, code: str) -> bool: ...

    async def open(self, kind: type[R], code: str) -> "HostedRoom[R]":
        """A room that another one names, or `NotFound`."""

    async def discard(self, code: str, version: int) -> None:
        """Delete a room that nobody has been told of."""

    async def compute(
        self, queue: Queue, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> Encoded[T]: ...

    async def workbook(self, title: str, rows: Cells) -> bytes:
        """An Excel file, which needs more than the standard library."""


class HostedRoom(Protocol[R]):
    """A room that a host has open."""

    @property
    def live(self) -> LiveRoom[R]: ...

    async def read(self, look: Callable[[R], T]) -> T: ...

    async def change(self, command: Callable[[R], Change]) -> R:
        """Returns once the change is stored and shown. The command is run again if another
        writer came first."""

    def note_call(self, token_hash: str | None) -> None: ...

    async def react(self, reacted: Reacted) -> None:
        """Show it to everyone at this table, through whichever host."""


@dataclass(frozen=True, slots=True)
class Visit(Generic[R]):
    """One request at one room."""

    host: Host
    room: HostedRoom[R]
    token_hash: str | None

    async def read(self, look: Callable[[R, Caller], T]) -> T:
        return await self.room.read(lambda room: look(room, self._caller()))

    async def change(
        self, command: Callable[[R, Caller, *Arguments], Change], *arguments: *Arguments
    ) -> R:
        return await self.room.change(lambda room: command(room, self._caller(), *arguments))

    def view(self) -> Encoded[T]:
        return Encoded(self.room.live.seen_by(self.token_hash, self.host.now()))

    def _caller(self) -> Caller:
        host, live = self.host, self.room.live
        return Caller(self.token_hash, host.now(), host.random, live.acting_host, live.absent)
