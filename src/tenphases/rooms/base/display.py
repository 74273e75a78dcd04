"""What an open room shows each person, who is there, and when it next needs waking."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.rooms import limits
from tenphases.rooms.base.json_types import Encode
from tenphases.rooms.base.presence import SPECTATOR, Presence, Sighting
from tenphases.rooms.base.room import Caller, Change, Room

R = TypeVar("R", bound=Room)


class Watcher(Protocol):
    """A page or a script that follows a room."""

    token_hash: str | None
    seen: int | None
    """The last round whose result it has dismissed. None: never wait for it."""

    def show(self, view: bytes) -> None: ...

    def end(self, why: Refusal) -> None: ...


@dataclass(frozen=True, slots=True)
class DueChange(Generic[R]):
    """What a room does by itself. `command` gets the result of `job`, which may run elsewhere."""

    job: Callable[[], Any] | None
    command: Callable[[R, Caller, Any], Change]


class Display(ABC, Generic[R]):
    """Shows the room as of the last `refresh`, which is only ever given stored entries.

    So a reader needs no lock, and never sees a change that is still being committed.
    """

    room_type: type[R]

    def __init__(self, code: str, encode: Encode, unsure_until: float) -> None:
        self.code = code
        self.presence = Presence(unsure_until)
        self.attendance: Any = None
        self.people: Mapping[str, tuple[int, ...]] = {}
        """By the hash of each token that works in the circle, the people whom it makes present."""
        self.wake_at = math.inf
        """When to call `refresh` and `due` again, if nothing else happens."""
        self._encode = encode

    @property
    def public_code(self) -> str:
        """The code in the room's link."""
        return self.code

    @abstractmethod
    def check_admits(
        self, typed_code: str, token_hash: str | None, now: float, reaches_hidden: bool
    ) -> None:
        """Raise `NotFound` if this caller is to be told that there is no such room."""

    @abstractmethod
    def refresh(self, room: R, watching: Iterable[Sighting], now: float) -> bool:
        """Take in the room and who watches it. Return True if there is something new to show."""

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        """Return the caller's view as JSON, or raise a refusal. A circle has no watchers."""
        raise NotImplementedError

    def is_shown_to(self, token_hash: str | None) -> bool:
        return True

    def due(self, room: R, now: float, random: Random) -> DueChange[R] | None:
        return None

    def sightings(self, watchers: Iterable[Watcher]) -> list[Sighting]:
        return [(who, each.seen) for each in watchers for who in self._people_of(each.token_hash)]

    def note_call(self, token_hash: str | None, now: float, seconds: float) -> bool:
        """Count the caller as here for so long. Return True if they have just arrived."""
        linger = self.presence.linger
        return True in [linger(person, now + seconds) for person in self._people_of(token_hash)]

    def note_poll(self, token_hash: str | None, seen: int | None, now: float) -> bool:
        """Do as `note_call` does, for a page that asks again and again in place of a socket."""
        until, seen = now + limits.POLL_GRACE_SECONDS, seen if token_hash in self.people else None
        return True in [self.presence.poll(who, seen, until) for who in self._people_of(token_hash)]

    def _people_of(self, token_hash: str | None) -> tuple[int, ...]:
        return self.people.get(token_hash or "", (SPECTATOR,))
