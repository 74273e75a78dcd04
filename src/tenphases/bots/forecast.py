"""The expected turns to collect any phase, from the share of simulations that complete it.

Each simulation, called a "future", is one random sample of the cards that reach the player in the
rest of the round. A set of futures is a bit mask. The phase's groups take cards from the hand one
after another. For each choice of cards so far, a list is kept: its item `n` is the futures in which
those groups get filled with at least `n` Wilds to spare.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from heapq import nlargest
from operator import or_

from tenphases.bots.counting import copies_by
from tenphases.bots.futures import A_NUMBERED_CARD, coming, having_wilds, lacking_at_most, turns_for
from tenphases.bots.missing import usable_subsets
from tenphases.engine.cards import WILD, Card
from tenphases.engine.phases import Group, Phase
from tenphases.engine.subsets import lacking, largest

_MOST_CHOICES = 128
_MOST_WILDS_AWAITED = 2
_A_WILD_IN_TURNS = 3.0


class Forecast:
    """An estimate of the turns that a hand needs to collect a phase of any kinds of group."""

    def __init__(
        self, hand: Sequence[Card], phase: Phase, unseen: Sequence[int], detour: int = 2
    ) -> None:
        """Simulate the rest of the round many times, and note when the hand makes the phase.

        This is done for each promising choice of which held cards to use. A choice is promising if
        it uses at most `detour` fewer of them than the choice that uses the most. `unseen` is the
        unseen copies of each card, by `Card.index`.
        """
        self._numbered = numbered = [card for card in hand if card.number]
        chosen = {0: having_wilds(hand.count(WILD), unseen, _MOST_WILDS_AWAITED)}
        # The groups that fewest cards fit have fewest choices, so they go first.
        groups = sorted(phase.groups, key=lambda group: -group.kind.shape.cells)
        for place, group in enumerate(groups):
            options = _Options(group, place, numbered, unseen, detour)
            chosen = _after(chosen, options, groups[place + 1 :], numbered, detour)
        self._made = {used: futures[0] for used, futures in chosen.items()}

    def turns(self, without: Card | None = None) -> float:
        """Return the expected turns to collect the phase, after discarding `without` if given."""
        numbered = self._numbered
        gone = 1 << numbered.index(without) if without and without.number else 0
        futures = reduce(or_, [made for used, made in self._made.items() if not used & gone], 0)
        return turns_for(futures) + _A_WILD_IN_TURNS * (without is WILD)


class _Options:
    """Each choice of the hand's cards for one group, and the slots that it leaves to be filled."""

    def __init__(
        self, group: Group, place: int, numbered: list[Card], unseen: Sequence[int], detour: int
    ) -> None:
        shape = group.kind.shape
        positions = {cells[0]: cells for cells in shape.positions(group.size)}
        piles, levels = shape.piles(numbered), 0
        self.awaited: dict[int, list[Sequence[int]]] = defaultdict(list)
        """For each bit mask of the hand's cards used, the ways to place them in the group.

        Each way lists, for every slot that stays empty, the class of cards that could fill it, such
        as the 5s.
        """
        for empty in range(group.size):
            for first, way in shape.ways(piles, group.size, empty) if levels <= detour else ():
                cells = [cell for cell, bit in zip(positions[first], way, strict=True) if not bit]
                self.awaited[sum(way)].append(cells)
            levels += bool(self.awaited)
        self.awaited[0] = list(positions.values())

        self._copies, self._place = copies_by(shape.cell_of, unseen), place
        self._lacking: dict[int, list[int]] = {}

    def lacking(self, taken: int, most: int) -> list[int]:
        """Return, for `n` up to `most`, the simulations in which the group lacks at most `n` cards.

        Each item is a mask with one bit for each simulation of the rest of the round. `taken` is
        the bit mask of the hand's cards that the group uses.
        """
        if taken not in self._lacking:
            each = [lacking_at_most(self._filling(cells), most) for cells in self.awaited[taken]]
            self._lacking[taken] = [reduce(or_, futures) for futures in zip(*each, strict=True)]
        return self._lacking[taken]

    def _filling(self, cells: Sequence[int]) -> list[int]:
        filling = []
        for slot, cell in enumerate(cells):
            at_least = coming(f"{self._place} {cell}", self._copies[cell], A_NUMBERED_CARD)
            wanted = cells[: slot + 1].count(cell)
            filling.append(at_least[wanted] if wanted < len(at_least) else 0)
        return filling


def _after(
    chosen: dict[int, list[int]],
    options: _Options,
    later: Sequence[Group],
    numbered: list[Card],
    detour: int,
) -> dict[int, list[int]]:
    """Extend each choice of the hand's cards by cards for one more group, and return the best.

    `chosen` and the result map a bit mask of the `numbered` cards used so far to a list. Its item
    `n` has a bit for each simulation of the round, set if the groups so far get filled in it with
    at least `n` Wilds to spare. `options` is the choices for the new group, and `later` the groups
    after it. A choice is dropped if it can use over `detour` fewer cards than the best one.
    """
    sources = defaultdict(list)
    for used in chosen:
        for taken in options.awaited:
            if not used & taken:
                sources[used | taken].append(used)
    usable = usable_subsets(later, numbered)

    def usable_in_all(used: int) -> int:
        subsets, bits = usable, used
        while bits and later:
            subsets, bits = subsets & lacking(bits & -bits), bits & bits - 1
        return used.bit_count() + (largest(subsets) if later else 0)

    promise = {used: usable_in_all(used) for used in sources}
    least = max(promise.values()) - detour
    near = [used for used in sources if promise[used] >= least]
    after = {}
    for now in nlargest(_MOST_CHOICES, near, key=promise.__getitem__):
        wilds = len(chosen[sources[now][0]])
        after[now] = spare = [0] * (wilds if later else 1)
        for used in sources[now]:
            before, short = chosen[used], options.lacking(now ^ used, wilds - 1)
            for left in range(len(spare)):
                for spent in range(wilds - left):
                    spare[left] |= short[spent] & before[left + spent]
    return after
