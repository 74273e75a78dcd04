"""Everything that a page or a script can ask of a host, each declared once.

The server's routes, its OpenAPI description, the pocket host's dispatch and the page's types all
follow from `OPERATIONS`.
"""

from tenphases.rooms.operations import (
    circle_games,
    circles,
    general,
    lobby,
    pads,
    play,
    records,
    seats,
    summaries,
)
from tenphases.rooms.operations.declaration import Operation

OPERATIONS: dict[str, Operation] = {
    operation.name: operation
    # Moves are most of the traffic, and routes are tried in this order.
    for module in (play, lobby, seats, pads, summaries, circles, circle_games, records, general)
    for operation in module.group.operations
}
