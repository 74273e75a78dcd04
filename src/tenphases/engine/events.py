"""What everyone at the table saw happen. A card drawn face down is in no event."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from tenphases.engine.cards import Card

EventKind = Literal[
    "turn_up", "choose", "draw", "take", "open", "hit", "discard", "skip", "lost_turn", "reshuffle"
]


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    seat: int
    cards: tuple[Card, ...] = ()
    target: int | None = None
    """The meld of a hit, the seat named by a Skip, or the place of a chosen phase."""
    wilds: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """The number that each Wild laid stands for, or 0 in a group that has no numbers."""


@cache
def event(
    kind: EventKind,
    seat: int,
    card: Card | None = None,
    target: int | None = None,
    wild: int | None = None,
) -> Event:
    """An event of at most one card. There are few of them, so each is built once."""
    return Event(kind, seat, (card,) if card else (), target, () if wild is None else (wild,))


def latest_turn(events: Sequence[Event]) -> tuple[Event, ...]:
    """The events from the last draw or take onwards."""
    start = max(place for place, each in enumerate(events) if each.kind in ("draw", "take"))
    return tuple(events[start:])
