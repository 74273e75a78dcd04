"""The turns to collect a single run, exact but for the limit of ten cards in a hand."""

from collections.abc import Sequence
from functools import lru_cache

from tenphases.bots.odds import NO_HELP, expected_turns
from tenphases.bots.plans.plan import WILDS, Plan
from tenphases.engine.cards import NUMBERS, WILD, Card, Cards


class Run(Plan):
    """One run: only which numbers are held matters, as a bit each."""

    categories = len(NUMBERS)

    def category(self, card: Card) -> int:
        return card.number - 1

    def outcomes(self, hand: Cards) -> Sequence[float]:
        held = sum({1 << card.number - 1 for card in hand if card.number})
        return _run_outcomes(self, held, hand.count(WILD))


def _run_outcomes(plan: Run, held: int, wilds: int) -> list[float]:
    ready = _longest_run(held, wilds) >= plan.phase.size
    same = _run_turns(plan, held, wilds) if ready else NO_HELP
    return [
        *(
            same if held >> place & 1 else _run_turns(plan, held | 1 << place, wilds)
            for place in range(plan.categories)
        ),
        _run_turns(plan, held, wilds + 1) if wilds < WILDS else same,
    ]


@lru_cache(maxsize=1 << 17)
def _run_turns(plan: Run, held: int, wilds: int) -> float:
    if (live := _longest_run(held, wilds)) >= plan.phase.size:
        return plan.charge(live)
    return expected_turns(
        _run_outcomes(plan, held, wilds), plan.supply([8] * plan.categories, wilds)
    )


@lru_cache(maxsize=1 << 15)
def _longest_run(held: int, wilds: int) -> int:
    gaps = [-1, *(place for place in range(len(NUMBERS)) if not held >> place & 1), len(NUMBERS)]
    spans = zip(gaps, gaps[wilds + 1 :], strict=False)
    return max((high - low - 1 for low, high in spans), default=len(NUMBERS))
