"""The `normal` bot, which counts cards.

It keeps the hand that lacks the fewest cards and has the most "outs" (unseen cards that would
help), and avoids discards that help the next player.
"""

from collections.abc import Callable

from tenphases.bots.aims import is_by_numbers
from tenphases.bots.bot import Level
from tenphases.bots.categories import categories_for
from tenphases.bots.choosing import missing_and_outs, usual
from tenphases.bots.counting import (
    Count,
    next_to_play,
    phase_to_fear,
    points_saved,
    steps_from_a_run,
)
from tenphases.bots.missing import prospect
from tenphases.engine.best_opening import best_opening_in
from tenphases.engine.cards import SKIP, WILD, Card
from tenphases.engine.chains import longest_chain
from tenphases.engine.melds import fits_any
from tenphases.engine.moves import Open
from tenphases.engine.phases import Group, Phase
from tenphases.engine.view import View

# The penalty for a discard that surely helps the next player. Before opening it is counted in outs,
# and afterwards in steps from the end of a run.
_GIFT_IN_OUTS = 8
_GIFT_IN_STEPS = 8


class Normal(Level):
    def phase_cost(self, view: View, phase: Phase) -> float:
        return missing_and_outs(view.hand, phase) - usual(missing_and_outs, phase)

    def takes(self, view: View) -> bool:
        top = view.discards[-1]
        if view.players[view.turn].opened:
            hits = len(longest_chain(view.hand, view.melds))
            if hits == len(view.hand):
                return fits_any(top, view.melds)
            return len(longest_chain((*view.hand, top), view.melds)) > hits
        return top is WILD or prospect(view.hand, view.phase).wants(top)

    def opening(self, view: View, listed: Open) -> Open:
        return best_opening_in(view) or listed

    def discard(self, view: View) -> Card:
        if SKIP in view.hand:
            return SKIP
        count = Count(view)
        gift = _gifts(view, count)
        numbered = [card for card in view.hand if card is not WILD]
        if view.players[view.turn].opened:
            hits = [hit.card for hit in longest_chain(view.hand, view.melds)]
            dead = [card for card in numbered if numbered.count(card) > hits.count(card)]
            worth = {
                card: steps_from_a_run(card, view.melds) - _GIFT_IN_STEPS * gift(card)
                for card in dead or numbered
            }
        else:
            ahead = prospect(view.hand, view.phase)
            worth = {
                card: count.outs(ahead.wanted(without=card)) - _GIFT_IN_OUTS * gift(card)
                for card in filter(ahead.spares, numbered)
            }

        def rank(card: Card) -> tuple[int, int, int]:
            alike = sum(other.number == card.number for other in numbered)
            # Sets grow from numbers that repeat, and runs from numbers that do not.
            shape = (-alike if view.phase.sets else alike) * is_by_numbers(view.phase)
            return shape, points_saved(view, card), self.tie_breaker(view, card)

        most = max(worth.values(), default=0)
        return max([card for card in worth if worth[card] == most], key=rank, default=WILD)

    def threat(self, view: View, seat: int) -> float:
        player = view.players[seat]
        about_to_win = player.on_last_phase and not player.opened
        return 2 * phase_to_fear(view, seat) - player.cards + 10 * about_to_win - 3 * player.skips


def _gifts(view: View, count: Count) -> Callable[[Card], float]:
    """Return a function that rates, from 0 to 1, how likely the next player is to want a card."""
    seat = next_to_play(view)
    if seat == view.turn:
        return lambda _: 0
    if view.players[seat].opened:
        return lambda card: fits_any(card, view.melds)
    phase = view.phase_of(seat)
    category_of = categories_for(phase)
    taken = [card for card in count.known[seat] if card.number]
    thrown = {
        category_of[event.cards[0].index]
        for event in view.events
        if event.kind == "discard" and event.seat == seat and event.cards[0].number
    }

    # A run needs only one of each number, so a rival who took a number does not want it again.
    unwanted = thrown | {category_of[card.index] for card in taken}

    def gift(card: Card) -> float:
        if any(_goes_with(card, other, group) for other in taken for group in phase.groups):
            return 1
        return 0 if category_of[card.index] in unwanted else 0.25

    return gift


def _goes_with(card: Card, other: Card, group: Group) -> bool:
    """Return whether a rival who took `other` for this group would likely want `card` too.

    It is always False for a plain run, where any card may go with any other.
    """
    shape = group.kind.shape
    if not shape.traits or shape.family_of[card.index] != shape.family_of[other.index]:
        return False
    return not shape.rises or 0 < abs(card.number - other.number) < group.size
