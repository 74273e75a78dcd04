"""Operations that make a table, fill it and start it."""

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
    """Answers with the table's `code`, and the `token` of seat 0, the host."""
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
    """An empty lobby for a big screen. The `token` owns it with no seat, and the first person to
    sit down hosts."""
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
    """A lobby with those `members` seated in that order. Those with no phone play on the `device`
    of that member, or else the caller's. Those in `hints_for` have hints whatever the `settings`
    say."""
    made = TableMade(visit.room.code, read_rules(body.rules), read_settings(body.settings))
    choices = made, body.members, body.device, body.hints_for or []
    return await game_steps.make_circle_game(
        visit, Table, lambda circle, caller: lobby.circle_table_entries(circle, caller, *choices)
    )


@group.declare("POST", "/{code}/seats", creates=True)
async def add_seat(visit: Visit[Table], body: NewSeat) -> NewcomersSeat | AddedSeat:
    """A newcomer joins by `name` and gets a `token`, or the host adds a `bot`. With `member`, a
    person of the table's circle sits down, or a member seats another. Once the game is in play,
    only the host adds anyone, with the `head_start` and `points` offered or in place of a bot."""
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
    """In the lobby, a person changes their own `name` or `look`, or the host anyone's. The host
    gives a `head_start`."""
    await visit.change(lobby.change_seat, seat_id, body)
    return visit.view()


@group.declare("DELETE", "/{code}/seats/{seat_id}")
async def remove_seat(visit: Visit[Table], seat_id: int) -> None:
    """The host removes anyone, and anyone may leave. The last person to leave deletes the lobby."""
    await visit.change(seats.unseat, seat_id)


@group.declare("PUT", "/{code}/seats/{seat_id}/hints")
async def allow_hints(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """The host lets one person have hints, whatever the table's `settings` say."""
    await visit.change(lobby.allow_hints, seat_id, True)
    return visit.view()


@group.declare("DELETE", "/{code}/seats/{seat_id}/hints")
async def withdraw_hints(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """That person has hints only if everyone does."""
    await visit.change(lobby.allow_hints, seat_id, False)
    return visit.view()


@group.declare("PATCH", "/{code}")
async def change_table(visit: Visit[Table], body: TableChange) -> Encoded[TableView]:
    """The host changes `settings` at any time, and `rules` or the seats' `order` in the lobby."""
    rules = None if body.rules is None else read_rules(body.rules)
    await visit.change(lobby.arrange, rules, body.order, to_json(body.settings) or {})
    return visit.view()


@group.declare("POST", "/{code}/start")
async def start_game(visit: Visit[Table]) -> Encoded[TableView]:
    """The host deals the first round."""
    await visit.change(lobby.start)
    return visit.view()
