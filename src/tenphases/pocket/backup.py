"""Putting back a game from a file of saved games. Nothing that the device holds is ever lost."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from tenphases.engine.json_bytes import read_json
from tenphases.pocket.encoding import encode
from tenphases.pocket.store import Store
from tenphases.rooms import limits
from tenphases.rooms.codes import new_code
from tenphases.rooms.entries import Row
from tenphases.rooms.game_room import InCircle
from tenphases.rooms.json_types import from_json, write_json
from tenphases.rooms.kinds import KINDS
from tenphases.rooms.refusals import Damaged
from tenphases.rooms.room import Room


@dataclass
class SavedEntry:
    at: float
    body: str


@dataclass
class SavedRoom:
    code: str
    kind: str
    tokens: list[str]
    entries: list[SavedEntry]


@dataclass
class Restored:
    code: str
    is_new: bool
    """False if the device had all of it already."""


async def restore(written: bytes, circles: Mapping[str, str], store: Store, now: float) -> Restored:
    """`circles` has the new id of each of the file's circles that was kept as a copy. Its games
    go with the copy, since the members' ids mean other people in the device's own."""
    try:
        saved = from_json(SavedRoom, read_json(written))
        rows = [
            Row(n, each.at, _moved(each.body, circles)) for n, each in enumerate(saved.entries, 1)
        ]
        room = _replayed(saved, rows, now)
    except Exception as error:
        raise Damaged("damaged") from error
    for token in saved.tokens:
        store.keep_token(token)
    # A game that went another way here is kept twice. Its second code follows from its entries,
    # so that restoring the file again adds nothing.
    code, other_codes = saved.code, Random(repr(rows))
    while True:
        stored = await store.read(code)
        if any(here.body != there.body for here, there in zip(stored, rows, strict=False)):
            code = new_code(other_codes, room.code_length)
        elif len(stored) >= len(rows):
            return Restored(code, is_new=False)
        elif await store.append(code, room, rows[len(stored) :]):
            return Restored(code, is_new=True)


def _moved(body: str, circles: Mapping[str, str]) -> str:
    entry = read_json(body.encode()) if circles else {}
    if entry.get("kind") == InCircle.kind and entry["circle"] in circles:
        return write_json(entry | {"circle": circles[entry["circle"]]})
    return body


def _replayed(saved: SavedRoom, rows: list[Row], now: float) -> Room:
    live = KINDS[saved.kind](saved.code, encode, now)
    if live.room_type.stored_code(saved.code) != saved.code or len(rows) > limits.ENTRIES_PER_ROOM:
        raise ValueError("not a room")
    room: Room = live.room_type()
    room.replay(rows, now)
    if not live.refresh(room, (), now):  # it must also be fit to show
        raise ValueError("no entries")
    return room
