"""What a table and a pad share: each is the sum of its entries, and of nothing else."""

import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from tenphases.server import limits
from tenphases.server.errors import Declined


@dataclass(frozen=True, slots=True)
class Entry:
    version: int
    at: float
    """Seconds since 1970."""
    body: dict[str, Any]
    """A `kind` and its fields, as `docs/hosting.md` lists them. This format never changes."""


@dataclass(frozen=True, slots=True)
class Pass:
    """A ticket or a claim: a secret that may soon take the place of a holder's token."""

    holder: int
    key: str
    expires: float


class Journal(ABC):
    """A command makes all its checks, then calls `write`. Only `apply` changes anything."""

    kind: ClassVar[str]
    """The kind of the first entry."""

    def __init__(self) -> None:
        self.version = 0
        self.changed_at = 0.0
        self.unsaved: list[Entry] = []
        self.deleted = False
        self.keys: dict[int, str] = {}
        """The key of each holder: a seat's id, or a pad's keeper."""
        self.rematch: str | None = None
        self._tickets: dict[int, Pass] = {}

    @property
    @abstractmethod
    def filed_as(self) -> str:
        """What the store needs to know without replaying: see `rooms.status`."""

    def write(self, kind: str, **fields: Any) -> None:
        self.check_room_left()
        entry = Entry(self.version + 1, time.time(), {"kind": kind, **fields})
        self.unsaved.append(entry)
        self.apply(entry)

    def check_room_left(self) -> None:
        if self.version >= limits.ENTRIES_PER_ROOM:
            raise Declined(409, "too_many_changes", most=limits.ENTRIES_PER_ROOM)

    def apply(self, entry: Entry) -> None:
        if entry.version != self.version + 1:
            raise ValueError(f"entry {self.version + 1} is missing")
        self.version, self.changed_at = entry.version, entry.at
        self._apply(entry.body)

    def _apply(self, body: dict[str, Any]) -> None:
        match body:
            case {"kind": "ticket", "holder": holder, "key": key, "expires": expires}:
                self._tickets[holder] = Pass(holder, key, expires)
            case {"kind": "key", "holder": holder, "key": key}:
                self.keys[holder] = key
                self._tickets.pop(holder, None)
            case {"kind": "rematch", "code": code}:
                self.rematch = code
            case _:
                raise ValueError(f"entry {self.version} is unreadable")

    def holder_of(self, key: str | None) -> int:
        for holder, held in self.keys.items():
            if held == key:
                return holder
        raise Declined(401, "bad_token")

    def delete(self, key: str | None) -> None:
        self.holder_of(key)
        self.deleted = True

    def issue_ticket(self, key: str | None, ticket_key: str) -> None:
        expires = time.time() + limits.TICKET_SECONDS
        self.write("ticket", holder=self.holder_of(key), key=ticket_key, expires=expires)

    def redeem_ticket(self, ticket_key: str, new_key: str) -> None:
        for holder, ticket in self._tickets.items():
            if ticket.key == ticket_key and ticket.expires > time.time() and holder in self.keys:
                return self.write("key", holder=holder, key=new_key)
        raise Declined(403, "bad_ticket")

    @abstractmethod
    def sequel(self, key: str | None) -> "Journal":
        """A new game for the same people, whose tokens go on working."""

    def link_rematch(self, code: str, in_place_of: str | None) -> str:
        """Of those made at the same time, the first to be linked stays."""
        if self.rematch == in_place_of:
            self.write("rematch", code=code)
        return self.rematch or code
