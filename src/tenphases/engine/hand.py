"""A player's hand, with counts of its cards kept up to date so that no rule has to recount it."""

from collections.abc import Iterable
from itertools import accumulate
from operator import attrgetter

from tenphases.engine.cards import FACES, WILD, Card
from tenphases.engine.kinds import Kind
from tenphases.engine.phases import Phase

_BY_INDEX = attrgetter("index")

# A hand's counts are one integer, with a byte for each cell (see `Shape`) of each kind of group,
# so that a single addition counts a card for every kind.
_STARTS = list(accumulate((kind.shape.cells for kind in Kind), initial=0))
_CELLS = {kind: slice(*_STARTS[place : place + 2]) for place, kind in enumerate(Kind)}
_COUNTED = [
    sum(256 ** (_CELLS[kind].start + kind.shape.cell_of[card.index]) for kind in Kind)
    if card.number
    else 0
    for card in FACES
]


class Hand:
    __slots__ = ("_counts", "_sorted", "copies", "lacks", "size")

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.copies: dict[Card, int] = {}
        self._counts = 0
        self.size = 0
        self.lacks = 0
        """A lower bound on the cards that the hand lacks for its phase. `Round` maintains it."""
        self._sorted: tuple[Card, ...] | None = None
        for card in cards:
            self.add(card)

    def copy(self) -> "Hand":
        twin = object.__new__(Hand)
        twin.copies, twin.size, twin._sorted = self.copies.copy(), self.size, self._sorted
        twin._counts, twin.lacks = self._counts, self.lacks
        return twin

    def add(self, card: Card) -> None:
        self.copies[card] = self.copies.get(card, 0) + 1
        self.size += 1
        self._sorted = None
        self._counts += _COUNTED[card.index]

    def remove(self, card: Card) -> None:
        copies = self.copies
        if copies[card] == 1:
            del copies[card]
        else:
            copies[card] -= 1
        self.size -= 1
        self._sorted = None
        self._counts -= _COUNTED[card.index]

    def fewest_wilds(self, phase: Phase) -> int:
        """Return a lower bound on the Wilds that this hand needs to lay the phase.

        An opening may need more, where two groups want the same card.
        """
        counts, gaps = self._counts.to_bytes(_STARTS[-1], "little"), 0
        for kind, sizes in phase.sizes.items():
            gaps += kind.shape.gaps(sizes, counts[_CELLS[kind]])
        return gaps

    @property
    def wilds(self) -> int:
        return self.copies.get(WILD, 0)

    def cards(self) -> tuple[Card, ...]:
        """Return the hand's cards, sorted."""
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
