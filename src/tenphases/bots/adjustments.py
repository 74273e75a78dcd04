"""Small prices, in turns, that choose among discards which the expected turns cannot tell apart."""

from collections import Counter

from tenphases.bots.categories import categories_for
from tenphases.bots.counting import Count
from tenphases.bots.prices import Prices
from tenphases.engine.cards import NUMBERED, NUMBERS, Card
from tenphases.engine.view import View


def discard_adjustments(view: View, count: Count, prices: Prices) -> dict[Card, float]:
    """By numbered card of the hand, what to add to the cost of discarding it."""
    cards = [card for card in view.hand if card.number]
    held = Counter(card.number for card in cards)
    if view.players[view.turn].opened:
        return {card: prices.twin_after_opening * (held[card.number] > 1) for card in cards}

    phase = view.phase
    category_of = categories_for(phase)

    def category(card: Card) -> int | None:
        return category_of[card.index] if card.number else None

    unseen: Counter[int | None] = Counter()
    for card in NUMBERED:
        unseen[category(card)] += count.unseen[card.index]
    discarded = {
        category(event.cards[0])
        for event in view.events
        if event.kind == "discard" and event.seat == view.turn
    }
    # A colour has three times the copies of a number.
    a_copy = prices.unseen_copy / (len(NUMBERS) / len(unseen))
    return {
        card: a_copy * unseen[category(card)]
        + prices.repeated_discard * (category(card) in discarded)
        + prices.twin_in_a_run * (held[card.number] - 1) * bool(phase.runs)
        for card in cards
    }
