"""Operations that pass a seat to a bot, or bring its person to another phone."""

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
    """A seated person has a bot play for someone who is away, or for themself."""
    await visit.change(seats.hand_to_bot, seat_id)
    return visit.view()


@group.declare("DELETE", "/seats/{seat_id}/stand-in")
async def take_from_bot(visit: Visit[Table], seat_id: int) -> Encoded[TableView]:
    """The seat's person takes it back from the bot. Making a move does that too."""
    await visit.change(seats.take_from_bot, seat_id)
    return visit.view()


@group.declare("PUT", "/seats/{seat_id}/companion")
async def change_companion(
    visit: Visit[Table], seat_id: int, body: NewCompanion
) -> Encoded[TableView]:
    """The host names the `person` whose phone plays the seat of someone who has none."""
    await visit.change(seats.change_companion, seat_id, body.person)
    return visit.view()


@group.declare("PUT", "/program")
async def play_by_program(visit: Visit[Table]) -> Encoded[TableView]:
    """Show the others that a bot of the caller's own plays this seat."""
    await visit.change(seats.tell_of_program, True)
    return visit.view()


@group.declare("DELETE", "/program")
async def play_in_person(visit: Visit[Table]) -> Encoded[TableView]:
    """A person plays this seat again."""
    await visit.change(seats.tell_of_program, False)
    return visit.view()


@group.declare("POST", "/leave")
async def leave_game(visit: Visit[Table], body: Leaving | None = None) -> None:
    """A person leaves, and a bot takes the seat; with `bot` false, only until the next deal. The
    last to leave ends the game, and with `end`, so does one who would leave a single player."""
    how = body or Leaving()
    await visit.change(seats.leave, how.bot, how.end)


@group.declare("POST", "/tickets", creates=True)
async def issue_seat_ticket(visit: Visit[Table]) -> Ticket:
    """A `ticket` that moves this seat's person to another phone, once, with all their games."""
    return await moving_operations.issue_ticket(visit, (await visit.read(Table.seat_of)).person)


@group.declare("POST", "/tickets/redeem")
async def redeem_seat_ticket(visit: Visit[Table], body: TicketToRedeem) -> Token:
    """The person's new `token`, for every game of the circle. The old one stops working."""
    return await moving_operations.redeem_ticket(visit, body)


@group.declare("POST", "/claims", creates=True, cost=Cost.CLAIM)
async def claim_seat(visit: Visit[Table], body: NewClaim) -> WaitingClaim:
    """Ask to be the person in the `seat` of that id. The `token` works once that is granted."""
    person = await visit.read(lambda table, _: seats.person_at(table, body.seat))
    return await moving_operations.make_claim(visit, person)


@group.declare("DELETE", "/claims/{claim_id}")
async def cancel_claim(visit: Visit[Table], claim_id: int) -> None:
    """The claim's own token withdraws it."""
    await visit.at_circle().change(moving.cancel, claim_id)


@group.declare("POST", "/claims/{claim_id}")
async def answer_claim(visit: Visit[Table], claim_id: int, body: Verdict) -> Encoded[TableView]:
    """The person who is claimed, or a voucher, approves or refuses. A voucher's approval takes
    effect at once if the person is away; if they are present, they are asked."""
    await visit.at_circle().change(moving.answer, claim_id, body.approve)
    return visit.view()


@group.declare("POST", "/reclaim", reaches_hidden=True)
async def reclaim_seat(visit: Visit[Table]) -> Encoded[TableView] | None:
    """For 30 days after another's word, the old token takes its person back. At a table that has
    been deleted meanwhile, the answer is 204."""
    await moving_operations.take_back(visit)
    return None if await visit.read(lambda table, _: table.is_hidden) else visit.view()
