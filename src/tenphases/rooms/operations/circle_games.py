"""Operations that make a circle's games, and a circle of a game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tenphases.engine.refusals import Refusal
from tenphases.rooms.circles import founding, seating
from tenphases.rooms.circles.circle import Circle, Roster
from tenphases.rooms.entries import Entry
from tenphases.rooms.game_room import GameRoom
from tenphases.rooms.host import Visit
from tenphases.rooms.operations.common import (
    WRITTEN_RULES,
    SettingsChange,
    read_rules,
    read_settings,
)
from tenphases.rooms.operations.declaration import Group
from tenphases.rooms.operations.in_circle import check_room_for_game, circle_of, roster_of
from tenphases.rooms.operations.rematches import NextRoom, visit_rematch
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.refusals import Forbidden
from tenphases.rooms.tables.entries import TableMade
from tenphases.rooms.tables.table import Table
from tenphases.text import say

G = TypeVar("G", bound=GameRoom)
_Enrolment = tuple[Visit[G], dict[int, int]]
"""A game, and the member that each of its seats becomes."""

group = Group("Circles", "/api")


@dataclass
class NewCircleTable:
    members: list[int]
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    settings: SettingsChange | None = None
    device: int | None = None
    hints_for: list[int] | None = None


@dataclass
class NewCirclePad:
    members: list[int]
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    guests: list[str] | None = None


@dataclass
class CircleOfTable:
    name: str | None = None


@dataclass
class CircleOfPad:
    seat: int
    name: str | None = None


@group.declare("POST", "/circles/{code}/tables", creates=True)
async def make_circle_table(visit: Visit[Circle], body: NewCircleTable) -> NextRoom:
    """A lobby with those `members` seated in that order, whose tokens work there. Those with no
    phone go to the `device` of that member, or else the caller's. Those in `hints_for` have hints
    whatever the `settings` say."""
    asker, roster = await _asker_and_roster(visit)
    lender = asker if body.device is None else body.device
    rules, settings = read_rules(body.rules), read_settings(body.settings)
    made, hinted = TableMade(rules, settings), body.hints_for or []
    entries = [made, *seating.seat_entries(roster, asker, body.members, lender, hinted)]
    return NextRoom(await visit.host.create(Table, entries))


@group.declare("POST", "/circles/{code}/pads", creates=True)
async def make_circle_pad(visit: Visit[Circle], body: NewCirclePad) -> NextRoom:
    """A pad of those `members` and then any `guests`, which the caller's token keeps."""
    asker, roster = await _asker_and_roster(visit)
    rules = read_rules(body.rules)
    entries = seating.pad_entries(roster, asker, body.members, body.guests or [], rules)
    return NextRoom(await visit.host.create(Pad, entries))


@group.declare("POST", "/tables/{code}/circle")
async def make_circle_of_table(visit: Visit[Table], body: CircleOfTable | None = None) -> NextRoom:
    """After the game, its people become a circle with the same tokens. Answers with its `code`."""
    name, held = _name(visit, body.name if body else None), await visit.read(founding.holdings)
    games: list[_Enrolment[Table]] = [(visit, {id_: id_ for id_ in held})]
    # A seat may have moved to another device in a rematch, and that token is the one to keep.
    while later := await visit_rematch(games[-1][0]):
        there = await later.read(founding.holdings)
        games.append((later, {id_: id_ for id_ in games[-1][1] if id_ in there}))
        held |= {id_: there[id_] for id_ in games[-1][1]}
    entries = await visit.read(lambda table, who: founding.from_table(table, who, name, held))
    return await _found(entries, games)


@group.declare("POST", "/pads/{code}/circle")
async def make_circle_of_pad(visit: Visit[Pad], body: CircleOfPad) -> NextRoom:
    """The pad's players become a circle, in which the keeper's token is that of `seat`."""
    name = _name(visit, body.name)
    entries = await visit.read(lambda pad, who: founding.from_pad(pad, who, name, body.seat))
    seats = await visit.read(lambda pad, _: {seat: seat for seat in pad.order})
    games: list[_Enrolment[Pad]] = [(visit, seats)]
    while later := await visit_rematch(games[-1][0]):
        moved = await later.read(lambda pad, _: pad.former_seats)
        seats = {seat: seats[former] for seat, former in enumerate(moved) if former in seats}
        games.append((later, seats))
    return await _found(entries, games)


async def _asker_and_roster(visit: Visit[Circle]) -> tuple[int, Roster]:
    asker = await visit.read(Circle.holder_of)
    await check_room_for_game(visit.host, visit.room.live.code)
    return asker, await roster_of(visit.room)


def _name(visit: Visit[G], typed: str | None) -> str:
    return say(visit.host.language, "serve.circle_name") if typed is None else typed


async def _found(entries: Sequence[Entry], games: Sequence[_Enrolment[G]]) -> NextRoom:
    """A game that has a circle keeps it, so two people who tap at once get the same one."""
    (visit, ids), *rematches = games
    host, before = visit.host, visit.room.live.circle
    if not await circle_of(host, visit.room):
        made = await host.create(Circle, entries)
        roster = await roster_of(await host.open(Circle, made))
        if (await visit.change(founding.enrol, roster, ids, before)).circle == made:
            for later, same in rematches:
                with suppress(Refusal):
                    await later.change(founding.enrol, roster, same, before)
        else:
            await host.discard(made, len(entries))
    circle = await circle_of(host, visit.room)
    if not circle or visit.token_hash not in circle.live.holders:
        raise Forbidden("members_only")
    return NextRoom(circle.live.public_code)
