"""Runs: groups of consecutive numbers, within 1 to 12."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from tenphases.engine.cards import NUMBERED, NUMBERS, WILD, Card, Cards
from tenphases.engine.kinds.shape import Piles, Shape, Way

_SPAN = len(NUMBERS)
_HELD_OR_NOT = bytes([0] + [1] * 255)


class Run(Shape):
    rises = True

    def _cell(self, card: Card) -> int:
        return self.family_of[card.index] * _SPAN + card.number - 1

    def read(self, cards: Cards) -> tuple[Cards, int, int] | None:
        """Return the cards in rising order, and the run's lowest and highest number, or None.

        The cards are read as written, rising; if that is impossible, falling.
        """
        for laid in (cards, cards[::-1]):
            low, *others = {c.number - place for place, c in enumerate(laid) if c is not WILD}
            if not others and low in NUMBERS and (high := low + len(laid) - 1) in NUMBERS:
                return laid, low, high
        return None

    def numbers_taken(self, low: int, high: int) -> Sequence[int]:
        return [number for number in (low - 1, high + 1) if number in NUMBERS]

    def positions(self, size: int) -> Sequence[tuple[int, ...]]:
        return _spans(self.cells, size)

    def ways(self, piles: Piles, size: int, wilds: int) -> Iterator[tuple[int, Way]]:
        for span in _spans(self.cells, size):
            held = [cell for cell in span if cell in piles]
            for numbered in combinations(held, size - wilds):
                for way in product(*[piles[cell] if cell in numbered else (0,) for cell in span]):
                    yield span[0], way

    def gaps(self, sizes: tuple[int, ...], counts: bytes) -> int:
        held = counts.translate(_HELD_OR_NOT)
        if len(held) == _SPAN:
            return _gaps(sizes, held)
        families = [held[start : start + _SPAN] for start in range(0, len(held), _SPAN)]
        return sum(min([_gaps((size,), family) for family in families]) for size in sizes)

    def example(self, variant: int) -> Cards:
        low = 2 + variant % 2
        family = self.family_of[(variant + 2) % 4]
        choices = [
            [c for c in NUMBERED if c.number == number and self.family_of[c.index] == family]
            for number in range(low, low + self.largest)
        ]
        return tuple(cards[(variant + n) % len(cards)] for n, cards in enumerate(choices))


@cache
def _spans(cells: int, size: int) -> list[tuple[int, ...]]:
    lows = [cell for cell in range(cells) if cell % _SPAN + size <= _SPAN]
    return [tuple(range(low, low + size)) for low in lows]


@cache
def _gaps(sizes: tuple[int, ...], held: bytes) -> int:
    """Return how many cards are missing for runs of these `sizes`, if runs could share cards.

    `held` has a byte for each number: 1 if the hand has it, else 0.
    """
    return sum(
        size - max(sum(held[low : low + size]) for low in range(_SPAN - size + 1)) for size in sizes
    )
