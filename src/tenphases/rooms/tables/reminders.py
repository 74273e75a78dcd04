"""The reminders due to people who are away from a table. A server sends them by Web Push."""

from collections.abc import Collection
from typing import NamedTuple

from tenphases.rooms.tables.table import Table


class Reminder(NamedTuple):
    number: int
    """A sequence number that rises through a game, so that a server sends each reminder once."""
    kind: str
    token_hash: str
    name: str


def reminders(table: Table, away: Collection[int]) -> list[Reminder]:
    """Return the "timed out" and "your turn" reminders for the seat ids in `away`, oldest first."""
    if not away:
        return []
    due, seat = [], table.on_turn
    if table.turns.last_timeout:
        turn, seat_id = table.turns.last_timeout
        if table.turns.timeouts[seat_id]:
            due.append((2 * turn + 2, "timed_out", seat_id))
    if seat and seat.id not in table.stand_ins:
        due.append((2 * table.turns.number + 1, "your_turn", seat.id))
    seats = [(number, kind, table.seat_with(id_)) for number, kind, id_ in due if id_ in away]
    return [Reminder(n, kind, s.token_hash, s.name) for n, kind, s in seats if s.token_hash]
