"""Estimated turns to collect a phase that mixes sets and runs, or has several runs."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_

from tenphases.bots.aims import EVERY_LAYER, LAYER, nearest_aims, next_copy, number_bits
from tenphases.bots.odds import NO_HELP, cut, expected_turns
from tenphases.bots.plans.plan import WILDS, Plan
from tenphases.engine.cards import NUMBERS, WILD, Card, Cards

_DEEPEST_SEARCH = 3
"""In cards missing. It keeps the slowest answer within a few milliseconds."""


class Mixed(Plan):
    """Sets and runs together: too many hands to solve, so only the nearest aims are followed."""

    categories = len(NUMBERS)

    def category(self, card: Card) -> int:
        return card.number - 1

    def outcomes(self, hand: Cards) -> Sequence[float]:
        held = number_bits([card.number for card in hand if card.number])
        aims = nearest_aims(self.phase, held)
        needs = frozenset([(aim & ~held, self._hits(aim, held)) for aim in aims])
        wilds = hand.count(WILD)
        if (aims[0] & ~held).bit_count() > wilds:
            return _need_outcomes(self, needs, wilds)
        held_then = [held | next_copy(~held, place) for place in range(self.categories)]
        spare_wilds = wilds - (aims[0] & ~held).bit_count()
        return [
            *(
                self.charge(self.phase.size + spare_wilds + max(self._hits(a, then) for a in aims))
                for then in held_then
            ),
            _need_turns(self, needs, wilds + 1),
        ]

    def _hits(self, aim: int, held: int) -> int:
        """Roughly how many cards outside the aim will fit its groups."""
        numbers = aim & LAYER
        repeated = aim >> len(NUMBERS) & LAYER if self.phase.sets else 0
        runs = numbers & ~repeated
        fitting = repeated * EVERY_LAYER | (runs << 1 | runs >> 1) & LAYER
        return (held & ~aim & fitting).bit_count()


_Need = tuple[int, int]
"""The number bits that an aim lacks, and how many other cards of the hand it will take as hits."""


def _need_outcomes(plan: Mixed, needs: frozenset[_Need], wilds: int) -> list[float]:
    wanted = reduce(or_, [lacked for lacked, _ in needs])
    missing = next(iter(needs))[0].bit_count() - wilds
    bits = [next_copy(wanted, place) for place in range(plan.categories)]
    if missing > _DEEPEST_SEARCH:
        left = cut(_guess(missing - 1) + plan.terms.going_out, plan.terms.hazard)
        return [*(left if bit else NO_HELP for bit in bits), left]
    outcomes = [
        _need_turns(plan, frozenset([(n ^ bit, hits) for n, hits in needs if n & bit]), wilds)
        if bit
        else NO_HELP
        for bit in bits
    ]
    return [*outcomes, _need_turns(plan, needs, wilds + 1)]


@lru_cache(maxsize=1 << 14)
def _need_turns(plan: Mixed, needs: frozenset[_Need], wilds: int) -> float:
    missing = next(iter(needs))[0].bit_count() - wilds
    if missing <= 0:
        return plan.charge(plan.phase.size - missing + max(hits for _, hits in needs))
    wanted = reduce(or_, [lacked for lacked, _ in needs])
    # The layer of a wanted bit is the number of copies that the hand already holds.
    held = [(next_copy(wanted, place).bit_length() - 1) // 12 for place in range(plan.categories)]
    supply = plan.supply([max(8 - copies, 0) for copies in held], min(wilds, WILDS - 1))
    return expected_turns(_need_outcomes(plan, needs, wilds), supply)


def _guess(missing: int) -> float:
    """Errs on the slow side: a hopeful guess would make it look cheap to break up a hand."""
    return 1 + 2.2 * missing if missing else 0
