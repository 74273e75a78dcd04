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
from tenphases.engine.cards import HAND_SIZE, NUMBERED, WILD, Card
from tenphases.engine.phases import Phase

Cards = tuple[Card, ...]
Distance = Callable[[Cards, Phase], float]

_USUAL_WILDS = (0, 0, 0, 0, 1, 1, 1, 2) * 4  # close to a fair deck's shares, with none of its noise

_AN_OUT = 0.012  # in cards missing

# In turns: the chance to open in time falls from nearly 1 to nearly 0 around this length.
_A_ROUND = 8.0
_ITS_SPREAD = 2.0
_AN_EARLY_OPENING = 0.25  # for each turn, since it leaves more time to go out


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


def cost_of_choosing(hand: Cards, phase: Phase) -> float:
    """In turns, against playing that phase from a usual deal. It is below 0 for a good choice."""
    return _lateness(hand, phase) - usual(_lateness, phase)


def _lateness(hand: Cards, phase: Phase) -> float:
    """A turn more matters little to a phase that will be opened in time anyway."""
    turns = Forecast(hand, phase, unseen_beside(hand), detour=1).turns()
    return _AN_EARLY_OPENING * turns + _ITS_SPREAD * log1p(exp((turns - _A_ROUND) / _ITS_SPREAD))
