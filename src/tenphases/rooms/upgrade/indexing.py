"""Rebuilding the store's index from rooms' entries, for rooms that were stored without one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from tenphases.engine.json_bytes import read_json
from tenphases.rooms.base.entries import Row
from tenphases.rooms.base.room import Room
from tenphases.rooms.base.store import Addition, IndexRow, Listing
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.tables.table import Table

_DAMAGED = "damaged"
_KINDS: dict[str, type[Room]] = {each.kind: each for each in (Table, Pad, Circle)}


def replayed(code: str, rows: Sequence[Row], now: float) -> Room:
    """Return the table, pad or circle that the rows describe. Damaged rows raise any exception."""
    room = _KINDS[read_json(rows[0].body.encode())["kind"]](code)
    room.replay(rows, now)
    return room


def indexed(
    codes: Iterable[str], rows_of: Callable[[str], Sequence[Row]], now: float
) -> Iterator[Addition]:
    """Yield what to store for each room: all its rows, with the index data rebuilt from them.

    For a game, that includes its row in its circle's list of games. A room that cannot be replayed
    is yielded too, with the status "damaged".
    """
    circle_of = lru_cache(maxsize=1_000)(lambda code: replayed(code, rows_of(code), now))
    for code in codes:
        rows = rows_of(code)
        try:
            room = replayed(code, rows, now)
            room.read_with(room.circle_id and circle_of(room.circle_id))
            addition = Addition(code, rows, room.index_row(), room.listing(0))
        except Exception:
            listing = None
            # List a damaged game too, so that its circle is kept in case it is ever repaired.
            with suppress(Exception):
                circle_id = read_json(rows[0].body.encode())["circle"]
                listing = Listing(circle_id, rows[0].at, _DAMAGED, "", None)
            addition = Addition(code, rows, IndexRow(_DAMAGED), listing)
        yield addition
