"""A shortlist of a hand's openings ("layouts") that is short enough to compare quickly."""

from collections.abc import Iterator
from itertools import islice

from tenphases.bots.aims import has_listed_aims, next_copy, number_aims, number_bits
from tenphases.engine.best_opening import best_opening_in
from tenphases.engine.cards import WILD, Card
from tenphases.engine.moves import Open
from tenphases.engine.openings import openings
from tenphases.engine.view import View

MOST_AIMS = 12
MOST_LAYOUTS = 40


def layouts(view: View) -> list[Open]:
    """Return the openings of the view's hand that are worth comparing.

    Of two that turn out equally good, prefer the one that is earlier in the list.
    """
    hand, phase = view.hand, view.phase
    if has_listed_aims(phase):
        found = islice(_by_numbers(view), MOST_LAYOUTS)
        return list({_numbers(opening): opening for opening in found}.values())
    others = islice(openings(hand, phase), MOST_LAYOUTS if len(phase.groups) > 1 else 0)
    return list(dict.fromkeys(filter(None, [best_opening_in(view), *others])))


def _by_numbers(view: View) -> Iterator[Open]:
    """Yield openings for those choices of numbers, like "5s, and 7 to 10", that need fewest Wilds.

    Each choice is laid from one selection of the hand's cards, in which no Wild stands in for a
    card that is held.
    """
    hand, phase = view.hand, view.phase
    # Of two cards with one number, the one that fits a colour group stays in the hand.
    numbered = [card for card in hand if card.number]
    numbered.sort(key=lambda card: any(meld.fits(card) for meld in view.melds if meld.color))
    lacking, wilds = ~number_bits([card.number for card in numbered]), hand.count(WILD)
    aims = [aim for aim in number_aims(phase) if (aim & lacking).bit_count() <= wilds]
    aims.sort(key=lambda aim: (aim & lacking).bit_count())
    for cards in dict.fromkeys(_cards_for(aim, numbered) for aim in aims[:MOST_AIMS]):
        yield from openings(cards + (WILD,) * (phase.size - len(cards)), phase)


def _cards_for(aim: int, numbered: list[Card]) -> tuple[Card, ...]:
    chosen = []
    for card in numbered:
        if bit := next_copy(aim, card.number - 1):
            aim ^= bit
            chosen.append(card)
    return tuple(chosen)


def _numbers(opening: Open) -> tuple[int, ...]:
    return tuple(card.number for card in opening.cards)
