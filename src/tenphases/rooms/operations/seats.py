"""Operations that pass a seat to a bot, or to another device."""

from contextlib import suppress
from dataclasses import dataclass, replace

from tenphases.rooms import claims
from tenphases.rooms.host import Visit
from tenphases.rooms.json_types import Encoded
from tenphases.rooms.operations.declaration import Group
from tenphases.rooms.operations.in_circle import circle_of, update_games
from tenphases.rooms.operations.moving import (
    Ticket,
    TicketToRedeem,
    Token,
    Verdict,
    WaitingClaim,
    give_verdict,
    issue_ticket,
    make_claim,
    redeem_ticket,
)
from tenphases.rooms.operations.rematches import pass_on_tokens, visit_rematch
from tenphases.rooms.refusals import Forbidden, UnknownToken
from tenphases.rooms.tables import stand_ins
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.views import TableView

group = Group("Seats", "/api/tables/{code}")


@dataclass
class NewClaim:
    seat: int


@group.declare("PUT", "/seats/{seat_id}/stand-in")
async def hand_to_bot(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """A seated person has a bot play for someone who is away, or for themself."""
    await visit.change(stand_ins.hand_to_bot, seat_id, visit.room.live.away)
    return visit.view()


@group.declare("DELETE", "/seats/{seat_id}/stand-in")
async def take_back(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """The seat's owner takes it back. Making a move does that too."""
    await visit.change(stand_ins.take_back, seat_id)
    return visit.view()


@group.declare("PUT", "/program")
async def play_by_program(visit: Visit[Table]) -> Encoded[TableView]:
    """Show the others that a bot of the caller's own plays this seat."""
    await visit.change(stand_ins.tell_of_program, True)
    return visit.view()


@group.declare("DELETE", "/program")
async def play_in_person(visit: Visit[Table]) -> Encoded[TableView]:
    """A person plays this seat again."""
    await visit.change(stand_ins.tell_of_program, False)
    return visit.view()


@group.declare("POST", "/leave")
async def leave_game(visit: Visit[Table]) -> None:
    """A person leaves for good, and a bot takes the seat. The last to leave ends the game."""
    await visit.change(stand_ins.leave)


@group.declare("POST", "/tickets", creates=True)
async def issue_seat_ticket(visit: Visit[Table]) -> Ticket:
    """A `ticket` that moves this seat to another device, once, within ten minutes. A member's
    moves them in the whole circle."""
    await visit.read(Table.holder_of)
    circle = await circle_of(visit.host, visit.room)
    if circle and visit.token_hash in circle.live.holders:
        return await issue_ticket(Visit(visit.host, circle, visit.token_hash))
    return await issue_ticket(visit)


@group.declare("POST", "/tickets/redeem")
async def redeem_seat_ticket(visit: Visit[Table], body: TicketToRedeem) -> Token:
    """The seat's new `token`. The old one stops working."""
    if circle := await circle_of(visit.host, visit.room):
        with suppress(Forbidden):  # then it may be a ticket for this table alone
            token = await redeem_ticket(Visit(visit.host, circle, None), body)
            await update_games(visit.host, circle)
            return token
    token = await redeem_ticket(visit, body)
    await pass_on_tokens(visit)
    return token


@group.declare("POST", "/claims", creates=True)
async def claim_seat(visit: Visit[Table], body: NewClaim) -> WaitingClaim:
    """Ask for a person's seat by its id. The `token` works once the claim takes effect."""
    return await make_claim(visit, body.seat)


@group.declare("DELETE", "/claims/{claim_id}")
async def cancel_claim(visit: Visit[Table], claim_id: int) -> None:
    """The claim's own token withdraws it."""
    await visit.change(claims.cancel, claim_id)


@group.declare("POST", "/claims/{claim_id}")
async def answer_claim(visit: Visit[Table], claim_id: int, body: Verdict) -> Encoded[TableView]:
    """A seated person approves a claim, or turns it down. Unless the seat is their own, approval
    takes effect once its owner has been away for two minutes."""
    await give_verdict(visit, claim_id, body)
    await pass_on_tokens(visit)
    is_seated = visit.token_hash in visit.room.live.holders
    return (visit if is_seated else replace(visit, token_hash=None)).view()


@group.declare("POST", "/reclaim")
async def reclaim_seat(visit: Visit[Table]) -> Encoded[TableView]:
    """For seven days after another person has given a seat away, its old token takes it back."""
    await visit.change(claims.reclaim)
    if circle := await circle_of(visit.host, visit.room):
        with suppress(UnknownToken):  # it may have been founded by whoever had the seat
            await Visit(visit.host, circle, visit.token_hash).change(claims.reclaim)
            await update_games(visit.host, circle)
    latest = visit
    with suppress(UnknownToken):  # a rematch at which this token has no seat
        while later := await visit_rematch(latest):
            await later.change(claims.reclaim)
            latest = later
    visit.room.note_call(visit.token_hash)
    return visit.view()
