"""Rebuilding the engine's `View` from a server's JSON for a table and its round's event log."""

from collections.abc import Sequence
from typing import Any

from tenphases.engine.cards import Card, Color, Parity
from tenphases.engine.events import Event, discard_pile
from tenphases.engine.hand import Hand
from tenphases.engine.kinds import KINDS
from tenphases.engine.melds import Meld
from tenphases.engine.moves import Move, Open
from tenphases.engine.openings import any_opening
from tenphases.engine.roster import Roster
from tenphases.engine.rules import Rules
from tenphases.engine.standings import Standing
from tenphases.engine.view import Player, RoundResult, Stage, View

Json = dict[str, Any]


def read_view(table: Json, log: Sequence[Json]) -> View:
    rules, events = Rules.from_json(table["rules"]), _events(log)
    players = tuple(map(_player, table["seats"]))
    hand, legal = _cards(table["hand"]), list(map(Move.parse, table["legal"]))
    # The server lists the best opening, but the engine's own view has the first that it finds.
    if legal and type(legal[0]) is Open:
        phase = rules.phases[table["seats"][table["seat"]]["goal"] - 1]
        legal[0] = any_opening(Hand(hand), phase) or legal[0]
    return View(
        seat=None if table["hand_hidden"] else table["seat"],
        hand=hand,
        legal=tuple(legal),
        drawn=table["drawn"] and Card.parse(table["drawn"]),
        rules=rules,
        players=players,
        round=table["round"],
        ply=table["ply"],
        dealer=table["dealer"],
        turn=events[-1].seat if table["turn"] is None else table["turn"],
        stage=Stage(table["stage"]),
        melds=tuple(map(_meld, table["melds"])),
        discards=tuple(discard_pile(events)),
        draw_pile=table["draw_pile"],
        events=events,
        tie_break=table["tie_break"],
        last_round=table["last_round"] and _result(table["last_round"]),
        winner=table["winner"],
        roster=Roster(*(tuple(table["roster"][key]) for key in Roster._fields)),
    )


def _cards(texts: Sequence[str]) -> tuple[Card, ...]:
    return tuple(map(Card.parse, texts))


def _events(log: Sequence[Json]) -> tuple[Event, ...]:
    return tuple(
        Event(e["kind"], e["seat"], _cards(e["cards"]), e["target"], tuple(e.get("wilds", ())))
        for e in log
    )


def _standing(seat: Json) -> tuple[int, int, tuple[int, ...], tuple[int, ...]]:
    return seat["phase"], seat["points"], tuple(seat["completed"]), tuple(seat["left"])


def _player(seat: Json) -> Player:
    others = (seat[key] for key in ("name", "goal", "cards", "opened", "skips", "playing"))
    return Player(*_standing(seat), *others)


def _meld(meld: Json) -> Meld:
    color, parity = (
        meld["color"] and Color(meld["color"]),
        meld["parity"] and Parity(meld["parity"]),
    )
    cards = _cards(meld["cards"])
    return Meld(KINDS[meld["kind"]], cards, meld["owner"], meld["low"], meld["high"], color, parity)


def _result(result: Json) -> RoundResult:
    return RoundResult(
        round=result["round"],
        goals=tuple(result["goals"]),
        out=result["out"],
        openers=tuple(result["openers"]),
        hands=tuple(map(_cards, result["hands"])),
        melds=tuple(map(_meld, result["melds"])),
        last_turn=_events(result["last_turn"]),
        before=tuple(Standing(*_standing(each)) for each in result["before"]),
        after=tuple(Standing(*_standing(each)) for each in result["after"]),
        stalled=result["stalled"],
        tie_break=result["tie_break"],
    )
