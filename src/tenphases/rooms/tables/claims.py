"""The commands that pass a seat to a device that asks for it, and that undo this."""

from collections.abc import Collection

from tenphases.rooms import limits
from tenphases.rooms.entries import TokenReplaced
from tenphases.rooms.refusals import Conflict, NotFound
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.tables.entries import (
    ClaimAnswered,
    ClaimApproved,
    ClaimMade,
    SeatHandedOver,
    SeatReclaimed,
)
from tenphases.rooms.tables.table import Table


def claim(table: Table, caller: Caller, seat_id: int, token_hash: str) -> Change:
    if seat_id not in table.token_hashes:
        raise NotFound("no_such_seat")
    if len(table.open_claims(caller.now)) >= limits.CLAIMS_PER_TABLE:
        raise Conflict("too_many_claims")
    return [ClaimMade(seat_id, token_hash, caller.now + limits.TICKET_SECONDS)]


def answer(
    table: Table, caller: Caller, claim_id: int, approve: bool, long_away: Collection[int]
) -> Change:
    holder = table.holder_of(caller)
    made = table.open_claims(caller.now).get(claim_id)
    if made is None:
        raise NotFound("no_such_claim")
    if not approve:
        return [ClaimAnswered(claim_id)]
    if holder == made.id:
        return [ClaimAnswered(claim_id), TokenReplaced(made.id, made.token_hash)]
    by = table.seats[table.number_of(holder)].name
    if made.id in long_away:
        return [_handover(table, made, by, caller.now)]
    return [] if claim_id in table.approvals else [ClaimApproved(claim_id, by)]


def grant_approved(table: Table, caller: Caller, long_away: Collection[int]) -> Change:
    for claim_id, made in table.open_claims(caller.now).items():
        if claim_id in table.approvals and made.id in long_away:
            return [_handover(table, made, table.approvals[claim_id], caller.now)]
    return []


def reclaim(table: Table, caller: Caller) -> Change:
    for handover in table.open_handovers(caller.now):
        if handover.former == caller.token_hash:
            return [SeatReclaimed(handover.id, handover.former)]
    table.holder_of(caller)
    return []


def _handover(table: Table, made: ClaimMade, by: str, now: float) -> SeatHandedOver:
    former = table.token_hashes[made.id]
    return SeatHandedOver(made.id, made.token_hash, former, by, now + limits.RECLAIM_SECONDS)
