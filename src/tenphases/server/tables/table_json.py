"""A table as JSON. Whatever concerns cards comes from a `View`, never from the game itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenphases.engine.events import Event
from tenphases.engine.moves import Open
from tenphases.engine.view import Player, View
from tenphases.server.game_json import (
    Json,
    cards_json,
    events_json,
    melds_json,
    result_json,
    top_json,
)
from tenphases.server.rooms.picture import Picture, fields
from tenphases.server.tables.seating import Status
from tenphases.server.tables.table import Table

_UNDEALT = Player("", phase=1, points=0, cards=0, opened=False, skips=0, playing=True)
_NO_GAME: Json = {
    **dict.fromkeys(["winner", "dealer", "stage", "discard", "last_round"]),
    **dict.fromkeys(["ply", "round", "draw_pile", "event_count"], 0),
    **dict.fromkeys(["melds", "events"], ()),
    "tie_break": False,
}


@dataclass(frozen=True, slots=True)
class Scene:
    """What changes with time and with who is here, and so is in no entry. Seats are ids."""

    away: frozenset[int]
    waiting_for: frozenset[int]
    claims: tuple[int, ...]
    deadline: float | None


def table_picture(code: str, table: Table, scene: Scene, best: Open | None) -> Picture:
    """`best` takes the place of the opening that the engine lists for the seat on turn."""
    game = table.game
    private: dict[str | None, bytes] = {None: fields(_private(table, None, None, None))}
    for number, seat in enumerate(table.seats):
        if key := table.keys.get(seat.id):
            view = game.view(number) if game else None
            private[key] = fields(_private(table, number, view, best))
    public = _public(code, table, scene, game.view() if game else None)
    holders = {key: seat_id for seat_id, key in table.keys.items()}
    return Picture(fields(public), private, holders)


def _public(code: str, table: Table, scene: Scene, view: View | None) -> Json:
    players = view.players if view else [_UNDEALT] * len(table.seats)
    return {
        "code": code,
        "status": table.status,
        "version": table.version,
        "host": table.number_of(table.host),
        "turn": view.turn if view and table.status is Status.PLAYING else None,
        "rules": table.rules_json,
        "scored": table.rules.scored,
        "settings": table.settings,
        "hints_allowed": table.hints_allowed,
        "seats": [
            {
                "id": seat.id,
                "name": seat.name,
                "bot": seat.bot,
                "stand_in": seat.id in table.stand_ins,
                "away": seat.id in scene.away,
                "phase": player.phase,
                "points": player.points,
                "cards": player.cards,
                "opened": player.opened,
                "skips": player.skips,
                "playing": player.playing,
            }
            for seat, player in zip(table.seats, players, strict=True)
        ],
        **(_game(view) if view else _NO_GAME),
        "waiting_for": sorted(map(table.number_of, scene.waiting_for)),
        "claims": [
            {
                "id": id_,
                "seat": table.number_of(table.claims[id_].holder),
                "seat_id": table.claims[id_].holder,
            }
            for id_ in scene.claims
        ],
        "rematch": table.rematch,
    }


def _game(view: View) -> Json:
    return {
        "ply": view.ply,
        "winner": view.winner,
        "round": view.round,
        "dealer": view.dealer,
        "stage": view.stage,
        "tie_break": view.tie_break,
        "draw_pile": view.draw_pile,
        "discard": top_json(view.discards),
        "melds": melds_json(view.melds),
        "events": events_json(_latest_events(view)),
        "event_count": len(view.events),
        "last_round": result_json(view.last_round) if view.last_round else None,
    }


def _private(table: Table, seat: int | None, view: View | None, best: Open | None) -> Json:
    if view is None:
        return {"seat": seat, "hand": (), "legal": (), "drawn": None}
    legal = view.legal if table.status is Status.PLAYING else ()
    return {
        "seat": seat,
        "hand": cards_json(view.hand),
        "legal": [str(best if best and type(move) is Open else move) for move in legal],
        "drawn": view.drawn.text if view.drawn else None,
    }


def _latest_events(view: View) -> Sequence[Event]:
    """Back to the start of every seat's most recent turn."""
    unseen = {seat for seat, player in enumerate(view.players) if player.playing}
    start = len(view.events)
    while unseen and start:
        start -= 1
        if view.events[start].kind in ("draw", "take"):
            unseen.discard(view.events[start].seat)
    return view.events[start:]
