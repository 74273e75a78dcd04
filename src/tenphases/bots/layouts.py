"""The openings of a hand that are worth comparing: one choice of cards for each aim."""

from tenphases.bots.missing import next_copy, number_aims, tally
from tenphases.engine.cards import WILD, Card
from tenphases.engine.moves import Open
from tenphases.engine.openings import best_opening, openings
from tenphases.engine.view import View

MOST_AIMS = 12


def layouts(view: View) -> list[Open]:
    """Those with the fewest Wilds first. A Wild never stands in for a card that is held."""
    hand, phase = view.hand, view.phase
    if phase.colors:
        return [best] if (best := best_opening(hand, phase, view.melds)) else []
    # Of two cards with one number, the one that fits a colour group stays in the hand.
    numbered = [card for card in hand if card.number]
    numbered.sort(key=lambda card: any(meld.fits(card) for meld in view.melds if meld.color))
    lacking, wilds = ~tally([card.number for card in numbered]), hand.count(WILD)
    aims = [aim for aim in number_aims(phase) if (aim & lacking).bit_count() <= wilds]
    aims.sort(key=lambda aim: (aim & lacking).bit_count())
    found = {}
    for cards in dict.fromkeys(_cards_for(aim, numbered) for aim in aims[:MOST_AIMS]):
        for opening in openings(cards + (WILD,) * (phase.size - len(cards)), phase):
            numbers = tuple(tuple(card.number for card in group) for group in opening.groups)
            found[numbers] = opening
    return list(found.values())


def _cards_for(aim: int, numbered: list[Card]) -> tuple[Card, ...]:
    chosen = []
    for card in numbered:
        if bit := next_copy(aim, card.number - 1):
            aim ^= bit
            chosen.append(card)
    return tuple(chosen)
