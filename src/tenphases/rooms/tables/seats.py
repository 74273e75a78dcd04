"""Commands that hand a seat to a bot, a program or another person's phone, or give it up."""

from tenphases.engine.rules import FEWEST_PLAYERS
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.entries import FounderChanged
from tenphases.rooms.circles.game import GameDeleted
from tenphases.rooms.circles.seating import Power, Seat
from tenphases.rooms.games.status import Status
from tenphases.rooms.tables import latecomers, lobby
from tenphases.rooms.tables.entries import (
    CompanionChanged,
    GameEnded,
    ProgramChanged,
    SeatLeft,
    StandInChanged,
)
from tenphases.rooms.tables.table import Table


def hand_to_bot(table: Table, caller: Caller, seat_id: int) -> Change:
    """Have a bot play a seat for now. Raise `Conflict` unless it is the caller's or is away."""
    asker = table.seat_of(caller)
    table.number_of(seat_id)
    table.started()
    if seat_id in table.asked_stand_ins:
        return []
    if seat_id != asker.id and seat_id not in caller.attendance.away:
        raise Conflict("not_away")
    return [StandInChanged(seat_id, playing=True)]


def take_from_bot(table: Table, caller: Caller, seat_id: int) -> Change:
    if table.seat_of(caller).id != seat_id:
        raise Forbidden("not_your_seat")
    return [StandInChanged(seat_id, playing=False)] if seat_id in table.asked_stand_ins else []


def tell_of_program(table: Table, caller: Caller, playing: bool) -> Change:
    """Record whether the caller's seat is played by a program of their own."""
    seat = table.seat_of(caller)
    holding = table.circle.people[person_at(table, seat.id)].holding if playing else None
    return [ProgramChanged(seat.id, holding)] if playing != seat.is_program else []


def change_companion(table: Table, caller: Caller, seat_id: int, companion_id: int) -> Change:
    """As the host, choose whose phone plays the seat of a person who has no phone.

    The new companion sees the current hand only if the caller could see it, and otherwise plays
    from the next deal.
    """
    host, circle, seat = table.check_host(caller), table.circle, table.seat_with(seat_id)
    person, companion = circle.people[person_at(table, seat_id)], circle.person(companion_id)
    if person.token_hash:
        raise Conflict("has_own_phone", name=seat.name)
    if companion.token_hash is None:
        raise Conflict("member_has_no_phone", name=companion.name)
    if companion.id == seat.phone:
        return []
    sees_it = (
        seat.phone in (host, circle.asker(caller).id) and seat_id not in table.seating.hidden_hands
    )
    return [CompanionChanged(seat_id, companion.id, covers=not sees_it)]


def unseat(table: Table, caller: Caller, seat_id: int) -> Change:
    """Remove a seat from the lobby, or delete the table if its owner is the last to leave."""
    asker, seat = lobby.check_may_change_seat(table, caller, seat_id), table.seat_with(seat_id)
    if seat is table.seating.owner_seat:  # the next owner could delete the table
        table.check_power(caller, Power.DELETE)
        if table.seating.held == [seat]:
            return [GameDeleted(asker)]
    return _leaving(table, seat, by=None if asker == seat.person else asker)


def leave(table: Table, caller: Caller, to_bot: bool, may_end: bool) -> Change:
    """Give up the caller's seat: to a bot if `to_bot`, or else it is not dealt in again.

    If no other person stays, a game in play ends, and a lobby that the caller owns is deleted. With
    `may_end`, the game also ends if only one player would be left.
    """
    person, held = person_at(table, table.seat_of(caller).id), table.seating.held
    own = [seat for seat in held if seat.person == person]  # after a merge there may be two
    if table.status.is_over:
        return []
    if not any(table.stays(seat) for seat in held if seat not in own):
        if table.status is Status.PLAYING:
            return [GameEnded(person)]
        if table.seating.owner == person:
            return [GameDeleted(person)]
    going = [s for s in own if table.status is Status.PLAYING and not (to_bot and table.stays(s))]
    if (
        going
        and may_end
        and sum(table.stays(s) for s in table.seats if s not in going) < FEWEST_PLAYERS
    ):
        return [GameEnded(person)]
    if going:
        latecomers.check_may_go(table, going)
    return [entry for seat in own for entry in _leaving(table, seat, None, seat in going or None)]


def person_at(table: Table, seat_id: int) -> int:
    """Return the id of the person in that seat. Raise `NotFound` if a bot holds the seat."""
    if (person := table.seat_with(seat_id).person) is None:
        raise NotFound("no_such_seat")
    return person


def _leaving(table: Table, seat: Seat, by: int | None, no_bot: bool | None = None) -> list[Entry]:
    circle = table.circle
    named = None if seat.taken.person is None else circle.people[seat.taken.person]
    holding = named.undoable_holding if named else None
    entries: list[Entry] = [SeatLeft(seat.id, by, holding, no_bot)]
    # Until a circle is named, its founder is whoever owns its first game.
    if seat.person == circle.founder and circle.first_game == table.code and not circle.was_named:
        heirs = sorted((s.id, s.phone) for s in table.seats if s.phone not in (None, seat.person))
        entries += [FounderChanged(phone or 0) for _, phone in heirs[:1]]
    return entries
