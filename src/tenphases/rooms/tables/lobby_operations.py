"""API operations that create a table, seat its players and start its game."""

from dataclasses import dataclass, field
from typing import Any

from tenphases.rooms.base.declaration import Cost, Group, Repeatable
from tenphases.rooms.base.json_types import Encoded, to_json
from tenphases.rooms.base.request import Request, Visit
from tenphases.rooms.base.tokens import hash_token
from tenphases.rooms.circles import game_steps
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.game_steps import MadeGame, NextRoom
from tenphases.rooms.games.written import WRITTEN_RULES, read_rules
from tenphases.rooms.tables import lobby, seats
from tenphases.rooms.tables.entries import TableMade
from tenphases.rooms.tables.latecomers import Start
from tenphases.rooms.tables.lobby import SeatChange
from tenphases.rooms.tables.settings import SettingsChange, read_settings
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.views import TableView
from tenphases.text import say

group = Group("The lobby", "/api/tables")
circle_group = Group("Circles", "/api/circles")


@dataclass
class NewTable(Repeatable):
    name: str
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    settings: SettingsChange | None = None


@dataclass
class NewScreenTable(Repeatable):
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    settings: SettingsChange | None = None


@dataclass
class NewCircleTable(Repeatable):
    members: list[int]
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    settings: SettingsChange | None = None
    device: int | None = None
    hints_for: list[int] | None = None


@dataclass
class TableChange:
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    settings: SettingsChange | None = None
    order: list[int] | None = None


@dataclass
class NewSeat(Repeatable, Start):
    name: str | None = None
    bot: str | None = None
    member: int | None = None


@dataclass
class AddedSeat:
    seat: int
    id: int


@dataclass
class NewcomersSeat(AddedSeat):
    token: str


@group.declare("POST", creates=True, cost=Cost.NEW_ROOM, needs_password=True)
async def make_table(request: Request, body: NewTable) -> MadeGame:
    """Create a table with the caller as host in seat 0. Return its `code` and their `token`."""
    token, settings, rules = (
        request.new_token(),
        read_settings(body.settings),
        read_rules(body.rules),
    )
    person = game_steps.first_person(body.name, token)
    return await game_steps.found_circle(
        request,
        token,
        person,
        lambda circle_id: [TableMade(circle_id, rules, settings), lobby.first_seat(person)],
        Table,
    )


@group.declare("POST", "/screen", creates=True, cost=Cost.NEW_ROOM, needs_password=True)
async def make_screen_table(request: Request, body: NewScreenTable) -> MadeGame:
    """Create an empty lobby to show on a shared big screen, and return its `code` and a `token`.

    The token owns the table but has no seat. The first person to sit down is the host.
    """
    token = request.new_token()
    rules, settings = read_rules(body.rules), read_settings(body.settings)
    screen = game_steps.first_person(say(request.language, "serve.screen_name"), token)
    return await game_steps.found_circle(
        request,
        token,
        screen,
        lambda circle_id: [TableMade(circle_id, rules, settings, screen.id, screen=True)],
        Table,
        is_screen=True,
    )


@circle_group.declare("POST", "/{code}/tables", creates=True, cost=Cost.NEW_ROOM)
async def make_circle_table(visit: Visit[Circle], body: NewCircleTable) -> NextRoom:
    """Create a lobby for a circle (a group of friends), and return its `code`.

    The `members` are seated in the given order. Members with no phone play on the phone of the
    member whose id is `device`, or else on the caller's. Members in `hints_for` may have hints
    whatever `settings` says.
    """
    made = TableMade(visit.room.code, read_rules(body.rules), read_settings(body.settings))
    choices = made, body.members, body.device, body.hints_for or []
    return await game_steps.make_circle_game(
        visit, Table, lambda circle, caller: lobby.circle_table_entries(circle, caller, *choices)
    )


@group.declare("POST", "/{code}/seats", creates=True)
async def add_seat(visit: Visit[Table], body: NewSeat) -> NewcomersSeat | AddedSeat:
    """Add a seat to the table, and return its number (`seat`) and its `id`.

    Give `name` to join as a new person and get a `token`. The host gives `bot`, a level, to add a
    bot. Give `member`, a person's id in the table's circle (its group of players), to seat yourself
    or, if you are a member of that circle, another member.

    Once the game is in play only the host may add a seat. `head_start` and `points` then default to
    the values in the table's `offer` field, and `replaces` takes over the bot's seat with that id.
    """
    request, token, start = visit.request, None, body.start
    if body.member is not None:
        seat_id = await visit.make(lobby.seat_member, body.member, start)
    elif body.bot is not None:
        seat_id = await visit.make(lobby.seat_bot, body.name, body.bot, request.language, start)
    else:
        token = request.new_token()
        seat_id = await visit.make(lobby.seat_newcomer, body.name or "", hash_token(token), start)
        visit.room.note_call(hash_token(token))
    number = await visit.read(lambda table, _: table.number_of(seat_id))
    return NewcomersSeat(number, seat_id, token) if token else AddedSeat(number, seat_id)


@group.declare("PATCH", "/{code}/seats/{seat_id}")
async def change_seat(visit: Visit[Table], seat_id: int, body: SeatChange) -> Encoded[TableView]:
    """Change a seat's `name`, `look` or `head_start` in the lobby.

    A person may change their own name and look. The host may rename any seat and change the look of
    any seat but a circle member's. Only the host may set `head_start`.
    """
    await visit.change(lobby.change_seat, seat_id, body)
    return visit.view()


@group.declare("DELETE", "/{code}/seats/{seat_id}")
async def remove_seat(visit: Visit[Table], seat_id: int) -> None:
    """Remove a seat from the lobby. Anyone may remove their own, and the host may remove others.

    If the owner leaves and no other person is seated, the table is deleted.
    """
    await visit.change(seats.unseat, seat_id)


@group.declare("PUT", "/{code}/seats/{seat_id}/hints")
async def allow_hints(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """Allow hints for one person's seat, whatever the table's `settings` say.

    Only the host may do this.
    """
    await visit.change(lobby.allow_hints, seat_id, True)
    return visit.view()


@group.declare("DELETE", "/{code}/seats/{seat_id}/hints")
async def withdraw_hints(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """Withdraw one seat's own permission for hints, so that the table's `settings` decide again.

    Only the host may do this.
    """
    await visit.change(lobby.allow_hints, seat_id, False)
    return visit.view()


@group.declare("PATCH", "/{code}")
async def change_table(visit: Visit[Table], body: TableChange) -> Encoded[TableView]:
    """Change the table's `settings`, or in the lobby its `rules` or the `order` of its seat ids.

    Only the host may do this.
    """
    rules = None if body.rules is None else read_rules(body.rules)
    await visit.change(lobby.arrange, rules, body.order, to_json(body.settings) or {})
    return visit.view()


@group.declare("POST", "/{code}/start")
async def start_game(visit: Visit[Table]) -> Encoded[TableView]:
    """Start the game and deal the first round. Only the host may do this."""
    await visit.change(lobby.start)
    return visit.view()
