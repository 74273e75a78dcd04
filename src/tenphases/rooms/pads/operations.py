"""API operations on score pads. Anyone with a pad's code may read it; its scorekeeper edits it."""

from dataclasses import dataclass, field
from typing import Any

from tenphases.engine.card_points import CardPoints
from tenphases.engine.cards import parse_cards
from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.declaration import Cost, Download, Group, Repeatable
from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Request, Visit
from tenphases.rooms.base.room import Caller
from tenphases.rooms.circles import game_steps, members
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.game_steps import MadeGame, NextRoom
from tenphases.rooms.games.written import WRITTEN_CARDS, WRITTEN_RULES, as_text, read_rules
from tenphases.rooms.pads import keeper, players
from tenphases.rooms.pads.pad import Pad
from tenphases.rooms.pads.players import PlayerChange, StartChange
from tenphases.rooms.pads.points import decks_for, hand_points, has_free_cards
from tenphases.rooms.pads.scoring import PadResult, PadRound
from tenphases.rooms.pads.spreadsheet import as_csv, pad_rows
from tenphases.rooms.pads.views import PadView
from tenphases.text import pick_language, say

group = Group("Score pads", "/api/pads")
circle_group = Group("Circles", "/api/circles")


@dataclass
class NewPad(Repeatable):
    players: list[str] = field(metadata={"examples": [["Аня", "Boris"]]})
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    head_start: list[int] | None = None


@dataclass
class NewCirclePad(Repeatable):
    members: list[int]
    rules: Any = field(default=None, metadata=WRITTEN_RULES)
    guests: list[str] | None = None
    head_start: list[int] | None = None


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
class NewPlayer(Repeatable):
    name: str
    phase: int | None = None
    points: int = 0
    member: int | None = None
    head_start: int | None = None


@dataclass
class PadChange:
    order: list[int] | None = None
    dealer: int | None = None


@group.declare("POST", creates=True, cost=Cost.NEW_ROOM, needs_password=True)
async def make_pad(request: Request, body: NewPad) -> MadeGame:
    """Create a score pad, and return its `code` and the `token` of its keeper, who enters scores.

    `head_start` gives, for each player, how many phases they begin with completed.
    """
    token, rules = request.new_token(), read_rules(body.rules)
    # The players come first, so that each one's id is their seat.
    owner = game_steps.first_person(
        say(request.language, "serve.keeper_name"), token, len(body.players)
    )

    def entries(circle_id: str) -> list[Entry]:
        return keeper.first_entries(
            circle_id, rules, owner.id, [], body.players, next_id=0, head_starts=body.head_start
        )

    return await game_steps.found_circle(request, token, owner, entries, Pad)


@circle_group.declare("POST", "/{code}/pads", creates=True, cost=Cost.NEW_ROOM)
async def make_circle_pad(visit: Visit[Circle], body: NewCirclePad) -> NextRoom:
    """Create a score pad in the circle, with the caller as scorekeeper, and return its `code`.

    The players are `members`, by id, followed by any `guests`, by name. `head_start` says how many
    phases each begins with completed. Without it, each member has the number that they were last
    given.
    """
    rules, guests = read_rules(body.rules), body.guests or []

    def entries(circle: Circle, caller: Caller) -> list[Entry]:
        owner, known = circle.asking_member(caller).id, members.chosen(circle, body.members)
        return keeper.first_entries(
            circle.code, rules, owner, known, guests, circle.next_id, body.head_start
        )

    return await game_steps.make_circle_game(visit, Pad, entries)


@group.declare("GET", "/{code}")
async def show_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """Return the pad, with its rounds, standings and winner."""
    return visit.view()


@group.declare("PUT", "/{code}/rounds/{n}")
async def enter_round(visit: Visit[Pad], n: int, body: RoundResults) -> Encoded[PadView]:
    """Add round `n`, counted from 1, or correct it. Repeating the request changes nothing."""
    values, decks = await visit.read(
        lambda pad, _: (pad.rules.card_points, decks_for(len(pad.order)))
    )
    results = tuple(
        _result(seat, each, values, decks) if each else None
        for seat, each in enumerate(body.results)
    )
    out = _out_by_cards(body) if has_free_cards(values) else body.out
    await visit.change(keeper.enter_round, n, PadRound(results, body.first, out))
    return visit.view()


def _result(seat: int, typed: PlayerResult, values: CardPoints, decks: int) -> PadResult:
    try:
        points = hand_points(typed.points, as_text(typed.cards), values, decks)
    except Refusal as refusal:
        raise Refusal(refusal.code, **refusal.details, seat=seat) from None
    return PadResult(typed.opened, points, typed.phase)


def _out_by_cards(body: RoundResults) -> int | None:
    """Return the seat that went out, or None if that is unknown.

    It is `body.out`, or else the only player who laid their phase and was entered with no cards.
    This is for rules in which some cards are worth 0. Only points are stored, and 0 points then
    does not prove an empty hand. Raise `Refusal` if `body.out` was entered with cards left.
    """
    hands = {
        seat: parse_cards(cards)
        for seat, each in enumerate(body.results)
        if each and each.opened and (cards := as_text(each.cards)) is not None
    }
    if body.out is None:
        empty = [seat for seat, hand in hands.items() if not hand]
        return empty[0] if len(empty) == 1 else None
    if hands.get(body.out):
        raise Refusal("could_not_go_out")
    return body.out


@group.declare("DELETE", "/{code}/rounds/{n}")
async def remove_round(visit: Visit[Pad], n: int) -> Encoded[PadView]:
    """Remove round `n`, which must be the last one. Repeating the request changes nothing."""
    await visit.change(keeper.remove_round, n)
    return visit.view()


@group.declare("POST", "/{code}/removed-rounds/{removal}/restore")
async def restore_round(visit: Visit[Pad], removal: int) -> Encoded[PadView]:
    """Restore a removed round. `removal` is its `id` in the pad's `removed_rounds`.

    The pad's scorekeeper, its creator or the circle's founder may do this.
    """
    await visit.change(keeper.restore_round, removal)
    return visit.view()


@group.declare("POST", "/{code}/players", creates=True)
async def add_player(visit: Visit[Pad], body: NewPlayer) -> Encoded[PadView]:
    """Add a player to a game that has begun, starting with the given `points` and `phase`.

    `head_start`, the number of phases completed, may be given instead of `phase`. With `member`,
    the id of a member of the pad's circle, that member joins under their name in the circle.
    """
    start = StartChange(body.phase, body.points, body.head_start)
    await visit.make(players.add_player, body.name, body.member, start)
    return visit.view()


@group.declare("PATCH", "/{code}/players/{seat}")
async def change_player(visit: Visit[Pad], seat: int, body: PlayerChange) -> Encoded[PadView]:
    """Change a player's `name` or `head_start`, or mark them as gone or back with `playing`.

    A latecomer's starting `phase` and `points` can be changed too. After any change to a player's
    start, all rounds are scored again.
    """
    await visit.change(players.change_player, seat, body)
    return visit.view()


@group.declare("DELETE", "/{code}/players/{seat}")
async def remove_player(visit: Visit[Pad], seat: int) -> Encoded[PadView]:
    """Remove a player who was added late, with their results. No seat's number changes."""
    await visit.change(players.remove_player, seat)
    return visit.view()


@group.declare("PATCH", "/{code}")
async def change_pad(visit: Visit[Pad], body: PadChange) -> Encoded[PadView]:
    """Set the `order` of play, as a list of seats, or the `dealer` of the next round."""
    await visit.change(players.arrange, body.order, body.dealer)
    return visit.view()


@group.declare("POST", "/{code}/end")
async def end_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """End the game early. The pad then shows its `leaders`, but has no winner."""
    await visit.change(keeper.end, True)
    return visit.view()


@group.declare("DELETE", "/{code}/end")
async def resume_pad(visit: Visit[Pad]) -> Encoded[PadView]:
    """Resume a game that was ended early."""
    await visit.change(keeper.end, False)
    return visit.view()


@group.declare("GET", "/{code}/export.csv")
async def export_pad(visit: Visit[Pad], lang: str | None = None) -> Download:
    """Download the scored rounds as a CSV file. `lang` is `en` (English) or `ru` (Russian)."""
    language = pick_language([lang, visit.request.language])
    sheet = as_csv(await visit.read(lambda pad, _: pad_rows(pad, language)), language)
    return Download(f"tenphases-{visit.room.code}.csv", "text/csv", sheet)


@group.declare("GET", "/{code}/export.xlsx")
async def export_workbook(visit: Visit[Pad], lang: str | None = None) -> Download:
    """Download the scored rounds as an Excel file. `lang` is `en` (English) or `ru` (Russian).

    Every name is stored as text, so Excel never reads one as a formula or a date.
    """
    language = pick_language([lang, visit.request.language])
    rows = await visit.read(lambda pad, _: pad_rows(pad, language))
    book = await visit.request.workbook(say(language, "app.name"), rows)
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return Download(f"tenphases-{visit.room.code}.xlsx", media_type, book)
