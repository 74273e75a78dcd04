"""Operations at a table's end: ending, deleting or restoring it, and what comes next."""

from dataclasses import dataclass

from tenphases.rooms.base.declaration import Cost, Group
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.refusals import Conflict
from tenphases.rooms.base.request import Visit
from tenphases.rooms.base.room import Caller, Change
from tenphases.rooms.circles import game_steps
from tenphases.rooms.circles.game_steps import NextRoom, TokensToTry
from tenphases.rooms.circles.summaries import FoundGame
from tenphases.rooms.tables import play
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.views import TableView

group = Group("After the game", "/api/tables/{code}")


@dataclass
class CircleOfTable:
    name: str | None = None


@group.declare("POST", "/end")
async def end_game(visit: Visit[Table]) -> Encoded[TableView]:
    """The host, or a named circle's founder, ends the game early, with no winner."""
    await visit.change(play.end)
    return visit.view()


@group.declare("DELETE")
async def delete_table(visit: Visit[Table]) -> None:
    """The owner, or a named circle's founder, deletes the table. It is erased after 30 days."""
    await visit.change(game_steps.delete)


@group.declare("POST", "/restore", reaches_hidden=True)
async def restore_table(visit: Visit[Table]) -> Encoded[TableView]:
    """The owner or the founder undoes the table's deletion and its ending, within 30 days."""
    await visit.change(game_steps.restore)
    return visit.view()


@group.declare("POST", "/rematch", cost=Cost.NEW_ROOM)
async def rematch(visit: Visit[Table]) -> NextRoom:
    """The code of the circle's next table, with the same seats, rules and settings."""
    return await game_steps.rematch(visit)


@group.declare("POST", "/circle", needs_password=True)
async def make_circle_of_table(visit: Visit[Table], body: CircleOfTable | None = None) -> NextRoom:
    """After the game, a player names its circle. Answers with the circle's `code`."""
    name = game_steps.circle_name(visit.request, body.name if body else None)
    await visit.change(_name_circle, name)
    return await visit.read(game_steps.link_for_member)


def _name_circle(table: Table, caller: Caller, name: str) -> Change:
    own = table.seat_of(caller)
    if not table.status.is_over:
        raise Conflict("not_over")
    seats = [seat for seat in table.seating.held if seat is own or not seat.is_program]
    return game_steps.name_circle(table, caller, name, [seat.person or 0 for seat in seats])


@group.declare("POST", "/summary", makes_present=False)
async def summarize_table(visit: Visit[Table], body: TokensToTry | None = None) -> FoundGame:
    """The game in brief, and which of the `tokens` have a seat. The caller stays away."""
    return await game_steps.summarize(visit, body)
