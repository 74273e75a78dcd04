"""Facts about a hand that a player can check by counting. The coach's reasons are made of these."""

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

# The ways to name a card, the broadest first, so that a list of names is as short as it can be.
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
    """An advised move and the reason for it.

    `code` names the reason, and `details` holds the arguments of its sentence. To put it in words,
    call `tenphases.text.say(language, f"hint.{hint.code}", **hint.details)`.
    """

    move: Move
    code: str
    details: dict[str, Any]


def stranded(cards: Cards, melds: Sequence[Meld]) -> int:
    """Return how many of the cards would be left after making as many hits as possible."""
    return len(cards) - len(longest_chain(cards, melds))


def missing(view: View, cards: Cards) -> int:
    """Return how many more cards the hand `cards` needs to make the player's current phase."""
    return prospect(cards, view.phase).missing


def wanted_for_phase(view: View, cards: Cards) -> Faces:
    """Return the cards that, added to the hand `cards`, would bring the player's phase nearer."""
    ahead = prospect(cards, view.phase)
    return ahead.wanted() if ahead.missing else 0


def wanted_for_hits(cards: Cards, melds: Sequence[Meld]) -> Faces:
    """Return the cards that, if picked up, would give this hand at least one more hit."""
    return _leaving_at_most(stranded(cards, melds), cards, melds)


def wanted_to_go_out(cards: Cards, melds: Sequence[Meld]) -> Faces:
    """Return the cards that, if picked up, would let this hand go out in that turn."""
    return _leaving_at_most(1, cards, melds)


def _leaving_at_most(most: int, cards: Cards, melds: Sequence[Meld]) -> Faces:
    """Return the cards that, if picked up, would leave at most `most` cards that cannot be hit."""
    targets, has_colors = HitTargets(melds), any(meld.color for meld in melds)

    def is_enough(card: Card) -> bool:
        # The quick count assumes that every Wild can be hit, so the exact count must confirm it.
        hand = (*cards, card)
        return targets.stranded(hand) <= most and stranded(hand, melds) <= most

    if has_colors:
        return faces_of(filter(is_enough, NUMBERED))
    numbers = {card.number for card in NUMBERED[:: len(Color)] if is_enough(card)}
    return faces_of(card for card in NUMBERED if card.number in numbers)


def hittable(cards: Cards, melds: Sequence[Meld]) -> Faces:
    """Return the cards that the hand `cards` could hit on `melds` if it picked one of them up.

    A card counts even if it would only take the place of a card already held, and so add no hit.
    """
    held, wilds, ends = faces_of(cards), cards.count(WILD), ends_of(melds)
    return faces_of(
        card
        for card in (*NUMBERED, WILD)
        if fits_any(card, melds)
        or any(reach(end.steps, faces_of([card]), held, wilds) for end in ends)
    )


def names(view: View, faces: Faces) -> list[str]:
    """Return short names that cover a set of cards, like "4", "R", "even", "R odd" or "R4".

    A name is left out if every copy of its cards has been seen, so that none can be drawn.
    """
    count, found, left = Count(view), [], faces
    for name, named in _NAMED.items():
        if named & left and not named & ~faces:
            left &= ~named
            found += [str(name)] * (count.outs(named) > 0)
    return found


def some_names(view: View, faces: Faces) -> list[str]:
    """Return a few short names that describe a set of cards, like "4", "R" (red) or "even".

    If more than `MOST_NAMED` names are needed, keep those that cover the most cards that the player
    has not yet seen, and add "…" for the rest.
    """
    count, every = Count(view), names(view, faces)
    likeliest = sorted(every, key=lambda name: -count.outs(_NAMED[name]))[:MOST_NAMED]
    return [name for name in every if name in likeliest] + ["…"] * (len(every) > MOST_NAMED)


def next_can_hit(view: View, card: Card, melds: Sequence[Meld]) -> bool:
    seat = next_to_play(view)
    return seat != view.turn and view.players[seat].opened and fits_any(card, melds)


def next_name(view: View) -> str:
    return view.players[next_to_play(view)].name
