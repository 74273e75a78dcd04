"""API operations on a whole score pad: hand over, delete, restore, rematch and summary."""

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
    """The name for whoever takes over entering the scores, if they are new to the pad's circle."""


@dataclass
class CircleOfPad:
    seat: int | None = None
    name: str | None = None


@group.declare("POST", "/tickets", creates=True)
async def issue_pad_ticket(visit: Visit[Pad]) -> Ticket:
    """Create a `ticket`: the secret for a link that makes whoever uses it the pad's scorekeeper.

    It works once, within ten minutes.
    """
    ticket = new_token(visit.request.backend.random)
    await visit.change(keeping.issue_ticket, hash_token(ticket))
    return Ticket(ticket)


@group.declare("POST", "/tickets/redeem")
async def redeem_pad_ticket(visit: Visit[Pad], body: PadTicket) -> Token:
    """Become the pad's scorekeeper with a `ticket`, a single-use link's secret, and get a `token`.

    A caller who is already in the pad's circle, other than the old scorekeeper, gets their own
    token back. The old scorekeeper can then only read the pad.
    """
    request, token = visit.request, token_for(visit, body)
    name = body.name or say(request.language, "serve.keeper_name")
    person = await visit.make(
        keeping.redeem_ticket, hash_token(body.ticket), hash_token(token), name
    )
    given = await kept_or_new_token(visit, person, token)
    return await visit.read(lambda pad, _: token_view(pad.circle, given))


@group.declare("POST", "/take-over")
async def keep_circle_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """Make the caller the pad's scorekeeper. Only the founder of the pad's circle may do this."""
    await visit.change(keeping.take_over)
    return visit.view()


@group.declare("POST", "/rematch", cost=Cost.NEW_ROOM)
async def next_pad(visit: Visit[Pad]) -> NextRoom:
    """Create a pad for a rematch, and return its `code`. Only the scorekeeper may do this.

    The new pad has the same rules and scorekeeper, and the players who did not leave. If the pad
    already has a rematch, that pad's code is returned.
    """
    return await game_steps.rematch(visit)


@group.declare("POST", "/circle", needs_password=True)
async def make_circle_of_pad(visit: Visit[Pad], body: CircleOfPad | None = None) -> NextRoom:
    """Turn the pad's players into a named circle, and return the circle's `code`.

    A circle is a group that keeps statistics of its games. Only the scorekeeper may do this. `seat`
    is their own seat, if they are one of the players.
    """
    body = body or CircleOfPad()
    await visit.change(
        keeping.name_circle, game_steps.circle_name(visit.request, body.name), body.seat
    )
    return await visit.read(game_steps.link_for_member)


@group.declare("DELETE")
async def delete_pad(visit: Visit[Pad]) -> None:
    """Delete the pad. It can be restored for 30 days, and is then erased.

    The pad's scorekeeper, or the founder of its circle if that has a name, may do this.
    """
    await visit.change(game_steps.delete)


@group.declare("POST", "/restore", reaches_hidden=True)
async def restore_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """Restore a pad that was deleted or ended early in the last 30 days.

    The pad's creator, the circle's founder, or whoever deleted or ended it may do this.
    """
    await visit.change(game_steps.restore)
    return visit.view()


@group.declare("POST", "/summary", makes_present=False)
async def summarize_pad(visit: Visit[Pad], body: TokensToTry | None = None) -> FoundGame:
    """Return a summary of the pad's game, and which of the given `tokens` is its scorekeeper's."""
    return await game_steps.summarize(visit, body)
