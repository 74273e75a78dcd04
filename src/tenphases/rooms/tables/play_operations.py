"""Operations of a game in play."""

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
    """Present in any event that lays a Wild: the number that each stands for, or 0."""
    timer: bool = False
    """Present only where the turn timer made the move."""


@dataclass
class Log:
    events: list[LoggedEvent]


@group.declare("POST", "/moves", is_charged=False)
async def make_move(visit: Visit[Table], body: NewMove) -> Encoded[TableView]:
    """Answers with the table once the move is stored. Repeating a move at its `ply` is safe."""
    await visit.change(play.move, body.move, body.ply)
    return visit.view()


@group.declare("GET")
async def show_table(visit: Visit[Table]) -> Encoded[TableView]:
    """The table as this seat sees it, or with no token, as a spectator does."""
    return visit.own_view()


@group.declare("POST", "/undo")
async def undo_move(visit: Visit[Table], body: Undo) -> Encoded[TableView]:
    """Take back this seat's latest move, if `can_undo`. Repeating this at its `ply` is safe."""
    await visit.change(play.undo, body.ply)
    return visit.view()


@group.declare("POST", "/resume")
async def resume_timer(visit: Visit[Table]) -> Encoded[TableView]:
    """A seated person starts the turn timer again at a table that is `paused`."""
    await visit.change(play.resume)
    return visit.view()


@group.declare("POST", "/reactions")
async def react(visit: Visit[Table], body: NewReaction) -> None:
    """Show a reaction by this seat's name for a moment."""
    seat_id, display = (await visit.read(Table.seat_of)).id, visit.room.display
    assert isinstance(display, TableDisplay)
    reactions, now = display.timing.reactions, visit.request.backend.now()
    reactions.check_rate(seat_id, now)
    reactions.add(reacted := Reacted(seat_id, body.reaction, now))
    visit.request.backend.pass_on(visit.room, reacted)
    await visit.room.show()


@group.declare("GET", "/record")
async def show_record(visit: Visit[Table]) -> Encoded[dict[str, Any]]:
    """The record of the rounds that are over."""
    return Encoded(await visit.read(play.finished_record))


@group.declare("GET", "/record.json")
async def save_record(visit: Visit[Table]) -> Download:
    """The same record, as a file to save."""
    record = await visit.read(play.finished_record)
    return Download(f"tenphases-{visit.room.code}.json", "application/json", record)


@group.declare("GET", "/log")
async def show_log(visit: Visit[Table]) -> Encoded[Log]:
    """Every event of this round."""
    return Encoded(await visit.read(play.round_log))


@group.declare("POST", "/openings")
async def list_openings(visit: Visit[Table], body: ChosenCards | None = None) -> Encoded[Openings]:
    """The ways to lay exactly these cards, or with no cards, the hand's best opening."""
    view, chosen = await visit.read(play.own_view), as_text(body.cards) if body else None
    return await visit.request.compute(Queue.TURNS, arrangements, view, chosen)


@group.declare("GET", "/hint")
async def give_hint(visit: Visit[Table]) -> Encoded[HintView]:
    """A good move for this seat, with its reason."""
    view = await visit.read(play.view_for_hint)
    await visit.change(play.note_hint)
    return await visit.request.compute(Queue.TURNS, worded_hint, view, visit.request.language)
