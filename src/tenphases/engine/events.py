"""A round's events: what everyone saw happen. No event shows a card drawn face down."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from tenphases.engine.cards import Card
from tenphases.engine.melds import Meld

EventKind = Literal[
    "turn_up", "choose", "draw", "take", "open", "hit", "discard", "skip", "lost_turn", "reshuffle"
]


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that everyone saw happen: its `kind`, the `seat` concerned, and any cards shown."""

    kind: EventKind
    seat: int
    cards: tuple[Card, ...] = ()
    target: int | None = None
    """The index of the meld hit, the seat named by a Skip, or the number of the phase chosen."""
    wilds: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """The number that each Wild laid stands for, or 0 in a group that is neither set nor run."""


@cache
def event(
    kind: EventKind,
    seat: int,
    card: Card | None = None,
    target: int | None = None,
    wild: int | None = None,
) -> Event:
    """Return an `Event` with at most one card. There are few such events, so they are cached."""
    return Event(kind, seat, (card,) if card else (), target, () if wild is None else (wild,))


def opening_event(seat: int, melds: Sequence[Meld]) -> Event:
    wilds = tuple([number for meld in melds for number in meld.wilds])
    return Event("open", seat, sum([meld.cards for meld in melds], ()), None, wilds)


def latest_turn(events: Sequence[Event]) -> tuple[Event, ...]:
    """Return the events of the latest turn, from its draw or take onwards."""
    start = max(place for place, each in enumerate(events) if each.kind in ("draw", "take"))
    return tuple(events[start:])


def idle_turns(events: Sequence[Event]) -> int:
    """Return how many turns have ended since the last turn with an opening or a hit.

    Return -1 while that turn is still being played. With no such turn, count from the deal.
    """
    ended = 0
    for each in reversed(events):
        if each.kind == "discard" or each.kind == "skip":
            ended += 1
        elif each.kind == "open" or each.kind == "hit":
            return ended - 1
    return ended


def taken_and_held(events: Sequence[Event], seats: int) -> list[list[Card]]:
    """Return, by seat, the cards that it took from the discard pile and has not played since."""
    known: list[list[Card]] = [[] for _ in range(seats)]
    for each in events:
        if each.kind == "take":
            known[each.seat] += each.cards
        elif held := known[each.seat]:
            for card in each.cards:
                if card in held:
                    held.remove(card)
    return known


def discard_pile(events: Sequence[Event]) -> list[Card]:
    """Return the discard pile as it is after these events, with its top card last."""
    pile: list[Card] = []
    for each in events:
        if each.kind in ("turn_up", "discard", "skip"):
            pile += each.cards
        elif each.kind == "take":
            pile.pop()
        elif each.kind == "reshuffle":
            del pile[:-1]
    return pile
