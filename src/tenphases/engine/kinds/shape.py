"""The interface of a kind of group: how cards are read as one, what fits it, and how to lay it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import ClassVar

from tenphases.engine.cards import HAND_SIZE, NUMBERED, Card, Cards

Piles = Mapping[int, Sequence[int]]
"""Numbered cards of a hand, grouped by cell (see `Shape`). A card is `1 << its place in hand`."""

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
    """The rules of one kind of group, in terms of families and cells of numbered cards.

    A family is the cards that may lie in one group: the 5s for a set, the red cards for a colour
    run. A cell is the cards that can fill the same slot of a group: the 5s, for a set or a plain
    run.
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
        """Each numbered card's family, indexed by `Card.index`."""
        self.cell_of = tuple(map(self._cell, NUMBERED))
        """Each numbered card's cell, indexed by `Card.index`."""
        self.cells = max(self.cell_of) + 1

    def piles(self, numbered: Sequence[Card], among: int = -1) -> dict[int, list[int]]:
        """Group the cards by cell, each card as the bit `1 << its place in numbered`.

        Only cards whose bit is set in the mask `among` are included.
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
        """Return the cards in table order with their lowest and highest number, or None.

        `cards` are Wilds and cards of one family. None means that they form no group. Both numbers
        are 0 for a group that is neither a set nor a run.
        """

    @abstractmethod
    def numbers_taken(self, low: int, high: int) -> Sequence[int]:
        """Return the numbers that may be hit on a meld with this lowest and highest number.

        The card must also be of the meld's family, such as its colour.
        """

    @abstractmethod
    def positions(self, size: int) -> Sequence[tuple[int, ...]]:
        """Return each position that a group of this size can have, like "5s" or "3 to 6".

        A position lists the cell of each of the group's slots.
        """

    @abstractmethod
    def ways(self, piles: Piles, size: int, wilds: int) -> Iterator[tuple[int, Way]]:
        """Yield each way to lay a group of `size` from the `piles`, with exactly `wilds` Wilds.

        Each is a pair: the cell of the group's first slot, and the `Way`.
        """

    @abstractmethod
    def gaps(self, sizes: tuple[int, ...], counts: bytes) -> int:
        """Return a lower bound on the cards that a hand lacks for groups of these `sizes`.

        `counts` has a byte for each cell: how many of the hand's cards are in it.
        """

    @abstractmethod
    def example(self, variant: int) -> Cards:
        """Return a sample group of the largest size, for a picture. Each `variant` differs.

        Its first few cards, however many, are a valid group too.
        """
