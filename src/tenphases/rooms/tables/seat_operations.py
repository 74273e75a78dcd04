"""API operations that hand a seat to a bot, give it up, or move its person to another phone."""

from dataclasses import dataclass

from tenphases.rooms.base.declaration import Cost, Group, Repeatable
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Visit
from tenphases.rooms.circles import moving, moving_operations
from tenphases.rooms.circles.moving_operations import (
    Ticket,
    TicketToRedeem,
    Token,
    Verdict,
    WaitingClaim,
)
from tenphases.rooms.tables import seats
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.views import TableView

group = Group("Seats", "/api/tables/{code}")


@dataclass
class NewClaim(Repeatable):
    seat: int


@dataclass
class Leaving:
    bot: bool = True
    end: bool = False


@dataclass
class NewCompanion:
    person: int


@group.declare("PUT", "/seats/{seat_id}/stand-in")
async def hand_to_bot(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """Have a bot play a seat until its person takes it back.

    Any seated person may do this for their own seat, or for the seat of someone who is away.
    """
    await visit.change(seats.hand_to_bot, seat_id)
    return visit.view()


@group.declare("DELETE", "/seats/{seat_id}/stand-in")
async def take_from_bot(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """Take the caller's own seat back from the bot that plays it. Making a move does this too."""
    await visit.change(seats.take_from_bot, seat_id)
    return visit.view()


@group.declare("PUT", "/seats/{seat_id}/companion")
async def change_companion(
    visit: Visit[Table], seat_id: int, body: NewCompanion
) -> Encoded[TableView]:
    """Choose the `person` whose phone plays the seat of someone with no phone.

    Only the host may do this.
    """
    await visit.change(seats.change_companion, seat_id, body.person)
    return visit.view()


@group.declare("PUT", "/program")
async def play_by_program(visit: Visit[Table]) -> Encoded[TableView]:
    """Mark the caller's seat as played by their own program, so that the other players see that."""
    await visit.change(seats.tell_of_program, True)
    return visit.view()


@group.declare("DELETE", "/program")
async def play_in_person(visit: Visit[Table]) -> Encoded[TableView]:
    """Mark the caller's seat as played by a person again, and no longer by a program."""
    await visit.change(seats.tell_of_program, False)
    return visit.view()


@group.declare("POST", "/leave")
async def leave_game(visit: Visit[Table], body: Leaving | None = None) -> None:
    """Leave the game, and let a bot take the caller's seat.

    With `bot` false, the bot only finishes the round and the seat is not dealt in again. The game
    ends when its last person leaves. With `end` true, it also ends if only one player would be
    left.
    """
    how = body or Leaving()
    await visit.change(seats.leave, how.bot, how.end)


@group.declare("POST", "/tickets", creates=True)
async def issue_seat_ticket(visit: Visit[Table]) -> Ticket:
    """Create a single-use `ticket` that moves the caller and all their games to another phone."""
    return await moving_operations.issue_ticket(visit, (await visit.read(Table.seat_of)).person)


@group.declare("POST", "/tickets/redeem")
async def redeem_seat_ticket(visit: Visit[Table], body: TicketToRedeem) -> Token:
    """Move a player to this device with a `ticket`, the secret of a single-use link.

    Return the player's new `token`, which works in every game of the table's circle (its group of
    players). Their old token stops working.
    """
    return await moving_operations.redeem_ticket(visit, body)


@group.declare("POST", "/claims", creates=True, cost=Cost.CLAIM)
async def claim_seat(visit: Visit[Table], body: NewClaim) -> WaitingClaim:
    """Ask to move the player whose seat has the id `seat` to this phone.

    The returned `token` starts to work once that person, or someone who can confirm who they are,
    approves the request.
    """
    person = await visit.read(lambda table, _: seats.person_at(table, body.seat))
    return await moving_operations.make_claim(visit, person)


@group.declare("DELETE", "/claims/{claim_id}")
async def cancel_claim(visit: Visit[Table], claim_id: int) -> None:
    """Withdraw a request to move a seat's player to this phone.

    Call this with the token that making the request returned.
    """
    await visit.at_circle().change(moving.cancel, claim_id)


@group.declare("POST", "/claims/{claim_id}")
async def answer_claim(visit: Visit[Table], claim_id: int, body: Verdict) -> Encoded[TableView]:
    """Approve or refuse a claim to move a seat's person to another phone.

    The claimed person may answer, and so may their `vouchers`: the people who can confirm who they
    are. A voucher's approval takes effect at once if the person is away; if the person is present,
    they are asked.
    """
    await visit.at_circle().change(moving.answer, claim_id, body.approve)
    return visit.view()


@group.declare("POST", "/reclaim", reaches_hidden=True)
async def reclaim_seat(visit: Visit[Table]) -> Encoded[TableView] | None:
    """Undo a player's move to another phone that someone else approved.

    Call this with the old phone's token, within 30 days, and that token works again. Return the
    table, or status 204 if the table has since been deleted.
    """
    await moving_operations.take_back(visit)
    return None if await visit.read(lambda table, _: table.is_hidden) else visit.view()
