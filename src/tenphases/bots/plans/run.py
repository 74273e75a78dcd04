"""The expected turns to collect a phase that is a single run.

The result is exact, except that it ignores the limit of ten cards in a hand.
"""

from array import array
from collections.abc import Sequence
from functools import lru_cache

from tenphases.bots.odds import NO_HELP, expected_turns
from tenphases.bots.plans.plan import WILDS, Plan, Terms
from tenphases.engine.cards import NUMBERS, WILD, Card, Cards
from tenphases.engine.phases import Phase

_BITS = [1 << place for place in range(len(NUMBERS))]


class Run(Plan):
    """The solver for the expected turns that a hand needs to collect a phase of one run.

    Only the hand's Wilds and which numbers it holds matter.
    """

    categories = len(NUMBERS)

    def __init__(self, phase: Phase, terms: Terms) -> None:
        super().__init__(phase, terms)
        # An array, which the garbage collector need not walk. Below 0 is not yet worked out.
        self._known = array("d", [-1]) * ((WILDS + 1) << self.categories)

    def category(self, card: Card) -> int:
        return card.number - 1

    def outcomes(self, hand: Cards) -> Sequence[float]:
        held = sum({1 << card.number - 1 for card in hand if card.number})
        return self._outcomes(held, hand.count(WILD))

    def _outcomes(self, held: int, wilds: int) -> list[float]:
        turns = self._turns
        same = turns(held, wilds) if _longest_run(held, wilds) >= self.phase.size else NO_HELP
        outcomes = [same if held & bit else turns(held | bit, wilds) for bit in _BITS]
        return [*outcomes, turns(held, wilds + 1) if wilds < WILDS else same]

    def _turns(self, held: int, wilds: int) -> float:
        if (turns := self._known[place := wilds << self.categories | held]) < 0:
            if (live := _longest_run(held, wilds)) >= self.phase.size:
                turns = self.charge(live)
            else:
                supply = self.supply([8] * self.categories, wilds)
                turns = expected_turns(self._outcomes(held, wilds), supply)
            self._known[place] = turns
        return turns


@lru_cache(maxsize=1 << 15)
def _longest_run(held: int, wilds: int) -> int:
    gaps = [-1, *(place for place in range(len(NUMBERS)) if not held >> place & 1), len(NUMBERS)]
    spans = zip(gaps, gaps[wilds + 1 :], strict=False)
    return max((high - low - 1 for low, high in spans), default=len(NUMBERS))
