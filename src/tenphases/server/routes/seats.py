"""Routes that pass a seat to a bot, or to another device."""

from fastapi import APIRouter, Response

from tenphases.server.rooms.tokens import key_of, new_token
from tenphases.server.routes.bodies import NewClaim, Ticket, Verdict
from tenphases.server.routes.visit import AtTable, address_of, site_of
from tenphases.server.wire.answers import answer

router = APIRouter(prefix="/api/tables/{code}", tags=["Seats"])


@router.put("/seats/{seat_id}/stand-in")
async def hand_to_bot(visit: AtTable, seat_id: int) -> Response:
    """A seated person has a bot play for someone who is away, or for themself."""
    room = visit.room
    await room.change(lambda table: table.hand_to_bot(visit.key, seat_id, room.scene.away))
    return visit.shown()


@router.delete("/seats/{seat_id}/stand-in")
async def take_back(visit: AtTable, seat_id: int) -> Response:
    """The seat's owner takes it back. Making a move does that too."""
    await visit.room.change(lambda table: table.take_back(visit.key, seat_id))
    return visit.shown()


@router.post("/tickets", status_code=201)
async def issue_seat_ticket(visit: AtTable) -> Response:
    """A `ticket` that moves this seat to another device, once, within ten minutes."""
    return await visit.issue_ticket()


@router.post("/tickets/redeem")
async def redeem_seat_ticket(visit: AtTable, body: Ticket) -> Response:
    """The seat's new `token`. The old one stops working."""
    return await visit.redeem(body.ticket)


@router.post("/claims", status_code=201)
async def claim_seat(visit: AtTable, body: NewClaim) -> Response:
    """Ask for a person's seat by its id. The `token` works once a seated person approves."""
    site_of(visit.request).allowances.claims.spend(address_of(visit.request))
    token = new_token()
    claim_id = await visit.room.change(lambda table: table.claim(body.seat, key_of(token)))
    return answer({"id": claim_id, "token": token}, 201)


@router.post("/claims/{claim_id}")
async def answer_claim(visit: AtTable, claim_id: int, body: Verdict) -> Response:
    """A seated person approves a claim, which ends the seat's old token, or turns it down."""
    await visit.room.change(lambda table: table.answer_claim(visit.key, claim_id, body.approve))
    gave_own_seat = visit.key not in visit.room.picture.holders
    return answer(visit.room.seen_with(None if gave_own_seat else visit.key))
