"""Routes that make a table, fill it and start it."""

from fastapi import APIRouter, Request, Response

from tenphases.bots import LEVELS
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.server.game_json import Json
from tenphases.server.rooms.tokens import key_of, new_token
from tenphases.server.routes.bodies import NewSeat, NewTable, SeatChange, TableChange, read_rules
from tenphases.server.routes.visit import AtTable, make_room
from tenphases.server.tables.seating import Settings
from tenphases.server.tables.table import Table
from tenphases.server.wire.answers import answer, language_of
from tenphases.text import say

router = APIRouter(prefix="/api/tables", tags=["The lobby"])


@router.post("", status_code=201)
async def make_table(request: Request, body: NewTable) -> Response:
    """Answers with the table's `code`, and the `token` of seat 0, the host."""
    token = new_token()
    settings = Settings(**body.settings.chosen()) if body.settings else Settings()
    table = Table.set_up(read_rules(body.rules), settings)
    table.sit(body.name, key=key_of(token))
    return answer({"code": await make_room(request, table), "token": token}, 201)


@router.post("/{code}/seats", status_code=201)
async def add_seat(visit: AtTable, body: NewSeat) -> Response:
    """A person joins by `name` and gets a `token`, or the host adds a `bot`."""
    token = new_token()

    def sit(table: Table) -> Json:
        if body.bot is None:
            seat = table.sit(body.name or "", key=key_of(token))
            return {"token": token, "seat": table.number_of(seat.id), "id": seat.id}
        table.check_host(visit.key)
        if body.bot not in LEVELS:
            raise Refusal("bad_switch", switch="bot", text=excerpt(body.bot), allowed=list(LEVELS))
        unnamed = say(language_of(visit.request.headers), "serve.bot_name")
        seat = table.sit(unnamed if body.name is None else body.name, bot=body.bot)
        return {"seat": table.number_of(seat.id), "id": seat.id}

    seated = await visit.room.change(sit)
    visit.room.note_call(key_of(token))
    return answer(seated, 201)


@router.patch("/{code}/seats/{seat_id}")
async def rename_seat(visit: AtTable, seat_id: int, body: SeatChange) -> Response:
    """In the lobby, a person changes their own `name`, or the host anyone's."""
    await visit.room.change(lambda table: table.rename(visit.key, seat_id, body.name))
    return visit.shown()


@router.delete("/{code}/seats/{seat_id}", status_code=204)
async def remove_seat(visit: AtTable, seat_id: int) -> Response:
    """The host removes anyone, and anyone may leave. The last person to leave deletes the lobby."""
    await visit.room.change(lambda table: table.unseat(visit.key, seat_id))
    return Response(status_code=204)


@router.patch("/{code}")
async def change_table(visit: AtTable, body: TableChange) -> Response:
    """The host changes `settings` at any time, and `rules` or the seats' `order` in the lobby."""
    rules = None if body.rules is None else read_rules(body.rules)
    settings = body.settings.chosen() if body.settings else {}
    await visit.room.change(lambda table: table.arrange(visit.key, rules, body.order, **settings))
    return visit.shown()


@router.post("/{code}/start")
async def start_game(visit: AtTable) -> Response:
    """The host deals the first round."""
    await visit.room.change(lambda table: table.start(visit.key))
    return visit.shown()


@router.delete("/{code}", status_code=204)
async def delete_table(visit: AtTable) -> Response:
    """The host deletes the table and its record for good."""
    await visit.room.change(lambda table: table.delete(visit.key))
    return Response(status_code=204)
