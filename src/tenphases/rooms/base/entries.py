"""Entries: the stored events from which a room's state is rebuilt, as in event sourcing.

Their stored form is fixed, and `docs/programming/formats.md` lists it.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tenphases.rooms.base.json_types import to_json, write_json


class Row(NamedTuple):
    """One entry of a room as it is stored, with the entry's JSON in `body`.

    In a row that was rewritten from an older release's format, `body` may be a list of entries.
    """

    version: int
    at: float
    """When the entry was made, in seconds since 1970."""
    body: str


class Entry:
    """The base class of entries. An entry is one stored change to a room, named by its `kind`."""

    __slots__ = ()

    kind: ClassVar[str]
    is_for_circle: ClassVar[bool] = False
    """Whether the entry is stored in the circle's room, even when a game's command returns it."""

    @property
    def is_limited(self) -> bool:
        """Whether the entry counts against the room's daily limit on changes.

        A kind of entry can be exempt if each one can only follow some entry that does count.
        """
        return True

    @property
    def counted_for(self) -> int | None:
        """The id of the person or seat whose daily limit the entry counts against, if any.

        The limits are separate so that nobody can use up another person's.
        """
        return None

    def body(self) -> str:
        return write_json({"kind": self.kind, **to_json(self)})


class Unlimited(Entry):
    """A stored change to a table, pad or circle that no daily limit on changes applies to."""

    __slots__ = ()

    @property
    def is_limited(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class Attempted(Unlimited):
    """A record of the id or code that a request created, so that a retry creates nothing new."""

    kind = "attempt"
    attempt_hash: str
    made: int | str


def by_kind(*entry_types: type[Entry]) -> dict[str, type[Entry]]:
    return {each.kind: each for each in entry_types} | {Attempted.kind: Attempted}
