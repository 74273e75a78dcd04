"""Operations on a pad as a whole: handing it on, deleting or restoring it, and what comes next."""

from dataclasses import dataclass

from tenphases.rooms.base.declaration import Cost, Group
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Visit
from tenphases.rooms.base.tokens import hash_token, new_token
from tenphases.rooms.circles import game_steps
from tenphases.rooms.circles.game_steps import NextRoom, TokensToTry
from tenphases.rooms.circles.moving_operations import (
    Ticket,
    TicketToRedeem,
    Token,
    kept_or_new_token,
    token_for,
    token_view,
)
from tenphases.rooms.circles.summaries import FoundGame
from tenphases.rooms.pads import keeping
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.views import PadView
from tenphases.text import say

group = Group("Score pads", "/api/pads/{code}")


@dataclass
class PadTicket(TicketToRedeem):
    name: str | None = None
    """For a new keeper who is not in the pad's circle."""


@dataclass
class CircleOfPad:
    seat: int | None = None
    name: str | None = None


@group.declare("POST", "/tickets", creates=True)
async def issue_pad_ticket(visit: Visit[Pad]) -> Ticket:
    """A `ticket` that hands the pad to another keeper, once, within ten minutes."""
    ticket = new_token(visit.request.backend.random)
    await visit.change(keeping.issue_ticket, hash_token(ticket))
    return Ticket(ticket)


@group.declare("POST", "/tickets/redeem")
async def redeem_pad_ticket(visit: Visit[Pad], body: PadTicket) -> Token:
    """The new keeper's `token`: the caller's own, if that is another person's in the pad's circle.
    The old keeper can then only read."""
    request, token = visit.request, token_for(visit, body)
    name = body.name or say(request.language, "serve.keeper_name")
    person = await visit.make(
        keeping.redeem_ticket, hash_token(body.ticket), hash_token(token), name
    )
    given = await kept_or_new_token(visit, person, token)
    return await visit.read(lambda pad, _: token_view(pad.circle, given))


@group.declare("POST", "/take-over")
async def keep_circle_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """The founder of the pad's circle becomes its keeper."""
    await visit.change(keeping.take_over)
    return visit.view()


@group.declare("POST", "/rematch", cost=Cost.NEW_ROOM)
async def next_pad(visit: Visit[Pad]) -> NextRoom:
    """The code of the circle's next pad, with the same rules and keeper, for those who stayed."""
    return await game_steps.rematch(visit)


@group.declare("POST", "/circle", needs_password=True)
async def make_circle_of_pad(visit: Visit[Pad], body: CircleOfPad | None = None) -> NextRoom:
    """The keeper names the pad's circle, and says which `seat` is their own, if any."""
    body = body or CircleOfPad()
    await visit.change(
        keeping.name_circle, game_steps.circle_name(visit.request, body.name), body.seat
    )
    return await visit.read(game_steps.link_for_member)


@group.declare("DELETE")
async def delete_pad(visit: Visit[Pad]) -> None:
    """The keeper, or a named circle's founder, deletes the pad. It is erased after 30 days."""
    await visit.change(game_steps.delete)


@group.declare("POST", "/restore", reaches_hidden=True)
async def restore_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """The owner or the founder undoes the pad's deletion and its ending, within 30 days."""
    await visit.change(game_steps.restore)
    return visit.view()


@group.declare("POST", "/summary", makes_present=False)
async def summarize_pad(visit: Visit[Pad], body: TokensToTry | None = None) -> FoundGame:
    """The game in brief, and which of the `tokens` keeps the pad."""
    return await game_steps.summarize(visit, body)
