"""Piles: groups whose cards share a number, colour or parity, and lie in any order."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from tenphases.engine.cards import NUMBERED, NUMBERS, Card, Cards
from tenphases.engine.kinds.shape import Piles, Shape, Trait, Way

# `example` steps through the 48 numbered cards. A step that shares no factor with 48 reaches every
# card, in an order that looks random.
_EXAMPLE_START, _EXAMPLE_STEP = (24, 13, 42, 7, 34), 17


class Pile(Shape):
    rises = False

    def _cell(self, card: Card) -> int:
        return self.family_of[card.index]

    def read(self, cards: Cards) -> tuple[Cards, int, int]:
        number = max(card.number for card in cards) if Trait.NUMBER in self.traits else 0
        return cards, number, number

    def numbers_taken(self, low: int, high: int) -> Sequence[int]:
        return [low] if low else NUMBERS

    def positions(self, size: int) -> Sequence[tuple[int, ...]]:
        return [(cell,) * size for cell in range(self.cells)]

    def ways(self, piles: Piles, size: int, wilds: int) -> Iterator[tuple[int, Way]]:
        for cell, pile in piles.items():
            for numbered in combinations(pile, size - wilds):
                yield cell, numbered + (0,) * wilds

    def gaps(self, sizes: tuple[int, ...], counts: bytes) -> int:
        return _gaps(sizes, *sorted(counts)[-len(sizes) :])

    def example(self, variant: int) -> Cards:
        start = _EXAMPLE_START[variant]
        mixed = [
            NUMBERED[(start + n * _EXAMPLE_STEP) % len(NUMBERED)] for n in range(len(NUMBERED))
        ]
        family = [card for card in mixed if self.family_of[card.index] == self.family_of[start]]
        return tuple(family * 2)[: self.largest]


@lru_cache(maxsize=1 << 15)
def _gaps(sizes: tuple[int, ...], *piles: int) -> int:
    """Return the fewest cards missing for groups of these `sizes`, given the sizes of `piles`.

    Each group takes its cards from one pile of alike cards, and several may share a pile.
    """
    if not sizes:
        return 0
    return min(
        max(sizes[0] - pile, 0)
        + _gaps(sizes[1:], *sorted((*piles[:place], max(pile - sizes[0], 0), *piles[place + 1 :])))
        for place, pile in enumerate(piles)
    )
