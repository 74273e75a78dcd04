"""A room while a host has it open: what each person sees, and when it next needs waking."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from tenphases.rooms.json_types import Encode
from tenphases.rooms.room import Caller, Change, Room

R = TypeVar("R", bound=Room)


class Watcher(Protocol):
    """A page or a script that follows the room."""

    token_hash: str | None
    seen: int | None
    """The last round whose summary it has dismissed. None: never wait for it."""


@dataclass(frozen=True, slots=True)
class DueChange(Generic[R]):
    """What a room does by itself. `command` gets the result of `job`, which may run elsewhere."""

    job: Callable[[], Any] | None
    command: Callable[[R, Caller, Any], Change]


class LiveRoom(ABC, Generic[R]):
    """It shows the room as of the last `refresh`, which a host calls only with stored entries."""

    room_type: type[R]

    def __init__(self, code: str, encode: Encode, now: float) -> None:
        self.code = code
        self.version = 0
        self.holders: Mapping[str, int] = {}
        """By token hash."""
        self.circle: str | None = None
        """The id of the circle whose game it is."""
        self.away: frozenset[int] = frozenset()
        self.absent: frozenset[int] = frozenset()
        self.acting_host: int | None = None
        self.wake_at = math.inf
        """When to call `refresh` and `due` again, if nothing else happens."""
        self._encode = encode

    @property
    def public_code(self) -> str:
        """The code in its link."""
        return self.code

    def admits(self, typed_code: str, token_hash: str | None, now: float) -> bool:
        """If not, the caller is told that there is no such room."""
        return True

    @abstractmethod
    def refresh(self, room: R, watchers: Iterable[Watcher], now: float) -> bool:
        """True if there is something new to show."""

    @abstractmethod
    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        """As JSON."""

    def due(self, room: R, now: float, random: Random) -> DueChange[R] | None:
        return None

    def note_call(self, token_hash: str | None, now: float) -> bool:
        """True if this caller has just arrived, so that a `refresh` would show it."""
        return False

    def note_poll(self, watcher: Watcher, now: float) -> bool:
        """As `note_call`, for a watcher that asks again and again in place of a socket."""
        return False

    def long_away(self, now: float) -> Collection[int]:
        """The holders whose place another person may give to a new device."""
        return ()

    def note_leaving(self, watcher: Watcher, now: float) -> None:
        return None
