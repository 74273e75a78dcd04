"""A hand as counts, kept up to date so that no rule has to recount it."""

from collections.abc import Iterable
from operator import attrgetter

from tenphases.engine.cards import WILD, Card

_BY_INDEX = attrgetter("index")


class Hand:
    __slots__ = ("_sorted", "colors", "copies", "numbers", "size")

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.copies: dict[Card, int] = {}
        self.numbers = bytearray(12)  # how many 1s, 2s, … 12s
        self.colors = bytearray(4)  # in the order of `Color`
        self.size = 0
        self._sorted: tuple[Card, ...] | None = None
        for card in cards:
            self.add(card)

    def copy(self) -> "Hand":
        twin = object.__new__(Hand)
        twin.copies, twin.size, twin._sorted = self.copies.copy(), self.size, self._sorted
        twin.numbers, twin.colors = self.numbers.copy(), self.colors.copy()
        return twin

    def add(self, card: Card) -> None:
        self.copies[card] = self.copies.get(card, 0) + 1
        self.size += 1
        self._sorted = None
        if card.number:
            self.numbers[card.number - 1] += 1
            self.colors[card.index % 4] += 1

    def remove(self, card: Card) -> None:
        copies = self.copies
        if copies[card] == 1:
            del copies[card]
        else:
            copies[card] -= 1
        self.size -= 1
        self._sorted = None
        if card.number:
            self.numbers[card.number - 1] -= 1
            self.colors[card.index % 4] -= 1

    @property
    def wilds(self) -> int:
        return self.copies.get(WILD, 0)

    def cards(self) -> tuple[Card, ...]:
        """Every card, in rising order."""
        if self._sorted is not None:
            return self._sorted
        cards = list(self.copies)
        if len(cards) < self.size:
            for card, copies in self.copies.items():
                if copies > 1:
                    cards += [card] * (copies - 1)
        cards.sort(key=_BY_INDEX)
        self._sorted = tuple(cards)
        return self._sorted
