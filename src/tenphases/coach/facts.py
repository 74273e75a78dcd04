"""What a player can count for themself. Every reason that the coach gives is made of these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tenphases.bots.counting import Count, next_to_play
from tenphases.bots.going_out import HitTargets
from tenphases.bots.missing import Faces, prospect
from tenphases.engine.cards import NUMBERED, WILD, Card, Cards, Color, Parity
from tenphases.engine.chains import ends_of, faces_of, longest_chain, reach
from tenphases.engine.melds import Meld, fits_any
from tenphases.engine.moves import Move
from tenphases.engine.view import View

MOST_NAMED = 5

# The broadest first, so that a list of cards is as short as it can be.
_NAMINGS: tuple[Callable[[Card], str], ...] = (
    lambda card: Parity.of(card.number),
    lambda card: f"{card.color}",
    lambda card: f"{card.color} {Parity.of(card.number)}",
    lambda card: f"{card.number}",
    lambda card: card.text,
)
_NAMED = {
    name: faces_of(card for card in NUMBERED if naming(card) == name)
    for naming in _NAMINGS
    for name in map(naming, NUMBERED)
}


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    code: str
    details: dict[str, Any]


def stranded(cards: Cards, melds: Sequence[Meld]) -> int:
    """How many no chain of hits reaches."""
    return len(cards) - len(longest_chain(cards, melds))


def missing(view: View, cards: Cards) -> int:
    return prospect(cards, view.phase).missing


def wanted_for_phase(view: View, cards: Cards) -> Faces:
    ahead = prospect(cards, view.phase)
    return ahead.wanted() if ahead.missing else 0


def wanted_for_hits(cards: Cards, melds: Sequence[Meld]) -> Faces:
    """The cards that would give this hand at least one hit more."""
    return _leaving_at_most(stranded(cards, melds), cards, melds)


def wanted_to_go_out(cards: Cards, melds: Sequence[Meld]) -> Faces:
    """The cards with which this hand could all go in one turn."""
    return _leaving_at_most(1, cards, melds)


def _leaving_at_most(most: int, cards: Cards, melds: Sequence[Meld]) -> Faces:
    """Return the cards with which at most so many of the hand would be stranded."""
    targets, has_colors = HitTargets(melds), any(meld.color for meld in melds)

    def is_enough(card: Card) -> bool:
        # The quick count takes any Wild to have a place, so a chain has the last word.
        hand = (*cards, card)
        return targets.stranded(hand) <= most and stranded(hand, melds) <= most

    if has_colors:
        return faces_of(filter(is_enough, NUMBERED))
    numbers = {card.number for card in NUMBERED[:: len(Color)] if is_enough(card)}
    return faces_of(card for card in NUMBERED if card.number in numbers)


def hittable(cards: Cards, melds: Sequence[Meld]) -> Faces:
    """The cards that could be hit if they came to this hand, if only instead of another."""
    held, wilds, ends = faces_of(cards), cards.count(WILD), ends_of(melds)
    return faces_of(
        card
        for card in (*NUMBERED, WILD)
        if fits_any(card, melds)
        or any(reach(end.steps, faces_of([card]), held, wilds) for end in ends)
    )


def names(view: View, faces: Faces) -> list[str]:
    """Like "4", "R", "even", "R odd" or "R4", leaving out what can no longer come."""
    count, found, left = Count(view), [], faces
    for name, named in _NAMED.items():
        if named & left and not named & ~faces:
            left &= ~named
            found += [str(name)] * (count.outs(named) > 0)
    return found


def some_names(view: View, faces: Faces) -> list[str]:
    """Few enough to remember: those with the most copies unseen, and "…" for any others."""
    count, every = Count(view), names(view, faces)
    likeliest = sorted(every, key=lambda name: -count.outs(_NAMED[name]))[:MOST_NAMED]
    return [name for name in every if name in likeliest] + ["…"] * (len(every) > MOST_NAMED)


def next_can_hit(view: View, card: Card, melds: Sequence[Meld]) -> bool:
    seat = next_to_play(view)
    return seat != view.turn and view.players[seat].opened and fits_any(card, melds)


def next_name(view: View) -> str:
    return view.players[next_to_play(view)].name
