"""What a kind of group says: how it is read, what fits it, and how its openings are listed."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import ClassVar

from tenphases.engine.cards import HAND_SIZE, NUMBERED, Card, Cards

Piles = Mapping[int, Sequence[int]]
"""Some numbered cards of a hand, by cell. Each card is a bit."""

Way = tuple[int, ...]
"""A group as laid: each card's bit, or 0 for a Wild."""


class Trait(StrEnum):
    NUMBER = "number"
    COLOR = "color"
    PARITY = "parity"

    def of(self, card: Card) -> object:
        return {"number": card.number, "color": card.color, "parity": card.number % 2}[self]


class Shape(ABC):
    """A family is the cards that may lie in one group, and a cell those that fit the same slot."""

    rises: ClassVar[bool]
    """Whether each card has a place of its own, so that hits go on the ends."""

    def __init__(self, *traits: Trait, largest: int = HAND_SIZE) -> None:
        self.traits = traits
        """What all the cards of a group share."""
        self.largest = largest
        marks = [tuple(trait.of(card) for trait in traits) for card in NUMBERED]
        distinct = list(dict.fromkeys(marks))
        self.families = len(distinct)
        self.family_of = tuple(map(distinct.index, marks))
        """By `Card.index`, as `cell_of` is."""
        self.cell_of = tuple(map(self._cell, NUMBERED))
        self.cells = max(self.cell_of) + 1

    def piles(self, numbered: Sequence[Card], among: int = -1) -> dict[int, list[int]]:
        """Those of the cards whose bit, by their place in `numbered`, is in `among`."""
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
        """Wilds and cards of one family as they lie, with the lowest and highest number or 0."""

    @abstractmethod
    def numbers_taken(self, low: int, high: int) -> Sequence[int]:
        """The numbers that may be hit on such a group, if they are of its family."""

    @abstractmethod
    def positions(self, size: int) -> Sequence[tuple[int, ...]]:
        """Each thing that such a group can be, like "5s" or "3 to 6": the cell of each slot."""

    @abstractmethod
    def ways(self, piles: Piles, size: int, wilds: int) -> Iterator[tuple[int, Way]]:
        """Each way to lay a group with just so many Wilds, after its position's first cell."""

    @abstractmethod
    def gaps(self, sizes: tuple[int, ...], counts: bytes) -> int:
        """At least so many cards are lacking for such groups, given the cards in each cell."""

    @abstractmethod
    def example(self, variant: int) -> Cards:
        """The largest such group, for a picture. Any beginning of it is a group too."""
