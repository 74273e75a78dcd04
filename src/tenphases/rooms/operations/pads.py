"""Operations on score pads. The keeper's token writes; anyone with the code reads."""

from dataclasses import dataclass, field
from typing import Any

from tenphases.engine.refusals import Refusal
from tenphases.rooms.circles.seating import add_member_to_pad, take_over_pad
from tenphases.rooms.host import Host, Visit
from tenphases.rooms.json_types import Encoded
from tenphases.rooms.operations.common import (
    WRITTEN_CARDS,
    WRITTEN_RULES,
    NewRoom,
    as_text,
    read_rules,
)
from tenphases.rooms.operations.declaration import Download, Group
from tenphases.rooms.operations.in_circle import roster_for
from tenphases.rooms.operations.moving import (
    Ticket,
    TicketToRedeem,
    Token,
    issue_ticket,
    redeem_ticket,
)
from tenphases.rooms.operations.rematches import NextRoom, next_room, pass_on_tokens
from tenphases.rooms.pads import keeper, players
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.players import PlayerChange
from tenphases.rooms.pads.scoring import PadResult, PadRound, decks_for, hand_points
from tenphases.rooms.pads.spreadsheet import as_csv, pad_rows
from tenphases.rooms.pads.views import PadView
from tenphases.rooms.tokens import hash_token
from tenphases.text import pick_language, say

group = Group("Score pads", "/api/pads")


@dataclass
class NewPad:
    players: list[str] = field(metadata={"examples": [["Аня", "Boris"]]})
    rules: Any = field(default=None, metadata=WRITTEN_RULES)


@dataclass
class PlayerResult:
    opened: bool
    points: int | None = None
    phase: int | None = None
    cards: str | list[str] | None = field(default=None, metadata=WRITTEN_CARDS)


@dataclass
class RoundResults:
    results: list[PlayerResult | None]
    first: int | None = None
    out: int | None = None


@dataclass
class NewPlayer:
    name: str
    phase: int = 1
    points: int = 0
    member: int | None = None


@dataclass
class PadChange:
    order: list[int] | None = None
    dealer: int | None = None


@group.declare("POST", creates=True)
async def make_pad(host: Host, body: NewPad) -> NewRoom:
    """Answers with the pad's `code` and its keeper's `token`."""
    token = host.new_token()
    entries = keeper.first_entries(body.players, read_rules(body.rules), hash_token(token))
    return NewRoom(await host.create(Pad, entries), token)


@group.declare("GET", "/{code}")
async def show_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """The pad, with its rounds, standings and winner."""
    return visit.view()


@group.declare("PUT", "/{code}/rounds/{n}")
async def enter_round(visit: Visit[Pad], n: int, body: RoundResults) -> Encoded[PadView]:
    """Add round `n`, counted from 1, or correct it. Sending it twice counts once."""
    decks = await visit.read(lambda pad, _: decks_for(len(pad.order)))
    results = tuple(
        _result(seat, each, decks) if each else None for seat, each in enumerate(body.results)
    )
    await visit.change(keeper.enter_round, n, PadRound(results, body.first, body.out))
    return visit.view()


def _result(seat: int, typed: PlayerResult, decks: int) -> PadResult:
    try:
        points = hand_points(typed.points, as_text(typed.cards), decks)
    except Refusal as refusal:
        raise Refusal(refusal.code, **refusal.details, seat=seat) from None
    return PadResult(typed.opened, points, typed.phase)


@group.declare("DELETE", "/{code}/rounds/{n}")
async def remove_round(visit: Visit[Pad], n: int) -> Encoded[PadView]:
    """Remove the last round. Repeating this is harmless."""
    await visit.change(keeper.remove_round, n)
    return visit.view()


@group.declare("POST", "/{code}/players", creates=True)
async def add_player(visit: Visit[Pad], body: NewPlayer) -> Encoded[PadView]:
    """Someone arrives late, and starts from that `phase` and those `points`. On a circle's pad,
    a `member` comes under the name that they have there."""
    if body.member is None:
        await visit.change(players.add_player, body.name, body.phase, body.points)
    else:
        roster = await roster_for(visit.host, visit.room)
        await visit.change(add_member_to_pad, roster, body.member, body.phase, body.points)
    return visit.view()


@group.declare("PATCH", "/{code}/players/{seat}")
async def change_player(visit: Visit[Pad], seat: int, body: PlayerChange) -> Encoded[PadView]:
    """Someone leaves or returns (`playing`), or gets another `name`. A latecomer can also get
    another `phase` and other `points` to start from."""
    await visit.change(players.change_player, seat, body)
    return visit.view()


@group.declare("DELETE", "/{code}/players/{seat}")
async def remove_player(visit: Visit[Pad], seat: int) -> Encoded[PadView]:
    """Remove a latecomer. No seat's number changes."""
    await visit.change(players.remove_player, seat)
    return visit.view()


@group.declare("PATCH", "/{code}")
async def change_pad(visit: Visit[Pad], body: PadChange) -> Encoded[PadView]:
    """Set the `order` of play, as a list of seats, or the `dealer` of the next round."""
    await visit.change(players.arrange, body.order, body.dealer)
    return visit.view()


@group.declare("POST", "/{code}/end")
async def end_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """End the game early. It has `leaders`, and no winner."""
    await visit.change(keeper.end, True)
    return visit.view()


@group.declare("DELETE", "/{code}/end")
async def resume_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """Go on with a game that was ended early."""
    await visit.change(keeper.end, False)
    return visit.view()


@group.declare("POST", "/{code}/tickets", creates=True)
async def issue_pad_ticket(visit: Visit[Pad]) -> Ticket:
    """A `ticket` that hands the pad to another device, once, within ten minutes."""
    await visit.read(keeper.check_unclaimed)
    return await issue_ticket(visit)


@group.declare("POST", "/{code}/tickets/redeem")
async def redeem_pad_ticket(visit: Visit[Pad], body: TicketToRedeem) -> Token:
    """The keeper's new `token`. The old one can then only read."""
    token = await redeem_ticket(visit, body)
    await pass_on_tokens(visit)
    return token


@group.declare("POST", "/{code}/take-over")
async def keep_circle_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """The founder of the pad's circle becomes its keeper."""
    await visit.change(take_over_pad, await roster_for(visit.host, visit.room))
    return visit.view()


@group.declare("POST", "/{code}/rematch")
async def next_pad(visit: Visit[Pad]) -> NextRoom:
    """The code of a new pad with the same rules and token, for those who have not left."""
    return await next_room(visit)


@group.declare("DELETE", "/{code}")
async def delete_pad(visit: Visit[Pad]) -> None:
    """Delete the pad for good."""
    await visit.change(keeper.delete)


@group.declare("GET", "/{code}/export.csv")
async def export_pad(visit: Visit[Pad], lang: str | None = None) -> Download:
    """The rounds that count as CSV, in English (`en`) or Russian (`ru`)."""
    language = pick_language([lang, visit.host.language])
    sheet = as_csv(await visit.read(lambda pad, _: pad_rows(pad, language)), language)
    return Download(f"tenphases-{visit.room.live.code}.csv", "text/csv", sheet)


@group.declare("GET", "/{code}/export.xlsx")
async def export_workbook(visit: Visit[Pad], lang: str | None = None) -> Download:
    """The same as an Excel file, in which every name is text."""
    language = pick_language([lang, visit.host.language])
    rows = await visit.read(lambda pad, _: pad_rows(pad, language))
    book = await visit.host.workbook(say(language, "app.name"), rows)
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return Download(f"tenphases-{visit.room.live.code}.xlsx", media_type, book)
