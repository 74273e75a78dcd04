"""Turning the people of a game into a circle. Each token there becomes a member's token.

A member's id is that of their seat at the table, or their seat on the pad.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tenphases.rooms.circles.circle import Roster
from tenphases.rooms.circles.entries import MemberJoined
from tenphases.rooms.circles.members import first_entry
from tenphases.rooms.claimable import HandedOver
from tenphases.rooms.entries import Entry
from tenphases.rooms.game_room import Device, GameRoom, InCircle, MemberSeat
from tenphases.rooms.pads.pad import KEEPER, Pad
from tenphases.rooms.refusals import Conflict, NotFound
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tokens import is_held, unheld_hash


class Holding(NamedTuple):
    token_hash: str
    handovers: list[HandedOver]


def holdings(table: Table, caller: Caller) -> dict[int, Holding]:
    """By seat id."""
    handovers = table.carried_handovers(caller.now)
    return {
        id_: Holding(token_hash, [each for each in handovers if each.id == id_])
        for id_, token_hash in sorted(table.token_hashes.items())
        if is_held(token_hash) and (id_ not in table.programs or token_hash == caller.token_hash)
    }


def from_table(table: Table, caller: Caller, name: str, held: Mapping[int, Holding]) -> list[Entry]:
    entries: list[Entry] = [first_entry(name, table.holder_of(caller), caller.random)]
    if not table.is_over:
        raise Conflict("not_over")
    for id_, (token_hash, handovers) in held.items():
        entries += [MemberJoined(id_, table.name_of(id_), table.looks[id_], token_hash), *handovers]
    return entries


def from_pad(pad: Pad, caller: Caller, name: str, own_seat: int) -> list[Entry]:
    """Only the keeper has a phone so far."""
    token_hash = pad.token_hashes[pad.holder_of(caller)]
    if own_seat not in pad.order:
        raise NotFound("no_such_seat")
    people = [
        MemberJoined(n, player, pad.looks[n], token_hash if n == own_seat else unheld_hash(n))
        for n, player in enumerate(pad.players)
        if n in pad.order
    ]
    return [first_entry(name, own_seat, caller.random), *people]


def enrol(
    game: GameRoom, _: Caller, roster: Roster, ids: Mapping[int, int], in_place_of: str | None
) -> Change:
    """Of circles made at the same time, the first stays."""
    if game.circle != in_place_of:
        return []
    is_pad = isinstance(game, Pad)
    seats = tuple(
        MemberSeat(id_, member, roster.members[member].look)
        for id_, member in ids.items()
        if id_ in game.looks
    )
    owners = {KEEPER: roster.founder} if is_pad else ids
    # With the tokens that the game has. It takes the circle's when it next follows it.
    held = game.token_hashes
    devices = tuple(Device(id_, member, held[id_]) for id_, member in owners.items() if id_ in held)
    return [InCircle(roster.circle, roster.version, seats, devices)]
