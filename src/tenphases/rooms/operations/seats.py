"""Operations that pass a seat to a bot, or to another device."""

from contextlib import suppress
from dataclasses import dataclass, replace

from tenphases.rooms.host import Visit
from tenphases.rooms.json_types import Encoded
from tenphases.rooms.operations.common import (
    Ticket,
    Token,
    issue_ticket,
    pass_on_tokens,
    redeem_ticket,
    visit_rematch,
)
from tenphases.rooms.operations.declaration import Group
from tenphases.rooms.refusals import UnknownToken
from tenphases.rooms.tables import claims, seats
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.views import TableView
from tenphases.rooms.tokens import hash_token

group = Group("Seats", "/api/tables/{code}")


@dataclass
class NewClaim:
    seat: int


@dataclass
class WaitingClaim:
    id: int
    token: str


@dataclass
class Verdict:
    approve: bool


@group.declare("PUT", "/seats/{seat_id}/stand-in")
async def hand_to_bot(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """A seated person has a bot play for someone who is away, or for themself."""
    await visit.change(seats.hand_to_bot, seat_id, visit.room.live.away)
    return visit.view()


@group.declare("DELETE", "/seats/{seat_id}/stand-in")
async def take_back(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """The seat's owner takes it back. Making a move does that too."""
    await visit.change(seats.take_back, seat_id)
    return visit.view()


@group.declare("POST", "/tickets", creates=True)
async def issue_seat_ticket(visit: Visit[Table]) -> Ticket:
    """A `ticket` that moves this seat to another device, once, within ten minutes."""
    return await issue_ticket(visit)


@group.declare("POST", "/tickets/redeem")
async def redeem_seat_ticket(visit: Visit[Table], body: Ticket) -> Token:
    """The seat's new `token`. The old one stops working."""
    return await redeem_ticket(visit, body)


@group.declare("POST", "/claims", creates=True)
async def claim_seat(visit: Visit[Table], body: NewClaim) -> WaitingClaim:
    """Ask for a person's seat by its id. The `token` works once the claim takes effect."""
    token = visit.host.new_token()
    table = await visit.change(claims.claim, body.seat, hash_token(token))
    return WaitingClaim(table.version, token)


@group.declare("POST", "/claims/{claim_id}")
async def answer_claim(visit: Visit[Table], claim_id: int, body: Verdict) -> Encoded[TableView]:
    """A seated person approves a claim, or turns it down. Unless the seat is their own, approval
    takes effect once its owner has been away for two minutes."""
    long_away = visit.room.live.long_away(visit.host.now())
    await visit.change(claims.answer, claim_id, body.approve, long_away)
    await pass_on_tokens(visit)
    is_seated = visit.token_hash in visit.room.live.holders
    return (visit if is_seated else replace(visit, token_hash=None)).view()


@group.declare("POST", "/reclaim")
async def reclaim_seat(visit: Visit[Table]) -> Encoded[TableView]:
    """For seven days after another person has given a seat away, its old token takes it back."""
    await visit.change(claims.reclaim)
    latest = visit
    with suppress(UnknownToken):  # a rematch at which this token has no seat
        while later := await visit_rematch(latest):
            await later.change(claims.reclaim)
            latest = later
    visit.room.note_call(visit.token_hash)
    return visit.view()
