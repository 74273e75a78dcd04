"""Which cards of a hand can lie in some groups together, with no search.

A subset of the hand's numbered cards is a bit mask. A collection of subsets is one large number,
with the bit at each of their masks set, so that one shift adds a card to every subset at once.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from tenphases.engine.cards import HAND_SIZE, Card
from tenphases.engine.phases import Group, Phase

MOST_CARDS = HAND_SIZE + 1
EMPTY_SUBSET = 1

_MASKS = range(1 << MOST_CARDS)


class Subsets:
    """Whether what is left of a hand can still lay the rest of a phase."""

    def __init__(self, numbered: Sequence[Card], phase: Phase) -> None:
        """`numbered` has at most `MOST_CARDS`."""
        self._bits = [1 << place for place in range(len(numbered))]
        self._tails = [(EMPTY_SUBSET, 0)]
        """For the groups from each on: the subsets that can be their numbered cards, and their
        size."""
        for group in reversed(phase.groups):
            subsets, size = self._tails[0]
            self._tails.insert(0, (with_group(subsets, group, numbered), size + group.size))
        self._able: dict[tuple[int, int, int], int] = {}

    def able(self, first_group: int, fewest_wilds: int, most_wilds: int) -> int:
        """The subsets out of which the groups from that one on can be laid."""
        key = first_group, fewest_wilds, most_wilds
        if key not in self._able:
            subsets, size = self._tails[first_group]
            subsets &= sum(of_size(size - wilds) for wilds in range(fewest_wilds, most_wilds + 1))
            for bit in self._bits:
                subsets |= (subsets & lacking(bit)) << bit
            self._able[key] = subsets
        return self._able[key]


def with_group(subsets: int, group: Group, numbered: Sequence[Card]) -> int:
    """Each subset, with one or more further cards that can lie in the group together."""
    shape, found = group.kind.shape, 0
    piles = shape.piles(numbered)
    for cells in shape.positions(group.size):
        found |= with_slots(subsets, [piles[cell] for cell in cells if cell in piles])
    return found


def with_slots(subsets: int, slots: Iterable[Sequence[int]]) -> int:
    """Each subset, with one or more further cards, at most one from each slot."""
    grown = 0
    for slot in slots:
        before = subsets | grown
        for bit in slot:
            grown |= (before & lacking(bit)) << bit
    return grown


def largest(subsets: int) -> int:
    """How many cards the largest of them has."""
    size = MOST_CARDS
    while size and not subsets & of_size(size):
        size -= 1
    return size


@cache
def lacking(bit: int) -> int:
    return sum(1 << mask for mask in _MASKS if not mask & bit)


@cache
def of_size(cards: int) -> int:
    return sum(1 << mask for mask in _MASKS if mask.bit_count() == cards)
