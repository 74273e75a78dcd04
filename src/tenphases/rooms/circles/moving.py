"""The commands that move a person to a new phone, and that let the old phone undo the move.

A *ticket* is a one-use secret, sent as a link, that moves a person. A *claim* is a new phone's
request to sign in as a person. A *voucher* is someone who may approve another person's move.
"""

from tenphases.rooms import limits
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.refusals import Conflict, Forbidden, NotFound
from tenphases.rooms.base.request import Made
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import (
    ClaimApproved,
    ClaimClosed,
    ClaimMade,
    HandedOver,
    HandoverAccepted,
    TakenBack,
    TicketIssued,
    TicketSpent,
    TokenMoved,
)


def issue_ticket(circle: Circle, caller: Caller, person_id: int | None, ticket_hash: str) -> Change:
    """Return the entry that issues a ticket: a one-use link that moves a person to a new phone.

    The ticket is for the caller if `person_id` is None. Raise `Forbidden` if it is for someone
    whose change of phone the caller has no right to approve.
    """
    asker = circle.asker(caller).id
    if person_id is None or person_id == asker:
        return [TicketIssued(asker, asker, ticket_hash, caller.now + limits.TICKET_SECONDS)]
    _check_voucher(circle, asker, circle.person(person_id).id)
    return [TicketIssued(person_id, asker, ticket_hash, caller.now + limits.SENT_TICKET_SECONDS)]


def redeem_ticket(circle: Circle, caller: Caller, ticket_hash: str, token_hash: str) -> Change:
    """Return the entries that use up a ticket: a one-use link that moves a person to a new phone.

    The person gets the new token `token_hash`. But if someone else made the link for them and they
    are online, the entries only record an approved request to move, so that they are asked first.
    """
    waiting = [each.token_hash for each in circle.open_claims(caller.now)]
    if circle.holder(token_hash) or token_hash in waiting:  # a retry of the same request
        return []
    ticket = good_ticket(circle, ticket_hash, caller.now, pad=None)
    person_id, by, spent = ticket.id, ticket.by, TicketSpent(ticket_hash)
    if by == person_id:
        return [spent, TokenMoved(person_id, token_hash)]
    if by is None or _is_free(circle, caller, person_id):
        return [spent, _handover(caller, person_id, token_hash, by)]
    expires = caller.now + limits.TICKET_SECONDS
    return [spent, ClaimMade(circle.next_claim, person_id, token_hash, expires, by)]


def good_ticket(circle: Circle, ticket_hash: str, now: float, pad: str | None) -> TicketIssued:
    """Return the record of a single-use link, by its secret's hash. Raise `Forbidden` if invalid.

    The link must be unexpired, and its maker must still have the right to issue it. It must hand
    over the score pad whose code is `pad` or, if `pad` is None, move a person to a new phone.
    """
    ticket = circle.tickets.get(ticket_hash)
    if (
        ticket is None
        or ticket.expires <= now
        or ticket.pad != pad
        or circle.people[ticket.id].departure
        or not (ticket.by in (ticket.id, None) or circle.may_vouch(ticket.by, ticket.id))
    ):
        raise Forbidden("bad_ticket")
    return ticket


def claim(circle: Circle, caller: Caller, person_id: int, token_hash: str) -> Made[int]:
    circle.person(person_id)
    if sum(each.id == person_id for each in circle.open_claims(caller.now)) >= (
        limits.CLAIMS_PER_PERSON
    ):
        raise Conflict("too_many_claims")
    expires = caller.now + limits.TICKET_SECONDS
    return Made(circle.next_claim, [ClaimMade(circle.next_claim, person_id, token_hash, expires)])


def cancel(circle: Circle, caller: Caller, claim_id: int) -> Change:
    if _open_claim(circle, caller, claim_id).token_hash != caller.token_hash:
        raise NotFound("no_such_claim")
    return [ClaimClosed(claim_id)]


def answer(circle: Circle, caller: Caller, claim_id: int, approve: bool) -> Change:
    """Return the entries that approve or refuse a new phone's request to sign in as a person.

    The caller must be that person, or someone with the right to approve their change of phone, such
    as the circle's founder.
    """
    asker, made = circle.asker(caller).id, _open_claim(circle, caller, claim_id)
    if asker != made.id:
        _check_voucher(circle, asker, made.id)
    if not approve:
        return [ClaimClosed(claim_id)]
    if asker == made.id:
        return [TokenMoved(made.id, made.token_hash)]
    if _is_free(circle, caller, made.id):
        return [_handover(caller, made.id, made.token_hash, asker)]
    return [ClaimApproved(claim_id, asker)] if circle.approver(made) is None else []


def grant_approved(circle: Circle, caller: Caller, _: None) -> Change:
    """Return the entry that grants a new phone's approved request to sign in as a person.

    Someone else approved the request, and it was waiting for the person's own answer. The circle
    runs this by itself when the person has gone offline without answering.
    """
    for made in circle.open_claims(caller.now):
        if (by := circle.approver(made)) is not None and _is_free(circle, caller, made.id):
            return [_handover(caller, made.id, made.token_hash, by)]
    return []


def take_back(circle: Circle, caller: Caller) -> Change:
    """Return the entry that undoes a person's move to a new phone, which someone else approved.

    The caller sends the person's old token, which becomes their current one again.
    """
    if former := circle.formers(caller.now).get(token_hash := caller.token_hash or ""):
        return [TakenBack(former.person.id, token_hash)]
    circle.asker(caller)  # a retry finds the person taken back; any other token is refused
    return []


def accept_handover(circle: Circle, caller: Caller) -> Change:
    former = circle.formers(caller.now).get(token_hash := caller.token_hash or "")
    return [HandoverAccepted(former.person.id, token_hash)] if former else []


def drop_token(circle: Circle, caller: Caller, person_id: int, companion: int | None) -> Change:
    """Return the entry that takes away a person's token, so that they play on another's phone.

    `companion` is the id of that phone's owner, by default the founder. The caller must be the
    person, or the founder while the person is offline.
    """
    asker, person = circle.asker(caller).id, circle.person(person_id)
    if asker != person_id:
        circle.check_founder(caller)
    if person_id == circle.founder:
        raise Conflict("founder_stays")
    if person.token_hash is None:
        return []
    helper = circle.person(circle.founder if companion is None else companion)
    if helper.token_hash is None or helper.id == person_id:
        raise Conflict("member_has_no_phone", name=helper.name)
    if asker == person_id:
        return [TokenMoved(person_id, None, helper.id)]
    if not caller.is_away(person_id):
        raise Conflict("is_present", name=person.name)
    return [_handover(caller, person_id, None, asker, helper.id)]


def _check_voucher(circle: Circle, asker: int, person_id: int) -> None:
    if not circle.may_vouch(asker, person_id):
        raise Forbidden("not_a_voucher", name=circle.people[person_id].name)


def _open_claim(circle: Circle, caller: Caller, claim_id: int) -> ClaimMade:
    if (made := circle.claims.get(claim_id)) is None or made.expires <= caller.now:
        raise NotFound("no_such_claim")
    return made


def _is_free(circle: Circle, caller: Caller, person_id: int) -> bool:
    """Return whether the person can be moved to a new phone without being asked first.

    They can if they are offline or have no token.
    """
    return circle.people[person_id].token_hash is None or caller.is_away(person_id)


def _handover(
    caller: Caller, id_: int, token_hash: str | None, by: int | None, companion: int | None = None
) -> Entry:
    return HandedOver(id_, token_hash, by, caller.now + limits.UNDO_SECONDS, companion)
