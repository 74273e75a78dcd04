"""Choosing a phase, where they go in any order.

Every phase must be done some time. So the one to choose is not the nearest, but the one to which
this hand is nearer than a usual deal is: a good hand is spent on what would be hard later.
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

_USUAL_WILDS = (0, 0, 0, 0, 1, 1, 1, 2) * 4  # close to a fair deck's shares, with none of its noise

_AN_OUT = 0.012  # in cards missing


@lru_cache(maxsize=1024)
def usual(distance: Distance, phase: Phase) -> float:
    return sum(distance(hand, phase) for hand in _usual_deals()) / len(_USUAL_WILDS)


@cache
def _usual_deals() -> list[Cards]:
    rng = Random(0)
    return [(*rng.sample(NUMBERED * 2, HAND_SIZE - n), *[WILD] * n) for n in _USUAL_WILDS]


def missing_and_outs(hand: Cards, phase: Phase) -> float:
    """The cards missing, less a little for each unseen card that would help."""
    ahead, unseen = prospect(hand, phase), unseen_beside(hand)
    wanted = ahead.wanted()
    outs = sum(unseen[card.index] for card in NUMBERED if wanted >> card.index & 1)
    return ahead.missing - _AN_OUT * outs if ahead.missing else -1


def cost_of_choosing(hand: Cards, phase: Phase, prices: Prices = PRICES) -> float:
    """In turns, against playing that phase from a usual deal. It is below 0 for a good choice."""
    lateness = _lateness(prices)
    return lateness(hand, phase) - usual(lateness, phase)


@lru_cache(maxsize=8)
def _lateness(prices: Prices) -> Distance:
    """A turn more matters little to a phase that will be opened in time anyway."""

    def lateness(hand: Cards, phase: Phase) -> float:
        turns = Forecast(hand, phase, unseen_beside(hand), detour=1).turns()
        spread = prices.round_length_spread
        overdue = spread * log1p(exp((turns - prices.round_length) / spread))
        return prices.early_opening * turns + overdue

    return lateness
