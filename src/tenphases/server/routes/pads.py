"""Routes for score pads. The keeper's token writes; anyone with the code reads."""

from fastapi import APIRouter, Request, Response

from tenphases.engine.refusals import Refusal
from tenphases.engine.standings import Standing
from tenphases.server.pads.pad import Pad
from tenphases.server.pads.pad_csv import pad_csv
from tenphases.server.pads.scoring import PadRound, Result, hand_points
from tenphases.server.rooms.tokens import key_of, new_token
from tenphases.server.routes.bodies import (
    NewPad,
    NewPlayer,
    PlayerChange,
    PlayerResult,
    RoundResults,
    Ticket,
    as_text,
    read_rules,
)
from tenphases.server.routes.visit import AtPad, make_room
from tenphases.server.wire.answers import answer, language_of
from tenphases.text import pick_language

router = APIRouter(prefix="/api/pads", tags=["Score pads"])


@router.post("", status_code=201)
async def make_pad(request: Request, body: NewPad) -> Response:
    """Answers with the pad's `code` and its keeper's `token`."""
    token = new_token()
    pad = Pad.set_up(body.players, read_rules(body.rules), key_of(token))
    return answer({"code": await make_room(request, pad), "token": token}, 201)


@router.get("/{code}")
async def show_pad(visit: AtPad) -> Response:
    """The pad, with its rounds, standings and winner."""
    return visit.shown()


@router.put("/{code}/rounds/{n}")
async def enter_round(visit: AtPad, n: int, body: RoundResults) -> Response:
    """Add round `n`, counted from 1, or correct it. Sending it twice counts once."""
    results = tuple(_result(seat, each) if each else None for seat, each in enumerate(body.results))
    played = PadRound(results, body.first, body.out)
    await visit.room.change(lambda pad: pad.enter(visit.key, n, played))
    return visit.shown()


def _result(seat: int, typed: PlayerResult) -> Result:
    try:
        return Result(typed.opened, hand_points(typed.points, as_text(typed.cards)))
    except Refusal as refusal:
        raise Refusal(refusal.code, **refusal.details, seat=seat) from None


@router.delete("/{code}/rounds/{n}")
async def remove_round(visit: AtPad, n: int) -> Response:
    """Remove the last round. Repeating this is harmless."""
    await visit.room.change(lambda pad: pad.remove_round(visit.key, n))
    return visit.shown()


@router.post("/{code}/players", status_code=201)
async def add_player(visit: AtPad, body: NewPlayer) -> Response:
    """Someone arrives late, and starts from that `phase` and those `points`."""
    start = Standing(body.phase, body.points)
    await visit.room.change(lambda pad: pad.add_player(visit.key, body.name, start))
    return answer(visit.room.seen_with(visit.key), 201)


@router.patch("/{code}/players/{seat}")
async def change_player(visit: AtPad, seat: int, body: PlayerChange) -> Response:
    """Someone leaves or returns (`playing`), or gets another `name`."""
    await visit.room.change(lambda pad: pad.change_player(visit.key, seat, body.playing, body.name))
    return visit.shown()


@router.post("/{code}/tickets", status_code=201)
async def issue_pad_ticket(visit: AtPad) -> Response:
    """A `ticket` that hands the pad to another device, once, within ten minutes."""
    return await visit.issue_ticket()


@router.post("/{code}/tickets/redeem")
async def redeem_pad_ticket(visit: AtPad, body: Ticket) -> Response:
    """The keeper's new `token`. The old one can then only read."""
    return await visit.redeem(body.ticket)


@router.post("/{code}/rematch")
async def next_pad(visit: AtPad) -> Response:
    """The code of a new pad with the same people, rules and token."""
    return await visit.rematch()


@router.delete("/{code}", status_code=204)
async def delete_pad(visit: AtPad) -> Response:
    """Delete the pad for good."""
    await visit.room.change(lambda pad: pad.delete(visit.key))
    return Response(status_code=204)


@router.get("/{code}/export.csv", response_class=Response)
async def export_pad(visit: AtPad, lang: str | None = None) -> Response:
    """The rounds that count, for Excel in English (`en`) or Russian (`ru`)."""
    language = pick_language([lang, language_of(visit.request.headers)])
    sheet = await visit.room.read(lambda pad: pad_csv(pad, language))
    saved_as = f'attachment; filename="tenphases-{visit.room.code}.csv"'
    return Response(sheet, media_type="text/csv", headers={"Content-Disposition": saved_as})
