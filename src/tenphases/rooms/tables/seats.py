"""The commands that pass a seat to a bot, or to a device that asks for it."""

from collections.abc import Collection

from tenphases.rooms import limits
from tenphases.rooms.entries import TokenReplaced
from tenphases.rooms.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.room import Caller, Change
from tenphases.rooms.tables.entries import ClaimAnswered, ClaimMade, StandInChanged
from tenphases.rooms.tables.table import Table


def hand_to_bot(table: Table, caller: Caller, seat_id: int, away: Collection[int]) -> Change:
    asker = table.holder_of(caller)
    table.number_of(seat_id)
    table.started()
    if seat_id in table.stand_ins:
        return []
    if seat_id != asker and seat_id not in away:
        raise Conflict("not_away")
    return [StandInChanged(seat_id, playing=True)]


def take_back(table: Table, caller: Caller, seat_id: int) -> Change:
    if table.holder_of(caller) != seat_id:
        raise Forbidden("not_your_seat")
    return [StandInChanged(seat_id, playing=False)] if seat_id in table.stand_ins else []


def claim(table: Table, caller: Caller, seat_id: int, token_hash: str) -> Change:
    if seat_id not in table.token_hashes:
        raise NotFound("no_such_seat")
    if len(table.open_claims(caller.now)) >= limits.CLAIMS_PER_TABLE:
        raise Conflict("too_many_claims")
    return [ClaimMade(seat_id, token_hash, caller.now + limits.TICKET_SECONDS)]


def answer_claim(table: Table, caller: Caller, claim_id: int, approve: bool) -> Change:
    table.holder_of(caller)
    made = table.open_claims(caller.now).get(claim_id)
    if made is None:
        raise NotFound("no_such_claim")
    return [ClaimAnswered(claim_id), *[TokenReplaced(made.id, made.token_hash)] * approve]
