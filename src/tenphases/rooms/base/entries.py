"""Entries, of which a room is the sum. `docs/storage.md` lists their fixed stored form."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tenphases.rooms.base.json_types import to_json, write_json


class Row(NamedTuple):
    """An entry as it is stored. A row that an upgrade has rewritten may hold a list of them."""

    version: int
    at: float
    """Seconds since 1970."""
    body: str


class Entry:
    __slots__ = ()

    kind: ClassVar[str]
    is_for_circle: ClassVar[bool] = False
    """Whether it is stored in the circle, when a command of one of its games returns it."""

    @property
    def is_limited(self) -> bool:
        """Whether it counts against a day's limit. Not if each needs a limited entry first."""
        return True

    @property
    def counted_for(self) -> int | None:
        """The person or seat whose own limit it counts against, so nobody uses up another's."""
        return None

    def body(self) -> str:
        return write_json({"kind": self.kind, **to_json(self)})


class Unlimited(Entry):
    """An entry that counts against no limit."""

    __slots__ = ()

    @property
    def is_limited(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class Attempted(Unlimited):
    """Records what a repeatable request has made, so that a repeat makes nothing."""

    kind = "attempt"
    attempt_hash: str
    made: int | str


def by_kind(*entry_types: type[Entry]) -> dict[str, type[Entry]]:
    return {each.kind: each for each in entry_types} | {Attempted.kind: Attempted}
