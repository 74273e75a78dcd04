"""A room's display: the view that each person gets, who is present, and when to wake the room."""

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
    """A connected page or script that is sent the room's view whenever it changes."""

    token_hash: str | None
    seen: int | None
    """The last round whose result the watcher has dismissed.

    A table waits for its watchers to dismiss each result, but never for one that has None here.
    """

    def show(self, view: bytes) -> None: ...

    def end(self, why: Refusal) -> None: ...


@dataclass(frozen=True, slots=True)
class DueChange(Generic[R]):
    """A change that a room makes by itself when the time comes, such as a bot's move.

    `job` is optional slow work, which may run in another process. `command` gets its result.
    """

    job: Callable[[], Any] | None
    command: Callable[[R, Caller, Any], Change]


class Display(ABC, Generic[R]):
    """The read side of an open room: it builds views of the room as of the last `refresh`.

    `refresh` is only ever given entries that are already stored. So a reader needs no lock, and
    never sees a change that is still being committed.
    """

    room_type: type[R]

    def __init__(self, code: str, encode: Encode, unsure_until: float) -> None:
        self.code = code
        self.presence = Presence(unsure_until)
        self.attendance: Any = None
        self.people: Mapping[str, tuple[int, ...]] = {}
        """The ids of the people who count as online when a token is used, by the token's hash."""
        self.wake_at = math.inf
        """The time at which to call `refresh` and `due` again, if nothing happens sooner."""
        self._encode = encode

    @property
    def public_code(self) -> str:
        """The code that appears in the room's link, which may differ from its code in the store."""
        return self.code

    @abstractmethod
    def check_admits(
        self, typed_code: str, token_hash: str | None, now: float, reaches_hidden: bool
    ) -> None:
        """Raise `NotFound` if the room's existence must be hidden from this caller."""

    @abstractmethod
    def refresh(self, room: R, watching: Iterable[Sighting], now: float) -> bool:
        """Update the display from the room and its watchers. Return True if the view changed."""

    def seen_by(self, token_hash: str | None, now: float) -> bytes:
        """Return the room's view for that token as JSON, or raise a refusal.

        A circle's display does not implement this, since a circle has no watchers.
        """
        raise NotImplementedError

    def is_shown_to(self, token_hash: str | None) -> bool:
        return True

    def due(self, room: R, now: float, random: Random) -> DueChange[R] | None:
        """Return the change that the room should now make by itself, if there is one."""
        return None

    def sightings(self, watchers: Iterable[Watcher]) -> list[Sighting]:
        return [(who, each.seen) for each in watchers for who in self._people_of(each.token_hash)]

    def note_call(self, token_hash: str | None, now: float, seconds: float) -> bool:
        """Count whoever uses the token as online for `seconds`. Return True if one just arrived."""
        linger = self.presence.linger
        return True in [linger(person, now + seconds) for person in self._people_of(token_hash)]

    def note_poll(self, token_hash: str | None, seen: int | None, now: float) -> bool:
        """Count whoever uses the token as briefly online, for a page that polls and has no socket.

        `seen` is the last round whose result the page has dismissed. Return True if this poll
        changes who is online or what they have seen.
        """
        until, seen = now + limits.POLL_GRACE_SECONDS, seen if token_hash in self.people else None
        return True in [self.presence.poll(who, seen, until) for who in self._people_of(token_hash)]

    def _people_of(self, token_hash: str | None) -> tuple[int, ...]:
        return self.people.get(token_hash or "", (SPECTATOR,))
