"""Bit arithmetic that finds, with no search, which cards of a hand can be laid together.

A subset of the hand's numbered cards is a bit mask: the first and third cards are 0b101, or 5. A
collection of subsets is one large integer with a bit for each subset, so bit 5 is set if it holds
that one. A single shift then adds a card to every subset at once.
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
        """Item `n` is a pair that describes the phase's groups from the `n`th to the last.

        Its first part has bit `m` set if the hand's cards in the bit mask `m` can be all the
        numbered cards of those groups. Its second is the groups' total size.
        """
        for group in reversed(phase.groups):
            subsets, size = self._tails[0]
            self._tails.insert(0, (with_group(subsets, group, numbered), size + group.size))
        self._able: dict[tuple[int, int, int], int] = {}

    def able(self, first_group: int, fewest_wilds: int, most_wilds: int) -> int:
        """Return the subsets of the hand that can lay the groups from `first_group` to the last.

        The groups must use from `fewest_wilds` to `most_wilds` Wilds, and cards may be left over. A
        subset is a bit mask of cards, and the result has bit `m` set if it includes the subset `m`.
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
    """Return every subset of a hand made by adding, to one of `subsets`, cards for one more group.

    At least one of the hand's `numbered` cards is added, and they need not fill the group. A subset
    is a bit mask of cards. `subsets` and the result have bit `m` set if they include the subset
    `m`.
    """
    shape, found = group.kind.shape, 0
    piles = shape.piles(numbered)
    for cells in shape.positions(group.size):
        found |= with_slots(subsets, [piles[cell] for cell in cells if cell in piles])
    return found


def with_slots(subsets: int, slots: Iterable[Sequence[int]]) -> int:
    """Return every subset of a hand made by adding, to one of `subsets`, at most one card per slot.

    A slot is one place in a group, given as the bits of the cards that can fill it. At least one
    card is added. A subset is a bit mask of cards. `subsets` and the result have bit `m` set if
    they include the subset `m`.
    """
    grown = 0
    for slot in slots:
        before = subsets | grown
        for bit in slot:
            grown |= (before & lacking(bit)) << bit
    return grown


def largest(subsets: int) -> int:
    """Return the number of cards in the largest of these subsets of a hand.

    A subset is a bit mask of cards, and `subsets` has bit `m` set if it includes the subset `m`.
    """
    size = MOST_CARDS
    while size and not subsets & of_size(size):
        size -= 1
    return size


@cache
def lacking(bit: int) -> int:
    """Return all the subsets of a hand that leave out one card, given as its `bit`.

    A subset is a bit mask of cards, and the result has bit `m` set if it includes the subset `m`.
    """
    return sum(1 << mask for mask in _MASKS if not mask & bit)


@cache
def of_size(cards: int) -> int:
    """Return all the subsets of a hand that have exactly this many cards.

    A subset is a bit mask of cards, and the result has bit `m` set if it includes the subset `m`.
    """
    return sum(1 << mask for mask in _MASKS if mask.bit_count() == cards)
