"""The engine's values as JSON, in the notation. Tables and replays share these shapes."""

from collections.abc import Iterable, Sequence
from typing import Any

from tenphases.engine.cards import Card
from tenphases.engine.events import Event
from tenphases.engine.melds import Meld
from tenphases.engine.standings import Standing
from tenphases.engine.view import RoundResult

Json = dict[str, Any]


def cards_json(cards: Iterable[Card]) -> list[str]:
    return [card.text for card in cards]


def top_json(discards: Sequence[Card]) -> str | None:
    return discards[-1].text if discards else None


def melds_json(melds: Iterable[Meld]) -> list[Json]:
    return [
        {
            "owner": meld.owner,
            "kind": meld.kind,
            "cards": cards_json(meld.cards),
            "low": meld.low,
            "high": meld.high,
            "color": meld.color,
        }
        for meld in melds
    ]


def events_json(events: Iterable[Event]) -> list[Json]:
    return [
        {"kind": e.kind, "seat": e.seat, "cards": cards_json(e.cards), "target": e.target}
        for e in events
    ]


def standings_json(standings: Iterable[Standing]) -> list[Json]:
    return [{"phase": standing.phase, "points": standing.points} for standing in standings]


def result_json(result: RoundResult) -> Json:
    return {
        "round": result.round,
        "out": result.out,
        "openers": result.openers,
        "hands": [cards_json(hand) for hand in result.hands],
        "melds": melds_json(result.melds),
        "last_turn": events_json(result.last_turn),
        "before": standings_json(result.before),
        "after": standings_json(result.after),
        "stalled": result.stalled,
        "tie_break": result.tie_break,
    }
