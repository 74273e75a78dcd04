"""What a backend's store must do: keep rooms' entries, and an index that spares replaying them."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from tenphases.rooms.base.entries import Row

DELETED = "deleted"
UNNAMED = "unnamed"
"""Two statuses in the index. A room that has one is erased in time, unless it still has games."""


class VersionConflict(Exception):
    """Another writer has changed one of the rooms first, or has taken its code."""


class Stage(StrEnum):
    """Which of its circle's lists a game is in."""

    UNFINISHED = "unfinished"
    OVER = "over"
    DELETED = "deleted"


class IndexRow(NamedTuple):
    """What is kept beside a room's entries, and rewritten with each change."""

    status: str
    wake_at: float | None = None
    """When the room must be opened though nobody asks for it."""
    turn: int | None = None
    moved_at: float | None = None


class Listing(NamedTuple):
    """A game in its circle's list. It is rewritten only when it changes, which few moves do."""

    circle: str
    made_at: float
    stage: str
    outline: str
    result: str | None
    """Both are JSON."""


class Addition(NamedTuple):
    """New rows of one room. Version 1 makes the room."""

    code: str
    rows: Sequence[Row]
    index_row: IndexRow
    listing: Listing | None = None


class ListedGame(NamedTuple):
    code: str
    circle: str
    outline: str
    turn: int | None
    moved_at: float


class Totals(NamedTuple):
    games: int
    checksum: int
    """Of their results."""
    tally: str | None
    """The last one kept."""


class Store(Protocol):
    is_shared: bool
    """Whether another process or tab may have written what this one has not yet heard of."""

    async def read(self, code: str, since: int) -> list[Row]:
        """Return the room's rows from that version on."""

    async def versions(self, codes: Collection[str]) -> Mapping[str, int]:
        """Return the latest version of each of those rooms that exists."""

    async def commit(self, additions: Sequence[Addition]) -> None:
        """Store all of the additions, or none. Raise `VersionConflict` if a row exists already."""

    async def erase_old(self, status: str, before: float) -> int:
        """Erase the rooms of that status that last changed before then, and have no games."""

    async def games(
        self,
        circles: Collection[str],
        stages: Collection[Stage],
        count: int,
        start: int = 0,
        since: float = 0,
    ) -> Sequence[ListedGame]:
        """Return a page of each circle's games that were made since then, the newest first."""

    async def games_by_code(self, codes: Collection[str]) -> Sequence[ListedGame]: ...

    async def results(self, circle: str, since: float) -> Sequence[tuple[str, str]]:
        """Return the code and the result of each game that has one."""

    async def totals(self, circle: str, since: float) -> Totals:
        """Count the games that are not deleted."""

    async def keep_tally(self, circle: str, tally: str) -> None:
        """Cache the tally. Optional, since it can be rebuilt from the results."""
