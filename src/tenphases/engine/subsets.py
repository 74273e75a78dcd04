"""Bit arithmetic that finds, with no search, which cards of a hand can be laid together.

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
    """A table that says whether the cards left in a hand can still lay the rest of a phase."""

    def __init__(self, numbered: Sequence[Card], phase: Phase) -> None:
        """Build the table for a hand's numbered cards, of which there are at most `MOST_CARDS`."""
        self._bits = [1 << place for place in range(len(numbered))]
        self._tails = [(EMPTY_SUBSET, 0)]
        """Entry `n` describes the phase's groups from the `n`th to the last, as a pair.

        The pair is the subsets that can be those groups' numbered cards, and the groups' total
        size.
        """
        for group in reversed(phase.groups):
            subsets, size = self._tails[0]
            self._tails.insert(0, (with_group(subsets, group, numbered), size + group.size))
        self._able: dict[tuple[int, int, int], int] = {}

    def able(self, first_group: int, fewest_wilds: int, most_wilds: int) -> int:
        """Return the subsets of the hand that can lay the groups from `first_group` to the last.

        The groups must use from `fewest_wilds` to `most_wilds` Wilds, and cards may be left over.
        Bit `mask` of the result is set if the subset `mask` will do.
        """
        key = first_group, fewest_wilds, most_wilds
        if key not in self._able:
            subsets, size = self._tails[first_group]
            subsets &= sum(of_size(size - wilds) for wilds in range(fewest_wilds, most_wilds + 1))
            for bit in self._bits:
                subsets |= (subsets & lacking(bit)) << bit
            self._able[key] = subsets
        return self._able[key]


def with_group(subsets: int, group: Group, numbered: Sequence[Card]) -> int:
    """Return every subset made by adding, to one of `subsets`, cards that can share the group.

    At least one card of `numbered` is added. Subsets are collected as the module describes.
    """
    shape, found = group.kind.shape, 0
    piles = shape.piles(numbered)
    for cells in shape.positions(group.size):
        found |= with_slots(subsets, [piles[cell] for cell in cells if cell in piles])
    return found


def with_slots(subsets: int, slots: Iterable[Sequence[int]]) -> int:
    """Return every subset made by adding, to one of `subsets`, at most one card for each slot.

    A slot lists the bits of the cards that can fill it. At least one card is added.
    """
    grown = 0
    for slot in slots:
        before = subsets | grown
        for bit in slot:
            grown |= (before & lacking(bit)) << bit
    return grown


def largest(subsets: int) -> int:
    """Return the number of cards in the largest subset of the collection `subsets`."""
    size = MOST_CARDS
    while size and not subsets & of_size(size):
        size -= 1
    return size


@cache
def lacking(bit: int) -> int:
    """Return the collection of all subsets that do not hold the card with this bit."""
    return sum(1 << mask for mask in _MASKS if not mask & bit)


@cache
def of_size(cards: int) -> int:
    """Return the collection of all subsets that have exactly this many cards."""
    return sum(1 << mask for mask in _MASKS if mask.bit_count() == cards)
