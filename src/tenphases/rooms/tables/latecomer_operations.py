"""API operations for joining a game in play, being dropped from it, and returning to it."""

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
    """The secret token with which the asker plays once admitted, or None if they sent their own."""


@dataclass
class JoinVerdict(Start):
    approve: bool


@group.declare("POST", "/join-requests", creates=True, cost=Cost.CLAIM)
async def ask_to_join(visit: Visit[Table], body: NewJoinRequest) -> WaitingToJoin:
    """Ask the host for a seat in a game in play.

    Give `replaces`, the id of a bot's seat, to take over that seat instead of a new one. A caller
    with no token gives a `name`, and gets a `token` that plays the seat once the host agrees.
    """
    token = visit.request.new_token()
    person = await visit.make(latecomers.ask, body.name or "", body.replaces, hash_token(token))
    is_new = await visit.read(lambda table, _: table.circle.holder(hash_token(token)))
    return WaitingToJoin(person, token if is_new else None)


@group.declare("POST", "/join-requests/{person}")
async def answer_join_request(
    visit: Visit[Table], person: int, body: JoinVerdict
) -> Encoded[TableView]:
    """Approve or refuse a person's request to join the game. Only the host may do this.

    Give `head_start`, `points` or `replaces` to start the person otherwise than they asked.
    """
    await visit.change(latecomers.answer, person, body.start if body.approve else None)
    return visit.view()


@group.declare("DELETE", "/join-requests/{person}")
async def withdraw_join_request(visit: Visit[Table], person: int) -> None:
    """Withdraw the caller's own request to join the game."""
    await visit.change(latecomers.withdraw, person)


@group.declare("DELETE", "/seats/{seat_id}/playing")
async def go_on_without(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """Stop dealing in a bot, or a person who is away, from the next round.

    Only the host may do this.
    """
    await visit.change(latecomers.leave_out, seat_id)
    return visit.view()


@group.declare("PUT", "/seats/{seat_id}/playing")
async def return_to_game(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """Put a seat that left or was dropped back in the game, with its phase and points.

    The seat's person, the person whose phone plays for them, or the host may do this.
    """
    await visit.change(latecomers.come_back, seat_id)
    return visit.view()
