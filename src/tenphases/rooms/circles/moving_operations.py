"""The operations that move a person to a new phone, and helpers that tables and pads reuse."""

from dataclasses import dataclass
from typing import TypeVar

from tenphases.rooms.base.declaration import Cost, Group, Repeatable
from tenphases.rooms.base.request import Visit
from tenphases.rooms.base.room import Room
from tenphases.rooms.base.tokens import derived_token, hash_token, new_token, without_suffix
from tenphases.rooms.circles import moving
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.reading import circle_view
from tenphases.rooms.circles.views import CircleView

R = TypeVar("R", bound=Room)

group = Group("People", "/api/circles/{code}")


@dataclass
class Ticket:
    ticket: str


@dataclass
class TicketToRedeem(Repeatable):
    ticket: str

    def __post_init__(self) -> None:
        super().__post_init__()
        # A phone may send one `attempt` with all its tickets, and a different ticket is no retry.
        self.attempt = self.attempt and derived_token(self.ticket, self.attempt)


@dataclass
class Token:
    token: str


@dataclass
class MemberToken(Token):
    claim: int | None
    """The id of the request to sign in, if the person's old phone must be asked first; else None.

    The token works only once that request is granted.
    """


@dataclass
class NewMemberClaim(Repeatable):
    member: int


@dataclass
class WaitingClaim:
    id: int
    token: str


@dataclass
class Verdict:
    approve: bool


@dataclass
class Companion:
    companion: int | None = None


async def issue_ticket(visit: Visit[R], person: int | None) -> Ticket:
    ticket = new_token(visit.request.backend.random)
    await visit.at_circle().change(moving.issue_ticket, person, hash_token(ticket))
    return Ticket(ticket)


def token_for(visit: Visit[R], body: TicketToRedeem) -> str:
    """Return the new token for whoever uses a ticket, the secret of a single-use link.

    A retry with the same ticket and `attempt` (an idempotency key) gets the same token, whichever
    room it is sent to.
    """
    token = derived_token(body.attempt) if body.attempt else None
    return visit.request.issued(token or new_token(visit.request.backend.random))


async def kept_or_new_token(visit: Visit[R], person: int, new: str) -> str:
    """Return the caller's own token if it already belongs to `person`, or else the token `new`."""
    circle: Circle = await visit.at_circle().read(lambda circle, _: circle)
    holder = circle.holder(visit.request.token_hash)
    return without_suffix(visit.request.token) if holder and holder.id == person else new


async def redeem_ticket(visit: Visit[R], body: TicketToRedeem) -> Token:
    token = token_for(visit, body)
    hashes = hash_token(body.ticket), hash_token(token)
    return token_view(await visit.at_circle().change(moving.redeem_ticket, *hashes), token)


def token_view(circle: Circle, token: str) -> Token:
    waiting = (c.claim for c in circle.claims.values() if c.token_hash == hash_token(token))
    return Token(token) if (claim := next(waiting, None)) is None else MemberToken(token, claim)


async def make_claim(visit: Visit[R], person: int) -> WaitingClaim:
    token = visit.request.new_token()
    claim = await visit.at_circle().make(moving.claim, person, hash_token(token))
    return WaitingClaim(claim, token)


async def take_back(visit: Visit[R]) -> None:
    await visit.at_circle().change(moving.take_back)
    visit.room.note_call(visit.request.token_hash)


async def _view_for_member(visit: Visit[Circle], was_member: bool = False) -> CircleView | None:
    return await circle_view(visit) if was_member or await _is_member(visit) else None


async def _is_member(visit: Visit[Circle]) -> bool:
    def is_member(circle: Circle) -> bool:
        person = circle.holder(visit.request.token_hash)
        return person is not None and circle.is_member(person.id)

    return await visit.room.read(is_member)


@group.declare("POST", "/tickets", creates=True, reaches_hidden=True)
async def issue_member_ticket(visit: Visit[Circle]) -> Ticket:
    """Create a `ticket`: the secret for a link that signs the caller in on another phone.

    It works once, within ten minutes.
    """
    return await issue_ticket(visit, None)


@group.declare("POST", "/members/{member}/tickets", creates=True, reaches_hidden=True)
async def issue_link_back(visit: Visit[Circle], member: int) -> Ticket:
    """Create a `ticket`: the secret for a link that signs another person in on a new phone.

    It works once, within a day. The caller must be the circle's founder, or someone whom that
    person has played with (or, if they have no phone, whoever added them). Only a member may do
    this for a member. If the person is online when the link is used, they are asked to confirm
    first.
    """
    return await issue_ticket(visit, member)


@group.declare("POST", "/tickets/redeem")
async def redeem_member_ticket(visit: Visit[Circle], body: TicketToRedeem) -> MemberToken:
    """Sign in on a new phone: exchange a `ticket`, a single-use link's secret, for a `token`.

    The token identifies the person whom the link was made for, in the circle and all its games.
    Their old token stops working. If the answer has a `claim`, that is the id of a request that the
    person is being asked to confirm first, and the tokens change only when it is granted.
    """
    given = await redeem_ticket(visit, body)
    return given if isinstance(given, MemberToken) else MemberToken(given.token, None)


@group.declare("POST", "/claims", creates=True, cost=Cost.CLAIM)
async def claim_member(visit: Visit[Circle], body: NewMemberClaim) -> WaitingClaim:
    """Ask to sign in as that `member` on a new phone, and get the request's `id` and a `token`.

    The token works once the request is granted. That needs the approval of the member, the circle's
    founder, or a member whom they have played with (or, if they have no phone, who added them).
    """
    await visit.read(lambda circle, _: circle.member(body.member))
    return await make_claim(visit, body.member)


@group.declare("POST", "/claims/{claim_id}", reaches_hidden=True)
async def answer_member_claim(
    visit: Visit[Circle], claim_id: int, body: Verdict
) -> CircleView | None:
    """Approve or refuse a claim: a new phone's request to sign in as a person of the circle.

    The caller must be that person, the circle's founder, or someone whom the person has played with
    (or, if the person has no phone, whoever added them). Only a member may answer for a member. The
    answer is the circle, or 204 if the caller is not a member.
    """
    was_member = await _is_member(visit)
    await visit.change(moving.answer, claim_id, body.approve)
    return await _view_for_member(visit, was_member)


@group.declare("DELETE", "/claims/{claim_id}", reaches_hidden=True)
async def cancel_member_claim(visit: Visit[Circle], claim_id: int) -> None:
    """Withdraw a new phone's waiting request to sign in as a member.

    Send the token that was returned when the request was made.
    """
    await visit.change(moving.cancel, claim_id)


@group.declare("POST", "/reclaim", reaches_hidden=True)
async def reclaim_member(visit: Visit[Circle]) -> CircleView | None:
    """Undo a person's move to a new phone that someone else approved. Send their old token.

    The old token works again, and the new phone's stops working. This is possible for 30 days after
    the move. The answer is the circle, or 204 if the person is not a member.
    """
    await take_back(visit)
    return await _view_for_member(visit)


@group.declare("DELETE", "/reclaim", reaches_hidden=True)
async def accept_handover(visit: Visit[Circle]) -> None:
    """Confirm, with a person's old token, that their move to a new phone was right ("that is me").

    Someone else approved that move, so the old token could have undone it. This gives up that
    right.
    """
    await visit.change(moving.accept_handover)


@group.declare("DELETE", "/members/{member}/phone", reaches_hidden=True)
async def drop_phone(visit: Visit[Circle], member: int, body: Companion | None = None) -> None:
    """Take away a person's token, so that they play on someone else's phone.

    The person may do this, and so may the founder while the person is offline. `companion` is the
    id of that phone's owner, by default the founder. A seat for which its game has already recorded
    another phone stays on that one.
    """
    await visit.change(moving.drop_token, member, body.companion if body else None)
