"""The interface of a store, which keeps rooms' entries and an index to list them without replay."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from tenphases.rooms.base.entries import Row

DELETED = "deleted"
"""The index status of a deleted room, which is erased once it is too old to restore.

A circle is kept for as long as it still has games.
"""
UNNAMED = "unnamed"
"""The index status of a circle with no name, which is erased once it has no games."""


class VersionConflict(Exception):
    """A commit failed because another writer changed one of its rooms first, or took its code."""


class Stage(StrEnum):
    """Whether a game is unfinished, over or deleted, which decides where its circle lists it."""

    UNFINISHED = "unfinished"
    OVER = "over"
    DELETED = "deleted"


class IndexRow(NamedTuple):
    """A room's row in the store's index: a few facts that are rewritten with each change."""

    status: str
    wake_at: float | None = None
    """The time at which the room must be loaded even if no request asks for it."""
    turn: int | None = None
    moved_at: float | None = None


class Listing(NamedTuple):
    """A game's row in its circle's list of games.

    It is rewritten only when it changes, and few moves change it.
    """

    circle: str
    made_at: float
    stage: str
    outline: str
    """The game's `Outline` (its seats and their progress), as JSON."""
    result: str | None
    """The game's outcome (winner, places, rounds) as JSON, for its circle's statistics.

    None if the game does not count in them, as when it is unfinished or deleted.
    """


class Addition(NamedTuple):
    """The new rows to store for one room, with the facts about it that the store indexes.

    If the rows start at version 1, storing them creates the room.
    """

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
    """The number of a circle's games, its cached tally (statistics), and a checksum to check it."""

    games: int
    checksum: int
    """A checksum of the games' results, which shows whether the cached statistics are stale."""
    tally: str | None
    """The circle's cached statistics (wins, streak and records) as JSON, or None if not cached."""


class Store(Protocol):
    is_shared: bool
    """Whether another process or browser tab may have written changes unknown to this one."""

    async def read(self, code: str, since: int) -> list[Row]:
        """Return the rows of the room `code`, from version `since` onwards."""

    async def versions(self, codes: Collection[str]) -> Mapping[str, int]:
        """Return the latest version of each of those rooms that exists."""

    async def commit(self, additions: Sequence[Addition]) -> None:
        """Store all of the additions, or none. Raise `VersionConflict` if a row exists already."""

    async def erase_old(self, status: str, before: float) -> int:
        """Erase the rooms with that `status` that last changed before that time. Return how many.

        A circle that still has games is kept.
        """

    async def games(
        self,
        circles: Collection[str],
        stages: Collection[Stage],
        count: int,
        start: int = 0,
        since: float = 0,
    ) -> Sequence[ListedGame]:
        """Return the games of those circles that are in one of those stages, the newest first.

        Only games made at or after the time `since` are listed. For each circle, skip the first
        `start` games and return at most `count`.
        """

    async def games_by_code(self, codes: Collection[str]) -> Sequence[ListedGame]: ...

    async def results(self, circle: str, since: float) -> Sequence[tuple[str, str]]:
        """Return (game code, result JSON) for the circle's games made since the time `since`.

        A game with no result is left out.
        """

    async def totals(self, circle: str, since: float) -> Totals:
        """Return the count and checksum of the circle's games made since the time `since`.

        Deleted games are not counted. The answer also holds the circle's cached tally.
        """

    async def keep_tally(self, circle: str, tally: str) -> None:
        """Cache a circle's tally (its statistics). Optional: it can be rebuilt from the results."""
