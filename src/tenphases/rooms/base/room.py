"""The base class of tables, score pads and circles, whose state is rebuilt from stored entries.

A *command* is a function that takes a room and a `Caller`. It changes nothing itself, and returns a
`Change` or raises a refusal.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from tenphases.engine.json_bytes import read_json
from tenphases.rooms import limits
from tenphases.rooms.base.codes import read_code
from tenphases.rooms.base.entries import Attempted, Entry, Row
from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.base.refusals import Conflict
from tenphases.rooms.base.store import Addition, IndexRow, Listing

_SECONDS_A_DAY = 86_400


class Caller(NamedTuple):
    """The context of a command: who runs it, the time, a random generator, and who is present."""

    token_hash: str | None
    """The hash of the caller's token. None for a spectator, or when the room acts by itself."""
    now: float
    random: Random
    is_away: Callable[[int], bool]
    """A function that says whether a person id is away from the circle and from all its games."""
    attendance: Any = None
    """Who is present at this room, taken from its display. Its type depends on the kind of room."""


class NewRoom(NamedTuple):
    kind: type["Room"]
    code: str
    entries: Sequence[Entry]


Change = Sequence[Entry | NewRoom]
"""The type of a command's result: entries for the room or its circle, and any rooms to create.

All of them are stored in one commit.
"""


class Room(ABC):
    """The state of a table, a score pad or a circle, built by applying its entries in order."""

    kind: ClassVar[str]
    """The name of this type of room, which is also the `kind` of its first entry."""
    entry_types: ClassVar[Mapping[str, type[Entry]]]

    def __init__(self, code: str) -> None:
        self.code = code
        self.circle_id: str | None = None
        self.version = 0
        self.made_at = self.changed_at = 0.0
        self.attempts: dict[str, int | str] = {}
        self._day = 0.0
        self._of_kind: Counter[str] = Counter()
        self._for_each: Counter[tuple[str, int | None]] = Counter()

    @classmethod
    def stored_code(cls, typed: str) -> str | None:
        """Return the store's code for the room that a user `typed`, or None if it is no code."""
        return read_code(typed)

    @property
    @abstractmethod
    def is_hidden(self) -> bool:
        """Whether callers are told that the room does not exist: it is deleted, or is unnamed."""

    @abstractmethod
    def index_row(self) -> IndexRow: ...

    def read_with(self, circle: Any) -> None:
        """Give a game the current state of its circle, for looking up the game's people.

        Applying an entry never depends on the circle.
        """
        return

    def listing(self, changed_since: int) -> Listing | None:
        """Return a game's row for its circle's list of games, if the row needs to be rewritten.

        Return None if the row last changed before version `changed_since`, or this is no game.
        """
        return None

    def add(self, entries: Sequence[Entry], now: float) -> Addition:
        """Apply new entries to the room, and return the rows to store.

        Nobody may be shown the changed room until they are stored. Raise `Conflict` if an entry is
        over a daily limit.
        """
        self._start_day(now)
        for entry in entries:
            if entry.is_limited:
                self._check_limit(entry)
        rows = []
        for entry in entries:
            self._begin_row(now)
            self._take(entry)
            rows.append(Row(self.version, now, entry.body()))
        return Addition(self.code, rows, self.index_row(), self.listing(rows[0].version))

    def replay(self, rows: Iterable[Row], now: float) -> None:
        """Apply stored rows to the room, in order. Any exception means that they are damaged."""
        for version, at, body in rows:
            if version != self.version + 1:
                raise ValueError(f"entry {self.version + 1} is missing")
            # Cap the time at now: bots and timers count from the last entry, and would stall if a
            # clock that ran ahead had dated it in the future.
            self._begin_row(min(float(at), now))
            written = read_json(body.encode())
            for each in written if type(written) is list else [written]:
                self._take(from_json(self.entry_types[each["kind"]], each))

    @abstractmethod
    def _apply(self, entry: Entry) -> None: ...

    def _begin_row(self, at: float) -> None:
        self.version, self.changed_at = self.version + 1, at
        self.made_at = self.made_at or at

    def _take(self, entry: Entry) -> None:
        if isinstance(entry, Attempted):
            self.attempts[entry.attempt_hash] = entry.made
            return
        self._apply(entry)
        if entry.is_limited:
            self._start_day(self.changed_at)
            self._of_kind[entry.kind] += 1
            self._for_each[entry.kind, entry.counted_for] += 1

    def _start_day(self, now: float) -> None:
        """Reset the daily counts of entries on a new day, so that no limit is used up for good."""
        if (day := now // _SECONDS_A_DAY) != self._day:
            self._day, self._of_kind, self._for_each = day, Counter(), Counter()

    def _check_limit(self, entry: Entry) -> None:
        # Each kind has its own limit, so a flood of one never stops a game from going on or ending.
        if self._for_each[entry.kind, entry.counted_for] >= limits.CHANGES_A_DAY_EACH:
            raise Conflict("too_many_alike", most=limits.CHANGES_A_DAY_EACH)
        if self._of_kind[entry.kind] >= limits.CHANGES_A_DAY:
            raise Conflict("too_many_alike", most=limits.CHANGES_A_DAY)

    def _renew_limits(self, counted_for: int | None, kinds: Collection[type[Entry]]) -> None:
        for each in kinds:
            del self._for_each[each.kind, counted_for]
