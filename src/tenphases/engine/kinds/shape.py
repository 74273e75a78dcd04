"""The interface of a kind of group: how cards are read as one, what fits it, and how to lay it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import ClassVar

from tenphases.engine.cards import HAND_SIZE, NUMBERED, Card, Cards

Piles = Mapping[int, Sequence[int]]
"""A hand's numbered cards, grouped so that those in one list can fill the same slot of a group.

For a set, one list has all the hand's 5s. The key is the number given to that class of cards, and
each card is written as the bit `1 << its place in hand`.
"""

Way = tuple[int, ...]
"""One way to lay a group: for each card in order, `1 << its place in hand`, or 0 for a Wild."""


class Trait(StrEnum):
    """Something that all the cards of a group may have to share."""

    NUMBER = "number"
    COLOR = "color"
    PARITY = "parity"

    def of(self, card: Card) -> object:
        return {"number": card.number, "color": card.color, "parity": card.number % 2}[self]


class Shape(ABC):
    """The rules of one kind of group, such as a set or a colour run.

    It sorts the numbered cards in two ways. A "family" is the cards that may lie in the same group:
    all the 5s for a set, all the red cards for a colour run. A "cell" is the cards that can fill
    the same slot of a group: all the 5s for a set or a plain run, only the red 5s for a colour run.
    """

    rises: ClassVar[bool]
    """Whether the group is a run: each card has a place of its own, and hits go on the ends."""

    def __init__(self, *traits: Trait, largest: int = HAND_SIZE) -> None:
        self.traits = traits
        """What all the cards of a group of this kind must share: number, colour or parity."""
        self.largest = largest
        marks = [tuple(trait.of(card) for trait in traits) for card in NUMBERED]
        distinct = list(dict.fromkeys(marks))
        self.families = len(distinct)
        self.family_of = tuple(map(distinct.index, marks))
        """A number for each numbered card, shared by the cards that may lie in one such group.

        For a set all the 5s share one, and for a colour run all the red cards. It is indexed by
        `Card.index`.
        """
        self.cell_of = tuple(map(self._cell, NUMBERED))
        """A number for each numbered card, shared by the cards that can fill the same slot.

        For a set or a plain run, all the 5s share one. It is indexed by `Card.index`.
        """
        self.cells = max(self.cell_of) + 1

    def piles(self, numbered: Sequence[Card], among: int = -1) -> dict[int, list[int]]:
        """Group the cards so that those in one list can fill the same slot, like a set's 5s.

        The key is the number given to that class of cards. Each card is written as the bit
        `1 << its place in numbered`, and only those whose bit is set in `among` are included.
        """
        piles: dict[int, list[int]] = {}
        cell_of, bit = self.cell_of, 1
        for card in numbered:
            if bit & among:
                piles.setdefault(cell_of[card.index], []).append(bit)
            bit <<= 1
        return piles

    @abstractmethod
    def _cell(self, card: Card) -> int: ...

    @abstractmethod
    def read(self, cards: Cards) -> tuple[Cards, int, int] | None:
        """Return a group's cards in table order, with its lowest and highest number, or None.

        The cards other than Wilds must already share what this kind requires, such as a colour.
        None means that they still form no group. Both numbers are 0 for a group that is neither a
        set nor a run.
        """

    @abstractmethod
    def numbers_taken(self, low: int, high: int) -> Sequence[int]:
        """Return the numbers that may be hit on a meld with this lowest and highest number.

        The card must also have the meld's colour or parity, if this kind of group requires one.
        """

    @abstractmethod
    def positions(self, size: int) -> Sequence[tuple[int, ...]]:
        """Return each choice of cards that can make a group of this size, like "5s" or "3 to 6".

        A choice has one item for each slot of the group: the number given to the class of cards
        that can fill that slot, such as all the 5s.
        """

    @abstractmethod
    def ways(self, piles: Piles, size: int, wilds: int) -> Iterator[tuple[int, Way]]:
        """Yield each way to lay a group of `size` cards with exactly `wilds` Wilds.

        `piles` maps each class of cards that can fill the same slot, such as the 5s, to the hand's
        cards of that class, each written as one bit. Each result is a pair: the class of the
        group's first slot, and the cards in order, with 0 for a Wild.
        """

    @abstractmethod
    def gaps(self, sizes: tuple[int, ...], counts: bytes) -> int:
        """Return a lower bound on the cards that a hand lacks for groups of these `sizes`.

        `counts` has a byte for each class of cards that can fill the same slot, such as all the 5s
        for a set. The byte is how many of them the hand holds.
        """

    @abstractmethod
    def example(self, variant: int) -> Cards:
        """Return a sample group of the largest size, for a picture. Each `variant` differs.

        Its first few cards, however many, are a valid group too.
        """
