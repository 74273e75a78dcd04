"""How bots choose a phase, when the rules let phases go in any order.

Every phase must be done some time. So the best choice is not the nearest phase, but the one for
which this hand most beats a typical deal: a good hand is spent on what would be hard later.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import exp, log1p
from random import Random

from tenphases.bots.counting import unseen_beside
from tenphases.bots.forecast import Forecast
from tenphases.bots.missing import prospect
from tenphases.bots.prices import PRICES, Prices
from tenphases.engine.cards import HAND_SIZE, NUMBERED, WILD, Cards
from tenphases.engine.phases import Phase

Distance = Callable[[Cards, Phase], float]

# The Wilds in each sample deal: close to a real deck's odds, but fixed to avoid sampling noise.
_USUAL_WILDS = (0, 0, 0, 0, 1, 1, 1, 2) * 4

_AN_OUT = 0.012  # what each unseen card that would help is worth, as a share of one missing card


@lru_cache(maxsize=1024)
def usual(distance: Distance, phase: Phase) -> float:
    """Return the mean of `distance(hand, phase)` over a fixed sample of typical dealt hands.

    `distance` is any measure of how far a hand is from a phase, such as the cards that it lacks.
    """
    return sum(distance(hand, phase) for hand in _usual_deals()) / len(_USUAL_WILDS)


@cache
def _usual_deals() -> list[Cards]:
    rng = Random(0)
    return [(*rng.sample(NUMBERED * 2, HAND_SIZE - n), *[WILD] * n) for n in _USUAL_WILDS]


def missing_and_outs(hand: Cards, phase: Phase) -> float:
    """Return how many cards the hand lacks for the phase, less a little for each "out".

    An out is an unseen card that would help. Return -1 if the hand already holds the phase.
    """
    ahead, unseen = prospect(hand, phase), unseen_beside(hand)
    wanted = ahead.wanted()
    outs = sum(unseen[card.index] for card in NUMBERED if wanted >> card.index & 1)
    return ahead.missing - _AN_OUT * outs if ahead.missing else -1


def cost_of_choosing(hand: Cards, phase: Phase, prices: Prices = PRICES) -> float:
    """Return how many turns worse this hand is for the phase than a typical deal is.

    The result is below 0 for a good choice.
    """
    lateness = _lateness(prices)
    return lateness(hand, phase) - usual(lateness, phase)


@lru_cache(maxsize=8)
def _lateness(prices: Prices) -> Distance:
    """Return a function that rates, in turns, how late a hand will open a phase.

    An extra turn counts little while the phase is still likely to be opened before the round ends.
    """

    def lateness(hand: Cards, phase: Phase) -> float:
        turns = Forecast(hand, phase, unseen_beside(hand), detour=1).turns()
        spread = prices.round_length_spread
        overdue = spread * log1p(exp((turns - prices.round_length) / spread))
        return prices.early_opening * turns + overdue

    return lateness
