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
    """The id of a waiting claim, if the person's old phone must be asked first; otherwise None.

    The token works only once that claim takes effect.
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
    """Return the new token for whoever redeems a ticket.

    A retry with the same ticket and `attempt` gets the same token, whichever room it is sent to.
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
    """Create a `ticket` that moves the caller to another phone. It works once, for ten minutes."""
    return await issue_ticket(visit, None)


@group.declare("POST", "/members/{member}/tickets", creates=True, reaches_hidden=True)
async def issue_link_back(visit: Visit[Circle], member: int) -> Ticket:
    """Create a `ticket` that moves another person to a new phone. It works once, within a day.

    The caller must be one of that person's `vouchers`: the people who may approve their move.
    Redeeming the ticket counts as a claim that the caller has approved.
    """
    return await issue_ticket(visit, member)


@group.declare("POST", "/tickets/redeem")
async def redeem_member_ticket(visit: Visit[Circle], body: TicketToRedeem) -> MemberToken:
    """Exchange a `ticket` for its person's new `token`, valid in the circle and all its games.

    The old token stops working. If the answer has a `claim` id, the person is being asked first,
    and the tokens change only when that claim takes effect.
    """
    given = await redeem_ticket(visit, body)
    return given if isinstance(given, MemberToken) else MemberToken(given.token, None)


@group.declare("POST", "/claims", creates=True, cost=Cost.CLAIM)
async def claim_member(visit: Visit[Circle], body: NewMemberClaim) -> WaitingClaim:
    """Ask to become that `member` on a new phone, and get the claim's `id` and a `token`.

    The token works once the claim takes effect, which needs the approval of the member or of one of
    their `vouchers`.
    """
    await visit.read(lambda circle, _: circle.member(body.member))
    return await make_claim(visit, body.member)


@group.declare("POST", "/claims/{claim_id}", reaches_hidden=True)
async def answer_member_claim(
    visit: Visit[Circle], claim_id: int, body: Verdict
) -> CircleView | None:
    """Approve or refuse a claim: a new phone's request to become a person of the circle.

    The caller must be that person, or one of their `vouchers`. The answer is the circle, or 204 if
    the caller is not a member.
    """
    was_member = await _is_member(visit)
    await visit.change(moving.answer, claim_id, body.approve)
    return await _view_for_member(visit, was_member)


@group.declare("DELETE", "/claims/{claim_id}", reaches_hidden=True)
async def cancel_member_claim(visit: Visit[Circle], claim_id: int) -> None:
    """Withdraw a waiting claim to be a member. Send the token that came with the claim."""
    await visit.change(moving.cancel, claim_id)


@group.declare("POST", "/reclaim", reaches_hidden=True)
async def reclaim_member(visit: Visit[Circle]) -> CircleView | None:
    """Take a person back with their old token, after someone else approved moving them.

    This works for 30 days after the move. The answer is the circle, or 204 if the person is not a
    member.
    """
    await take_back(visit)
    return await _view_for_member(visit)


@group.declare("DELETE", "/reclaim", reaches_hidden=True)
async def accept_handover(visit: Visit[Circle]) -> None:
    """Confirm, with a person's old token, that their move to a new phone was right ("that is me").

    The old token can then no longer take the person back.
    """
    await visit.change(moving.accept_handover)


@group.declare("DELETE", "/members/{member}/phone", reaches_hidden=True)
async def drop_phone(visit: Visit[Circle], member: int, body: Companion | None = None) -> None:
    """Take away a person's token, so that they play on someone else's phone.

    The person may do this, and so may the founder while the person is away. `companion`, by default
    the founder, then plays each of their seats that does not name a companion of its own.
    """
    await visit.change(moving.drop_token, member, body.companion if body else None)
