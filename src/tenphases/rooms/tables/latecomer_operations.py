"""Operations by which people come into a game in play, sit it out, and return to it."""

from dataclasses import dataclass

from tenphases.rooms.base.declaration import Cost, Group, Repeatable
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Visit
from tenphases.rooms.base.tokens import hash_token
from tenphases.rooms.tables import latecomers
from tenphases.rooms.tables.latecomers import Start
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.views import TableView

group = Group("Coming and going", "/api/tables/{code}")


@dataclass
class NewJoinRequest(Repeatable):
    name: str | None = None
    replaces: int | None = None


@dataclass
class WaitingToJoin:
    person: int
    token: str | None
    """None if the caller has asked with a token of their own."""


@dataclass
class JoinVerdict(Start):
    approve: bool


@group.declare("POST", "/join-requests", creates=True, cost=Cost.CLAIM)
async def ask_to_join(visit: Visit[Table], body: NewJoinRequest) -> WaitingToJoin:
    """Ask the host for a seat in a game in play: a new one, or the bot's whose id is `replaces`.
    A newcomer gives a `name`, and gets a `token` that opens the seat once the host agrees."""
    token = visit.request.new_token()
    person = await visit.make(latecomers.ask, body.name or "", body.replaces, hash_token(token))
    is_new = await visit.read(lambda table, _: table.circle.holder(hash_token(token)))
    return WaitingToJoin(person, token if is_new else None)


@group.declare("POST", "/join-requests/{person}")
async def answer_join_request(
    visit: Visit[Table], person: int, body: JoinVerdict
) -> Encoded[TableView]:
    """The host lets that person in, as they asked or with another start, or turns them down."""
    await visit.change(latecomers.answer, person, body.start if body.approve else None)
    return visit.view()


@group.declare("DELETE", "/join-requests/{person}")
async def withdraw_join_request(visit: Visit[Table], person: int) -> None:
    """Whoever has asked to join no longer does."""
    await visit.change(latecomers.withdraw, person)


@group.declare("DELETE", "/seats/{seat_id}/playing")
async def go_on_without(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """The host goes on without a bot, or someone who is away, from the next deal."""
    await visit.change(latecomers.leave_out, seat_id)
    return visit.view()


@group.declare("PUT", "/seats/{seat_id}/playing")
async def return_to_game(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """Someone who has left, or was left out, has their seat and its standing again."""
    await visit.change(latecomers.come_back, seat_id)
    return visit.view()
