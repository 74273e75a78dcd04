"""API operations for a game in play: moves, undo, reactions, hints, the record and the log."""

from dataclasses import dataclass, field
from typing import Any

from tenphases.rooms.base.declaration import Download, Group
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Queue, Visit
from tenphases.rooms.games.views import TableEventView
from tenphases.rooms.games.written import WRITTEN_CARDS, as_text
from tenphases.rooms.tables import play
from tenphases.rooms.tables.advice import HintView, Openings, arrangements, worded_hint
from tenphases.rooms.tables.reactions import Reacted, Reaction
from tenphases.rooms.tables.table import Table
from tenphases.rooms.tables.table_display import TableDisplay
from tenphases.rooms.tables.views import TableView

group = Group("Playing", "/api/tables/{code}")


@dataclass
class NewMove:
    move: str = field(metadata={"examples": ["draw"]})
    ply: int


@dataclass
class ChosenCards:
    cards: str | list[str] | None = field(default=None, metadata=WRITTEN_CARDS)


@dataclass
class Undo:
    ply: int


@dataclass
class NewReaction:
    reaction: Reaction


@dataclass
class LoggedEvent(TableEventView):
    wilds: list[int] = field(default_factory=list)
    """The number that each Wild laid in this event stands for, or 0 if it stands for no number.

    The field is present only in events that lay a Wild.
    """
    timer: bool = False
    """True if a bot made the move because the player's time ran out. Otherwise it is left out."""


@dataclass
class Log:
    events: list[LoggedEvent]


@group.declare("POST", "/moves", is_charged=False)
async def make_move(visit: Visit[Table], body: NewMove) -> Encoded[TableView]:
    """Make a move for the caller's seat, and return the table once the move is stored.

    `ply` is the table's current `ply`. Repeating the same move with the same `ply` changes nothing.
    """
    await visit.change(play.move, body.move, body.ply)
    return visit.view()


@group.declare("GET")
async def show_table(visit: Visit[Table]) -> Encoded[TableView]:
    """Return the table as the caller's seat sees it, or with no token, as a spectator does."""
    return visit.own_view()


@group.declare("POST", "/undo")
async def undo_move(visit: Visit[Table], body: Undo) -> Encoded[TableView]:
    """Undo the caller's latest move, which is allowed when the table's `can_undo` is true.

    `ply` is the table's current `ply`. Repeating the request with the same `ply` changes nothing.
    """
    await visit.change(play.undo, body.ply)
    return visit.view()


@group.declare("POST", "/resume")
async def resume_timer(visit: Visit[Table]) -> Encoded[TableView]:
    """Restart the turn timer of a table that is `paused`. Any seated person may do this."""
    await visit.change(play.resume)
    return visit.view()


@group.declare("POST", "/reactions")
async def react(visit: Visit[Table], body: NewReaction) -> None:
    """Show a reaction beside the caller's name, to everyone at the table, for a few seconds."""
    seat_id, display = (await visit.read(Table.seat_of)).id, visit.room.display
    assert isinstance(display, TableDisplay)
    reactions, now = display.timing.reactions, visit.request.backend.now()
    reactions.check_rate(seat_id, now)
    reactions.add(reacted := Reacted(seat_id, body.reaction, now))
    visit.request.backend.pass_on(visit.room, reacted)
    await visit.room.show()


@group.declare("GET", "/record")
async def show_record(visit: Visit[Table]) -> Encoded[dict[str, Any]]:
    """Return the game's record: its rules, its players, and every round that is over."""
    return Encoded(await visit.read(play.finished_record))


@group.declare("GET", "/record.json")
async def save_record(visit: Visit[Table]) -> Download:
    """Download the game's record, with every round that is over, as a JSON file."""
    record = await visit.read(play.finished_record)
    return Download(f"tenphases-{visit.room.code}.json", "application/json", record)


@group.declare("GET", "/log")
async def show_log(visit: Visit[Table]) -> Encoded[Log]:
    """Return every public event of the current round, in order."""
    return Encoded(await visit.read(play.round_log))


@group.declare("POST", "/openings")
async def list_openings(visit: Visit[Table], body: ChosenCards | None = None) -> Encoded[Openings]:
    """List the ways to lay exactly the given `cards` as the caller's phase.

    With no `cards`, return the best opening in the caller's hand, if it has one.
    """
    view, chosen = await visit.read(play.own_view), as_text(body.cards) if body else None
    return await visit.request.compute(Queue.TURNS, arrangements, view, chosen)


@group.declare("GET", "/hint")
async def give_hint(visit: Visit[Table]) -> Encoded[HintView]:
    """Suggest a move for the caller's seat, with a reason. It must be the caller's turn."""
    view = await visit.read(play.view_for_hint)
    await visit.change(play.note_hint)
    return await visit.request.compute(Queue.TURNS, worded_hint, view, visit.request.language)
