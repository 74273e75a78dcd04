"""The commands that pass a seat to a bot, and back."""

from collections.abc import Collection

from tenphases.rooms.refusals import Conflict, Forbidden
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.status import Status
from tenphases.rooms.tables import lobby
from tenphases.rooms.tables.entries import GameEnded, ProgramChanged, SeatGivenUp, StandInChanged
from tenphases.rooms.tables.seat import STAND_IN_LEVEL
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tokens import is_held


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


def leave(table: Table, caller: Caller) -> Change:
    """The last person to leave a game ends it."""
    holder = table.holder_of(caller)
    if table.status is Status.LOBBY:
        return lobby.unseat(table, caller, holder)
    if table.is_over:
        return []
    table.check_may_leave(caller)
    is_last = sum(map(is_held, table.token_hashes.values())) == 1
    return [GameEnded() if is_last else SeatGivenUp(holder, STAND_IN_LEVEL)]


def tell_of_program(table: Table, caller: Caller, playing: bool) -> Change:
    seat_id = table.holder_of(caller)
    return [ProgramChanged(seat_id, playing)] if playing != (seat_id in table.programs) else []
