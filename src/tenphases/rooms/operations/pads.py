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
from tenphases.rooms.pads import keeper
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.scoring import PadResult, PadRound, hand_points
from tenphases.rooms.pads.spreadsheet import pad_csv
from tenphases.rooms.pads.views import PadView
from tenphases.rooms.tokens import hash_token
from tenphases.text import pick_language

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
class PlayerChange:
    playing: bool | None = None
    name: str | None = None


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
    results = tuple(_result(seat, each) if each else None for seat, each in enumerate(body.results))
    await visit.change(keeper.enter_round, n, PadRound(results, body.first, body.out))
    return visit.view()


def _result(seat: int, typed: PlayerResult) -> PadResult:
    try:
        return PadResult(typed.opened, hand_points(typed.points, as_text(typed.cards)), typed.phase)
    except Refusal as refusal:
        raise Refusal(refusal.code, **refusal.details, seat=seat) from None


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
        await visit.change(keeper.add_player, body.name, body.phase, body.points)
    else:
        roster = await roster_for(visit.host, visit.room)
        await visit.change(add_member_to_pad, roster, body.member, body.phase, body.points)
    return visit.view()


@group.declare("PATCH", "/{code}/players/{seat}")
async def change_player(visit: Visit[Pad], seat: int, body: PlayerChange) -> Encoded[PadView]:
    """Someone leaves or returns (`playing`), or gets another `name`."""
    await visit.change(keeper.change_player, seat, body.playing, body.name)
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
    """The code of a new pad with the same people, rules and token."""
    return await next_room(visit)


@group.declare("DELETE", "/{code}")
async def delete_pad(visit: Visit[Pad]) -> None:
    """Delete the pad for good."""
    await visit.change(keeper.delete)


@group.declare("GET", "/{code}/export.csv")
async def export_pad(visit: Visit[Pad], lang: str | None = None) -> Download:
    """The rounds that count, for Excel in English (`en`) or Russian (`ru`)."""
    language = pick_language([lang, visit.host.language])
    sheet = await visit.read(lambda pad, _: pad_csv(pad, language))
    return Download(f"tenphases-{visit.room.live.code}.csv", "text/csv", sheet)
