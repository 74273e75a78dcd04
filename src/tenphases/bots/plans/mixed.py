"""Estimated turns to collect a phase that mixes sets and runs, or has several runs."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_

from tenphases.bots.aims import EVERY_LAYER, LAYER, nearest_aims, next_copy, number_bits
from tenphases.bots.odds import NO_HELP, cut, expected_turns
from tenphases.bots.plans.plan import WILDS, Plan
from tenphases.engine.cards import NUMBERS, WILD, Card, Cards

_DEEPEST_SEARCH = 3
"""The most missing cards for which turns are searched for; with more, they are guessed.

It keeps the slowest answer within a few milliseconds.
"""


class Mixed(Plan):
    """The solver for the expected turns to collect a phase with sets and runs, or several runs.

    There are too many hands to solve exactly, so it follows only those choices of numbers for the
    groups, like "5s, and 7 to 10", that the hand is nearest to.
    """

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
        """Return roughly how many `held` cards an opening would leave that could be hit on it.

        `aim` is the card numbers that the opening lays. In both masks, bit `12 * k + n - 1` is set
        if there are more than `k` cards numbered `n`.
        """
        numbers = aim & LAYER
        repeated = aim >> len(NUMBERS) & LAYER if self.phase.sets else 0
        runs = numbers & ~repeated
        fitting = repeated * EVERY_LAYER | (runs << 1 | runs >> 1) & LAYER
        return (held & ~aim & fitting).bit_count()


_Need = tuple[int, int]
"""For one choice of numbers for a phase: the cards a hand lacks, and how many others it could hit.

The cards lacked are a mask in which bit `12 * k + n - 1` is set if there are more than `k` cards
numbered `n`.
"""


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
    # A wanted bit's position, divided by 12, is how many of that number the hand already holds.
    held = [(next_copy(wanted, place).bit_length() - 1) // 12 for place in range(plan.categories)]
    supply = plan.supply([max(8 - copies, 0) for copies in held], min(wilds, WILDS - 1))
    return expected_turns(_need_outcomes(plan, needs, wilds), supply)


def _guess(missing: int) -> float:
    """Return a rough estimate of the turns needed to collect `missing` more cards.

    It errs on the slow side: a hopeful guess would make it look cheap to break up a hand.
    """
    return 1 + 2.2 * missing if missing else 0
