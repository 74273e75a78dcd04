"""Small extra costs, in turns, by which the expert bot picks among otherwise equal discards."""

from tenphases.bots.categories import categories_for
from tenphases.bots.counting import Count, copies_by
from tenphases.bots.prices import Prices
from tenphases.engine.cards import NUMBERS, Card
from tenphases.engine.view import View


def discard_adjustments(view: View, count: Count, prices: Prices) -> dict[Card, float]:
    """Return, for each numbered card in the hand, the turns to add to the cost of discarding it."""
    cards = [card for card in view.hand if card.number]
    numbers = [card.number for card in cards]
    if view.players[view.turn].opened:
        return {c: prices.twin_after_opening * (numbers.count(c.number) > 1) for c in cards}

    phase = view.phase
    category_of = categories_for(phase)
    unseen = copies_by(category_of, count.unseen)
    discarded = {
        category_of[event.cards[0].index]
        for event in view.events
        if event.seat == view.turn and event.kind == "discard" and event.cards[0].number
    }
    # The price is set for a number's copies. Scale it down for a colour, with three times as many.
    a_copy = prices.unseen_copy / (len(NUMBERS) / len(unseen))
    a_twin = prices.twin_in_a_run * bool(phase.runs)
    return {
        card: a_copy * unseen[category_of[card.index]]
        + prices.repeated_discard * (category_of[card.index] in discarded)
        + a_twin * (numbers.count(card.number) - 1)
        for card in cards
    }
