"""The kinds of room."""

from typing import Any

from tenphases.engine.json_bytes import read_json
from tenphases.rooms.circles.live import LiveCircle
from tenphases.rooms.entries import Row
from tenphases.rooms.live import LiveRoom
from tenphases.rooms.pads.live import LivePad
from tenphases.rooms.tables.live import LiveTable

KINDS: dict[str, type[LiveRoom[Any]]] = {
    each.room_type.kind: each for each in (LiveTable, LivePad, LiveCircle)
}


def is_other_kind(first: Row, kind: str) -> bool:
    """A pad's code may be asked for as a table's. An unreadable first entry is damage instead."""
    try:
        return read_json(first.body.encode())["kind"] in KINDS.keys() - {kind}
    except (ValueError, LookupError, TypeError):
        return False
