"""The exact expected turns to collect a phase of only sets, only colours or only parity groups."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from tenphases.bots.odds import NO_HELP, expected_turns
from tenphases.bots.plans.plan import WILDS, Plan, Terms
from tenphases.engine.cards import HAND_SIZE, NUMBERED, WILD, Card, Cards
from tenphases.engine.phases import Phase


class Piles(Plan):
    """The solver for the expected turns to collect a phase of only sets, colours or parity groups.

    It sorts a hand into piles of alike cards. Only the piles' sizes matter, not which is which.
    """

    def __init__(self, phase: Phase, terms: Terms) -> None:
        super().__init__(phase, terms)
        ((kind, self.sizes),) = phase.sizes.items()
        self.categories, self._family_of = kind.shape.families, kind.shape.family_of

    def category(self, card: Card) -> int:
        return self._family_of[card.index]

    def outcomes(self, hand: Cards) -> Sequence[float]:
        piles = [0] * self.categories
        for card in hand:
            if card.number:
                piles[self.category(card)] += 1
        by_size, wild = _pile_outcomes(self, tuple(sorted(piles)), hand.count(WILD))
        return [*map(by_size.__getitem__, piles), wild]


@lru_cache(maxsize=1 << 14)
def _pile_outcomes(
    plan: Piles, piles: tuple[int, ...], wilds: int
) -> tuple[dict[int, float], float]:
    def gaining(grown: list[int], wilds_then: int) -> float:
        grown.sort()
        if live := _live_in_piles(plan.sizes, (*grown[-len(plan.sizes) :],), wilds_then):
            return plan.charge(live)
        if sum(grown) + wilds_then > HAND_SIZE:
            grown[grown.count(0)] -= 1
        if (*grown,) == piles:
            return NO_HELP if wilds_then == wilds else _pile_turns(plan, piles, wilds_then)
        return _pile_turns(plan, (*grown,), wilds_then)

    by_size = {}
    for size in set(piles):
        grown = list(piles)
        grown[grown.index(size)] += 1
        by_size[size] = gaining(grown, wilds)
    return by_size, gaining(list(piles), wilds + 1) if wilds < WILDS else NO_HELP


@lru_cache(maxsize=1 << 14)
def _pile_turns(plan: Piles, piles: tuple[int, ...], wilds: int) -> float:
    by_size, wild = _pile_outcomes(plan, piles, wilds)
    copies = 2 * len(NUMBERED) // plan.categories
    supply = plan.supply([max(copies - size, 0) for size in piles], wilds)
    return expected_turns([*map(by_size.__getitem__, piles), wild], supply)


@lru_cache(maxsize=1 << 12)
def _live_in_piles(sizes: tuple[int, ...], piles: tuple[int, ...], wilds: int) -> int:
    """Return the most cards that an opening can lay or then hit, or 0 if there is no opening.

    `sizes` are those of the phase's groups, and `piles` those of the hand's piles of alike cards.
    """
    live = 0
    for chosen in product(range(len(piles)), repeat=len(sizes)):
        short = dict.fromkeys(chosen, 0)
        for place, size in zip(chosen, sizes, strict=True):
            short[place] += size
        if sum(max(size - piles[place], 0) for place, size in short.items()) <= wilds:
            live = max(live, sum(piles[place] for place in short) + wilds)
    return live
