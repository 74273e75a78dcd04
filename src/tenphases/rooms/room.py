"""What tables, pads and circles share: each is the sum of its entries, and of nothing else.

A command takes a room and a `Caller`, changes nothing, and returns a `Change` or raises a refusal.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from tenphases.engine.json_bytes import read_json
from tenphases.rooms import limits
from tenphases.rooms.codes import LENGTH, read_code
from tenphases.rooms.entries import Entry, Row, TicketIssued, TokenReplaced
from tenphases.rooms.json_types import from_json
from tenphases.rooms.refusals import Conflict, UnknownToken
from tenphases.rooms.summaries import Listing


@dataclass(frozen=True, slots=True)
class Caller:
    token_hash: str | None
    """None for a spectator, or for the room's own bot."""
    now: float
    random: Random
    acting_host: int | None = None
    absent: Collection[int] = ()
    """The seats that have been away for so long that they do not host."""


class Deletion:
    """The room and all its entries are to go."""


Change = Sequence[Entry] | Deletion


class Room(ABC):
    kind: ClassVar[str]
    """The kind of its first entry."""
    entry_types: ClassVar[Mapping[str, type[Entry]]]
    code_length: ClassVar[int] = LENGTH

    def __init__(self) -> None:
        self.version = 0
        self.made_at = self.changed_at = 0.0
        self.token_hashes: dict[int, str] = {}
        """By holder: a seat's id, a pad's keeper, or a member's id."""
        self.tickets: dict[int, TicketIssued] = {}
        self.replaced: dict[str, int] = {}
        """The holder of each token hash that its owner has given up for another."""
        self._of_kind: Counter[str] = Counter()
        self._for_holder: Counter[tuple[str, int | None]] = Counter()

    @classmethod
    def stored_code(cls, typed: str) -> str | None:
        """The code under which a host would keep the room that was meant."""
        return read_code(typed)

    @property
    @abstractmethod
    def index_status(self) -> str:
        """What a store keeps beside the entries, to find rooms without replaying them."""

    @property
    @abstractmethod
    def names(self) -> list[str]: ...

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether nobody will come back to it except to look."""

    @property
    def wake_at(self) -> float | None:
        """When a host must open it though nobody asks. A store keeps this beside the entries."""
        return None

    def listing(self) -> Listing | None:
        return None

    def holder_of(self, caller: Caller) -> int:
        for holder, token_hash in self.token_hashes.items():
            if token_hash == caller.token_hash:
                return holder
        raise UnknownToken("bad_token")

    def successors(self) -> dict[str, str]:
        """For each replaced token hash, the one that works now."""
        now = self.token_hashes
        return {old: now[holder] for old, holder in self.replaced.items() if holder in now}

    def add(self, entries: Sequence[Entry], now: float) -> list[Row]:
        """Apply new entries. Nobody may see the result until the rows are stored."""
        for entry in entries:
            if entry.is_limited:
                self._check_limit(entry)
        rows = []
        for entry in entries:
            self.version, self.changed_at = self.version + 1, now
            self.made_at = self.made_at or now
            self._apply(entry)
            self._count(entry)
            rows.append(Row(self.version, now, entry.body()))
        return rows

    def replay(self, rows: Iterable[Row], now: float) -> None:
        """Apply stored entries. Any exception means that they are damaged."""
        for version, at, body in rows:
            if version != self.version + 1:
                raise ValueError(f"entry {self.version + 1} is missing")
            # Bots and timers count from the last entry, and would wait for a clock that ran ahead.
            self.version, self.changed_at = version, min(float(at), now)
            self.made_at = self.made_at or self.changed_at
            written = read_json(body.encode())
            entry = from_json(self.entry_types[written["kind"]], written)
            self._apply(entry)
            self._count(entry)

    def _check_limit(self, entry: Entry) -> None:
        """Each kind has its own, so a flood of one never stops a game from going on or ending."""
        made = self._of_kind[entry.kind]
        if entry.is_play:
            if made >= limits.ENTRIES_PER_ROOM:
                raise Conflict("too_many_changes", most=limits.ENTRIES_PER_ROOM)
        elif self._for_holder[entry.kind, entry.counted_for] >= limits.OTHER_ENTRIES_PER_SEAT:
            raise Conflict("too_many_alike", most=limits.OTHER_ENTRIES_PER_SEAT)
        elif made >= limits.OTHER_ENTRIES_PER_KIND:
            raise Conflict("too_many_alike", most=limits.OTHER_ENTRIES_PER_KIND)

    def _renew_limits(self, *entry_types: type[Entry]) -> None:
        for each in entry_types:
            del self._for_holder[each.kind, None]

    def _count(self, entry: Entry) -> None:
        if entry.is_limited:
            self._of_kind[entry.kind] += 1
            self._for_holder[entry.kind, entry.counted_for] += 1

    def _apply(self, entry: Entry) -> None:
        match entry:
            case TicketIssued():
                self.tickets[entry.holder] = entry
            case TokenReplaced(holder, token_hash):
                self.replaced[self.token_hashes[holder]] = holder
                self.token_hashes[holder] = token_hash
                self.tickets.pop(holder, None)
            case _:
                raise TypeError(entry)

    def _give_place(self, holder: int, token_hash: str) -> None:
        """Nothing that the last holder began may outlast them, or pass to the next."""
        self.token_hashes[holder] = token_hash
        self.tickets.pop(holder, None)
        self.replaced = {old: id_ for old, id_ in self.replaced.items() if id_ != holder}


def by_kind(*entry_types: type[Entry]) -> dict[str, type[Entry]]:
    return {each.kind: each for each in entry_types}
