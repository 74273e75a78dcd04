"""Whether what is left of a hand can still lay the rest of a phase, with no search.

A subset of the hand's numbered cards is a bit mask. A family of subsets is one large number, with
the bit at each of their masks set, so that one shift adds a card to every subset at once.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from tenphases.engine.cards import HAND_SIZE, NUMBERS, Card
from tenphases.engine.phases import Group, Kind, Phase

MOST_CARDS = HAND_SIZE + 1
EVERY_SUBSET = (1 << (1 << MOST_CARDS)) - 1

_MASKS = range(1 << MOST_CARDS)


class Subsets:
    def __init__(self, numbered: Sequence[Card], phase: Phase) -> None:
        """`numbered` is sorted, and has at most `MOST_CARDS`."""
        self._numbered = numbered
        family, size = 1, 0
        self._tails: list[tuple[int, int]] = []
        """For the groups from each on: the subsets that can be their numbered cards, and their
        size."""
        for group in reversed(phase.groups):
            family, size = _grown(family, group, numbered), size + group.size
            self._tails.insert(0, (family, size))

    def without(self, family: int, card: Card, copy: int) -> int:
        return family & _lacking()[self._numbered.index(card) + copy]

    def can_lay(self, first_group: int, among: int, wilds: int) -> bool:
        family, size = self._tails[first_group]
        return bool(family & among & _of_at_least(size - wilds))


def _grown(family: int, group: Group, numbered: Sequence[Card]) -> int:
    """Each subset, with one or more further cards that can lie in the group together."""
    lacking, found = _lacking(), 0
    for slots in _positions(group, numbered):
        grown = 0
        for slot in slots:
            before = family | grown
            for place in slot:
                grown |= (before & lacking[place]) << (1 << place)
        found |= grown
    return found


def _positions(group: Group, numbered: Sequence[Card]) -> Iterator[list[list[int]]]:
    """For each number, colour or span that the group may take: the cards that fit each slot."""
    piles: dict[object, list[int]] = {}
    for place, card in enumerate(numbered):
        piles.setdefault(card.color if group.kind is Kind.COLOR else card.number, []).append(place)
    if group.kind is Kind.RUN:
        for low in NUMBERS[: len(NUMBERS) - group.size + 1]:
            yield [piles[number] for number in range(low, low + group.size) if number in piles]
    else:
        yield from ([pile] * min(group.size, len(pile)) for pile in piles.values())


@cache
def _lacking() -> list[int]:
    """For each card, the subsets without it."""
    return [sum(1 << mask for mask in _MASKS if not mask >> n & 1) for n in range(MOST_CARDS)]


@cache
def _of_at_least(cards: int) -> int:
    return sum(1 << mask for mask in _MASKS if mask.bit_count() >= cards)
