"""Restoring rooms from a backup file into the browser's storage, without losing any stored room."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tenphases.engine.json_bytes import read_json
from tenphases.pocket.store import Store, in_todays_format
from tenphases.rooms.base.codes import new_code
from tenphases.rooms.base.entries import Row
from tenphases.rooms.base.json_types import encode, from_json, write_json
from tenphases.rooms.base.room import Room
from tenphases.rooms.base.store import Addition, VersionConflict
from tenphases.rooms.limits import MOVES_PER_TABLE
from tenphases.rooms.operations import KINDS
from tenphases.rooms.upgrade.indexing import replayed


@dataclass
class SavedEntry:
    at: float
    body: str


@dataclass
class SavedRoom:
    code: str
    tokens: list[str]
    entries: list[SavedEntry]


@dataclass
class Restored:
    """The outcome of restoring a backup file, as counts.

    Games and named circles (groups of friends) are each counted as newly restored or as already
    present. `damaged` counts those of either kind that could not be read.
    """

    restored: int = 0
    restored_circles: int = 0
    present: int = 0
    present_circles: int = 0
    damaged: int = 0


@dataclass
class _Sound:
    """A room from the backup file that is not damaged: it can be replayed and displayed."""

    room: Room
    rows: list[Row]


async def restore(written: bytes, store: Store, now: float) -> Restored:
    """Restore the games and circles (groups of players) of a backup file, and count them.

    `written` is the file: a JSON list of `SavedRoom`s. Each circle is stored in one commit together
    with its games.
    """
    counts, rooms = Restored(), {}
    for each in read_json(written):
        try:
            saved = from_json(SavedRoom, each)
        except ValueError:
            counts.damaged += 1
            continue
        rooms[saved.code] = [Row(n, e.at, e.body) for n, e in enumerate(saved.entries, 1)]
        for token in saved.tokens:
            store.keep_token(token)
    families = _families(rooms := in_todays_format(rooms, now), now)
    counts.damaged += len(rooms) - sum(map(len, families))
    for family in families:
        while not await _restore_family(family, store, counts):
            pass
    return counts


def _families(rooms: dict[str, list[Row]], now: float) -> list[list[_Sound]]:
    """Return a list for each circle (group of players): the circle, followed by its games.

    `rooms` has the stored rows of each circle or game, by its code. Damaged ones are left out.
    """
    families = defaultdict[str, list[_Sound]](list)
    displays = {each.room_type.kind: each for each in KINDS}
    for code, rows in sorted(rooms.items(), key=lambda each: -len(each[0])):  # circles first
        try:
            room = replayed(code, rows, now)
            if room.stored_code(code) != code or len(rows) > 2 * MOVES_PER_TABLE:
                continue
            room.read_with(room.circle_id and families[room.circle_id][0].room)
            displays[room.kind](code, encode, now).refresh(room, (), now)
            room.listing(0)
        except Exception:
            continue
        families[room.circle_id or code].append(_Sound(room, rows))
    return [each for each in families.values() if each]


async def _restore_family(family: list[_Sound], store: Store, counts: Restored) -> bool:
    """Store what the device lacks of `family`, and add what was found to `counts`.

    `family` is a circle (a group of players) followed by its games, from a backup file. Return
    False, having stored nothing, if another browser tab wrote to one of them first.
    """
    circle, *games = family
    additions: list[Addition | None] = [None] * len(family)
    if not all([await _is_here(each, store) for each in family]):
        circle_id, additions[0] = await _destination(circle, circle.room.code, store)
        # If the circle is restored under a new id, its games are copied too: in the device's own
        # circle, the same person ids may mean other people.
        for number, game in enumerate(games, 1):
            _, additions[number] = await _destination(game, circle_id, store)
    try:
        if new := [each for each in additions if each]:
            await store.commit(new)
    except VersionConflict:
        return False
    if not circle.room.is_hidden:
        counts.restored_circles += additions[0] is not None
        counts.present_circles += additions[0] is None
    shown = [
        each for game, each in zip(games, additions[1:], strict=True) if not game.room.is_hidden
    ]
    counts.restored += len(shown) - shown.count(None)
    counts.present += shown.count(None)
    return True


async def _is_here(saved: _Sound, store: Store) -> bool:
    """Return whether the device already has every row of the room, and has not deleted it since.

    Rows are compared by their times, which a format upgrade never changes.
    """
    stored = await store.read(saved.room.code)
    is_same = [row.at for row in stored[: len(saved.rows)]] == [row.at for row in saved.rows]
    return is_same and not _is_deleted_since(saved, stored)


async def _destination(saved: _Sound, circle_id: str, store: Store) -> tuple[str, Addition | None]:
    """Return the code under which to restore a backed-up room, and the rows to add there.

    The rows are None if the device already has them all. The code is a new one if the device's room
    has a different history, or has since been deleted.
    """
    room, rows = saved.room, saved.rows
    if room.circle_id not in (None, circle_id):
        first = read_json(rows[0].body.encode()) | {"circle": circle_id}
        rows = [rows[0]._replace(body=write_json(first)), *rows[1:]]
    # A room that went another way here is kept twice. Its second code follows from its entries,
    # so that restoring the file again adds nothing.
    code, other_codes = room.code, Random(repr(rows))
    while True:
        stored = await store.read(code)
        differs = any(here.body != there.body for here, there in zip(stored, rows, strict=False))
        if differs or _is_deleted_since(saved, stored):
            code = new_code(other_codes, len(code))
        elif len(stored) >= len(rows):
            return code, None
        else:
            listing = (listing := room.listing(0)) and listing._replace(circle=circle_id)
            return code, Addition(code, rows[len(stored) :], room.index_row(), listing)


def _is_deleted_since(saved: _Sound, stored: Sequence[Row]) -> bool:
    """Return whether the room is live in the backup, but was later deleted on this device."""
    later = [read_json(row.body.encode()) for row in stored[len(saved.rows) :]]
    kinds = [e["kind"] for e in later if type(e) is dict and e["kind"] in ("deleted", "restored")]
    return kinds[-1:] == ["deleted"] and not saved.room.is_hidden
