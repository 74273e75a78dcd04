"""API operations for the end of a table's game: end, delete, restore, rematch and summary."""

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
    """End the game early, with no winner.

    Only the host may do this, or the founder of the named circle (group of friends) that the game
    belongs to.
    """
    await visit.change(play.end)
    return visit.view()


@group.declare("DELETE")
async def delete_table(visit: Visit[Table]) -> None:
    """Delete the table. It can be restored for 30 days, and is then erased.

    The table's owner may do this, and so may the founder of the named circle (group of friends)
    that the table belongs to.
    """
    await visit.change(game_steps.delete)


@group.declare("POST", "/restore", reaches_hidden=True)
async def restore_table(visit: Visit[Table]) -> Encoded[TableView]:
    """Restore a table that was deleted or ended early in the last 30 days.

    The table's owner may do this, as may whoever deleted or ended it, and the founder of the circle
    (group of players) that it belongs to.
    """
    await visit.change(game_steps.restore)
    return visit.view()


@group.declare("POST", "/rematch", cost=Cost.NEW_ROOM)
async def rematch(visit: Visit[Table]) -> NextRoom:
    """Create a rematch with the same players, rules and settings, and return its `code`.

    The game must be over. If it already has a rematch, that table's code is returned.
    """
    return await game_steps.rematch(visit)


@group.declare("POST", "/circle", needs_password=True)
async def make_circle_of_table(visit: Visit[Table], body: CircleOfTable | None = None) -> NextRoom:
    """Turn the players of a game that is over into a named circle, and return its `code`.

    A circle is a group that keeps a tally of its games. Any seated player may do this.
    """
    name = game_steps.circle_name(visit.request, body.name if body else None)
    await visit.change(_name_circle, name)
    return await visit.read(game_steps.link_for_member)


def _name_circle(table: Table, caller: Caller, name: str) -> Change:
    own = table.seat_of(caller)
    if not table.status.is_over:
        raise Conflict("not_over")
    stayed = [seat.person for seat in table.seating.held if seat is own or not seat.is_program]
    left = map(table.former, table.seats)
    players = [person for person in (*stayed, *left) if person is not None]
    return game_steps.name_circle(table, caller, name, players)


@group.declare("POST", "/summary", makes_present=False)
async def summarize_table(visit: Visit[Table], body: TokensToTry | None = None) -> FoundGame:
    """Return a summary of the game, and which of the given `tokens` have a seat in it.

    This call does not mark the caller as present at the table.
    """
    return await game_steps.summarize(visit, body)
