"""The commands that pass a seat to a bot, and back."""

from collections.abc import Collection

from tenphases.rooms.refusals import Conflict, Forbidden
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.tables.entries import StandInChanged
from tenphases.rooms.tables.table import Table


def hand_to_bot(table: Table, caller: Caller, seat_id: int, away: Collection[int]) -> Change:
    asker = table.holder_of(caller)
    table.number_of(seat_id)
    table.started()
    if seat_id in table.stand_ins:
        return []
    if seat_id != asker and seat_id not in away:
        raise Conflict("not_away")
    return [StandInChanged(seat_id, playing=True)]


def take_back(table: Table, caller: Caller, seat_id: int) -> Change:
    if table.holder_of(caller) != seat_id:
        raise Forbidden("not_your_seat")
    return [StandInChanged(seat_id, playing=False)] if seat_id in table.stand_ins else []
