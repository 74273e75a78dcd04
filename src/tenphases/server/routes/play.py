"""Routes for a game in play."""

from fastapi import APIRouter, Response

from tenphases.engine.record import Record
from tenphases.engine.view import View
from tenphases.server.errors import Declined
from tenphases.server.game_json import Json, events_json
from tenphases.server.routes.bodies import ChosenCards, NewMove, as_text
from tenphases.server.routes.visit import AtTable, site_of
from tenphases.server.tables.table import Table
from tenphases.server.tables.thinking import arrangements, worded_hint
from tenphases.server.wire.answers import answer, language_of

router = APIRouter(prefix="/api/tables/{code}", tags=["Playing"])


@router.post("/moves")
async def make_move(visit: AtTable, body: NewMove) -> Response:
    """Answers with the table once the move is stored. Repeating a move at its `ply` is safe."""
    await visit.room.change(lambda table: table.move(visit.key, body.move, body.ply))
    return visit.shown()


@router.get("")
async def show_table(visit: AtTable) -> Response:
    """The table as this seat sees it, or with no token, as a spectator does."""
    return visit.shown()


@router.get("/record")
async def show_record(visit: AtTable) -> Response:
    """The record of the rounds that are over."""

    def record(table: Table) -> Json:
        if table.game:
            return table.game.to_record(finished_only=True)
        names, bots = [seat.name for seat in table.seats], [seat.bot for seat in table.seats]
        return Record(table.rules, names, bots, []).to_json()

    return answer(await visit.room.read(record))


@router.get("/log")
async def show_log(visit: AtTable) -> Response:
    """Every event of this round."""
    events = await visit.room.read(lambda table: table.game.view().events if table.game else ())
    return answer({"events": events_json(events)})


@router.post("/openings")
async def list_openings(visit: AtTable, body: ChosenCards | None = None) -> Response:
    """The ways to lay exactly these cards, or with no cards, the hand's best opening."""
    view = await visit.room.read(lambda table: table.view_for(visit.key))
    turns = site_of(visit.request).rooms.workers.turns
    return answer(await turns.run(arrangements, view, as_text(body.cards) if body else None))


@router.get("/hint")
async def give_hint(visit: AtTable) -> Response:
    """The expert's move for this seat, with its reason."""

    def own_view(table: Table) -> View:
        view = table.view_for(visit.key)
        if not table.hints_allowed:
            raise Declined(403, "hints_off")
        table.check_turn(visit.key)
        return view

    view = await visit.room.read(own_view)
    turns = site_of(visit.request).rooms.workers.turns
    return answer(await turns.run(worded_hint, view, language_of(visit.request.headers)))


@router.post("/end")
async def end_game(visit: AtTable) -> Response:
    """The host ends the game early, with no winner."""
    await visit.room.change(lambda table: table.end(visit.key))
    return visit.shown()


@router.post("/rematch")
async def rematch(visit: AtTable) -> Response:
    """The code of a new table with the same seats, rules, settings and tokens."""
    return await visit.rematch()
