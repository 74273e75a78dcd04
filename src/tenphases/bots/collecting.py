"""The expected turns to collect a phase.

Where a phase is all sets, all colours or one run, a hand reduces to a few counts, and the
values are solved over those as they are first asked for. Other phases get an estimate.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from tenphases.bots.missing import prospect
from tenphases.bots.odds import NO_HELP, Supply, expected_turns
from tenphases.engine.cards import DECK, HAND_SIZE, NUMBERED, NUMBERS, WILD, Card, Color
from tenphases.engine.phases import Phase

Cards = tuple[Card, ...]

_OUTSIDE = len(DECK) - HAND_SIZE
_WILDS = DECK.count(WILD)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a plan assumes. The defaults are those of one player alone with a fresh deck."""

    wilds_face_up: bool = True
    going_out: float = 0
    """The turns that an opening is charged if it leaves no hope of going out."""


class Plan(ABC):
    sorts: int
    """Numbered cards are told apart by number (12 sorts), colour (4) or both (48)."""

    def __init__(self, phase: Phase, terms: Terms) -> None:
        self.phase = phase
        self.terms = terms

    @abstractmethod
    def sort(self, card: Card) -> int: ...

    @abstractmethod
    def outcomes(self, hand: Cards) -> Sequence[float]:
        """The turns left once ten cards gain each sort of card, and last a Wild."""

    def supply(self, copies: Sequence[int], wilds: int) -> Supply:
        blind = [n / _OUTSIDE for n in (*copies, _WILDS - wilds)]
        return Supply(blind, blind if self.terms.wilds_face_up else [*blind[:-1], 0])

    def charge(self, live: int) -> float:
        """The cost of an opening after which this many of the hand's cards are laid or fit."""
        return self.terms.going_out * (1 - 0.55 ** max(HAND_SIZE - live, 0))


@lru_cache(maxsize=256)
def plan_for(phase: Phase, terms: Terms) -> Plan:
    if len(phase.groups) in (len(phase.sets), len(phase.colors)):
        return _Piles(phase, terms)
    if len(phase.groups) == 1:
        return _Run(phase, terms)
    return _Estimate(phase, terms)


class _Piles(Plan):
    """Sets or colours: only the sizes of the piles matter, not which is which."""

    def __init__(self, phase: Phase, terms: Terms) -> None:
        super().__init__(phase, terms)
        self.sorts = len(Color) if phase.colors else len(NUMBERS)

    def sort(self, card: Card) -> int:
        return card.index % len(Color) if self.phase.colors else card.number - 1

    def outcomes(self, hand: Cards) -> Sequence[float]:
        piles = [0] * self.sorts
        for card in hand:
            if card.number:
                piles[self.sort(card)] += 1
        by_size, wild = _pile_outcomes(self, tuple(sorted(piles)), hand.count(WILD))
        return [*map(by_size.__getitem__, piles), wild]


@lru_cache(maxsize=1 << 14)
def _pile_outcomes(
    plan: _Piles, piles: tuple[int, ...], wilds: int
) -> tuple[dict[int, float], float]:
    def gaining(grown: list[int], wilds_then: int) -> float:
        grown.sort()
        if live := _live_in_piles(plan.phase.sets or plan.phase.colors, (*grown[-4:],), wilds_then):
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
    return by_size, gaining(list(piles), wilds + 1) if wilds < _WILDS else NO_HELP


@lru_cache(maxsize=1 << 14)
def _pile_turns(plan: _Piles, piles: tuple[int, ...], wilds: int) -> float:
    by_size, wild = _pile_outcomes(plan, piles, wilds)
    copies = 2 * len(NUMBERED) // plan.sorts
    supply = plan.supply([max(copies - size, 0) for size in piles], wilds)
    return expected_turns([*map(by_size.__getitem__, piles), wild], supply)


@lru_cache(maxsize=1 << 12)
def _live_in_piles(sizes: tuple[int, ...], piles: tuple[int, ...], wilds: int) -> int:
    """The most cards that an opening lays or leaves to hit; 0 if there is no opening."""
    live = 0
    for chosen in product(range(len(piles) - len(sizes), len(piles)), repeat=len(sizes)):
        short = dict.fromkeys(chosen, 0)
        for place, size in zip(chosen, sizes, strict=True):
            short[place] += size
        if sum(max(size - piles[place], 0) for place, size in short.items()) <= wilds:
            live = max(live, sum(piles[place] for place in short) + wilds)
    return live


class _Run(Plan):
    """One run: only which numbers are held matters, as a bit each."""

    sorts = len(NUMBERS)

    def sort(self, card: Card) -> int:
        return card.number - 1

    def outcomes(self, hand: Cards) -> Sequence[float]:
        held = sum({1 << card.number - 1 for card in hand if card.number})
        return _run_outcomes(self, held, hand.count(WILD))


def _run_outcomes(plan: _Run, held: int, wilds: int) -> list[float]:
    ready = _longest_run(held, wilds) >= plan.phase.size
    same = _run_turns(plan, held, wilds) if ready else NO_HELP
    return [
        *(
            same if held >> place & 1 else _run_turns(plan, held | 1 << place, wilds)
            for place in range(plan.sorts)
        ),
        _run_turns(plan, held, wilds + 1) if wilds < _WILDS else same,
    ]


@lru_cache(maxsize=1 << 17)
def _run_turns(plan: _Run, held: int, wilds: int) -> float:
    if (live := _longest_run(held, wilds)) >= plan.phase.size:
        return plan.charge(live)
    return expected_turns(_run_outcomes(plan, held, wilds), plan.supply([8] * plan.sorts, wilds))


@lru_cache(maxsize=1 << 15)
def _longest_run(held: int, wilds: int) -> int:
    gaps = [-1, *(place for place in range(len(NUMBERS)) if not held >> place & 1), len(NUMBERS)]
    spans = zip(gaps, gaps[wilds + 1 :], strict=False)
    return max((high - low - 1 for low, high in spans), default=len(NUMBERS))


class _Estimate(Plan):
    sorts = len(NUMBERED)

    def sort(self, card: Card) -> int:
        return card.index

    def outcomes(self, hand: Cards) -> Sequence[float]:
        ahead = prospect(hand, self.phase)
        if not ahead.missing:
            return [0] * (self.sorts + 1)
        left = sum(2.8 / (1 + 0.5 * step) for step in range(ahead.missing - 1))
        wanted = ahead.wanted()
        return [*(left if wanted >> i & 1 else NO_HELP for i in range(self.sorts)), 0.9 * left]
