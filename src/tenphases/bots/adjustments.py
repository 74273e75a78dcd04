"""Small prices, in turns, that choose among discards which the expected turns cannot tell apart."""

from collections import Counter

from tenphases.bots.categories import categories_for
from tenphases.bots.counting import Count
from tenphases.engine.cards import NUMBERED, NUMBERS, Card
from tenphases.engine.view import View

_AN_UNSEEN_COPY = 0.05  # a spare card may yet grow into a group, or be hit on one
_DISCARDED_BEFORE = -0.08  # it tells the table nothing new
_A_TWIN_IN_A_RUN = -0.1
_A_TWIN_AFTER_OPENING = -0.2  # two numbers have more ways to come to fit than one


def discard_adjustments(view: View, count: Count) -> dict[Card, float]:
    """By numbered card of the hand, what to add to the cost of discarding it."""
    cards = [card for card in view.hand if card.number]
    held = Counter(card.number for card in cards)
    if view.players[view.turn].opened:
        return {card: _A_TWIN_AFTER_OPENING * (held[card.number] > 1) for card in cards}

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
    a_copy = _AN_UNSEEN_COPY / (len(NUMBERS) / len(unseen))
    return {
        card: a_copy * unseen[category(card)]
        + _DISCARDED_BEFORE * (category(card) in discarded)
        + _A_TWIN_IN_A_RUN * (held[card.number] - 1) * bool(phase.runs)
        for card in cards
    }
