"""The registry of every kind of room, and of every operation (API call) that a backend offers.

The server's routes and limits, its OpenAPI description, the in-browser backend's dispatch and the
page's types are all derived from `OPERATIONS`.
"""

from typing import Any

from tenphases.rooms.base.declaration import Operation
from tenphases.rooms.base.display import Display
from tenphases.rooms.circles import (
    daily_operations,
    member_operations,
    moving_operations,
    own_games,
)
from tenphases.rooms.circles.circle_display import CircleDisplay
from tenphases.rooms.games import record_operations, rules_operations
from tenphases.rooms.pads import keeping_operations
from tenphases.rooms.pads import operations as pad_operations
from tenphases.rooms.pads.pad_display import PadDisplay
from tenphases.rooms.pads.views import PadView
from tenphases.rooms.tables import (
    ending_operations,
    latecomer_operations,
    lobby_operations,
    play_operations,
    seat_operations,
    solo_operations,
)
from tenphases.rooms.tables.table_display import TableDisplay
from tenphases.rooms.tables.views import TableView

KINDS: tuple[type[Display[Any]], ...] = (TableDisplay, PadDisplay, CircleDisplay)

# Moves are most of the traffic, and routes are tried in this order.
_GROUPS = (
    *(play_operations.group, own_games.group, lobby_operations.group, seat_operations.group),
    *(latecomer_operations.group, ending_operations.group),
    *(pad_operations.group, keeping_operations.group),
    *(member_operations.group, moving_operations.group, daily_operations.group),
    *(lobby_operations.circle_group, pad_operations.circle_group),
    *(solo_operations.group, record_operations.group, rules_operations.group),
)

OPERATIONS: dict[str, Operation] = {
    each.name: each for group in _GROUPS for each in group.operations
}

SOCKET_CALLS = {
    name: each for name, each in OPERATIONS.items() if each.answer in (TableView, PadView)
}
"""The operations that may be called over a room's WebSocket, by name.

They all answer with the room's view, so one message is both the answer and the update.
"""
