"""Turning the people of a game into a circle. Each token there becomes a member's token."""

from tenphases.rooms.circles.circle import Roster
from tenphases.rooms.circles.entries import MemberJoined
from tenphases.rooms.circles.members import first_entry
from tenphases.rooms.entries import Entry
from tenphases.rooms.game_room import Device, GameRoom, InCircle, MemberSeat
from tenphases.rooms.pads.pad import KEEPER, Pad
from tenphases.rooms.refusals import Conflict, NotFound
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tokens import is_held, unheld_hash


def from_table(table: Table, caller: Caller, name: str) -> list[Entry]:
    """A member's id is their seat's."""
    founder = table.holder_of(caller)
    if not table.is_over:
        raise Conflict("not_over")
    people = [
        MemberJoined(id_, table.name_of(id_), table.looks[id_], token_hash)
        for id_, token_hash in sorted(table.token_hashes.items())
        if is_held(token_hash)
    ]
    made = first_entry(name, founder, caller.random)
    return [made, *people, *table.carried_handovers(caller.now)]


def from_pad(pad: Pad, caller: Caller, name: str, own_seat: int) -> list[Entry]:
    """A member's id is their seat. Only the keeper has a phone so far."""
    token_hash = pad.token_hashes[pad.holder_of(caller)]
    if own_seat not in range(len(pad.players)):
        raise NotFound("no_such_seat")
    people = [
        MemberJoined(n, player, pad.looks[n], token_hash if n == own_seat else unheld_hash(n))
        for n, player in enumerate(pad.players)
    ]
    return [first_entry(name, own_seat, caller.random), *people]


def enrol(game: GameRoom, _: Caller, roster: Roster, in_place_of: str | None) -> Change:
    """Of circles made at the same time, the first stays. A rematch already made joins it too."""
    if game.circle != in_place_of:
        return []
    if isinstance(game, Pad):
        people = [m for m in roster.members.values() if game.players[m.id : m.id + 1] == [m.name]]
        holders = [(KEEPER, roster.members[roster.founder])]
    else:
        people = [m for m in roster.members.values() if game.token_hashes.get(m.id) == m.token_hash]
        holders = [(member.id, member) for member in people]
    seats = tuple(MemberSeat(member.id, member.id, member.look) for member in people)
    devices = tuple(Device(id_, m.id, m.token_hash, "", m.claimed_until) for id_, m in holders)
    return [InCircle(roster.circle, roster.version, seats, devices)]
