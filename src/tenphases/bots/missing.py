"""How many cards a hand lacks for a phase, which cards would help, and which it can spare.

An aim is one way to make the phase, with its numbers and colours fixed: "5s, and 7 to 10".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import or_

from tenphases.bots.aims import LAYER, has_listed_aims, nearest_aims, number_aims, number_bits
from tenphases.engine.cards import NUMBERED, NUMBERS, WILD, Card
from tenphases.engine.chains import faces_of
from tenphases.engine.hand import Hand
from tenphases.engine.kinds.shape import Shape
from tenphases.engine.phases import Group, Phase
from tenphases.engine.subsets import EMPTY_SUBSET, lacking, largest, of_size, with_group, with_slots

Faces = int
"""A set of numbered cards, as a mask with bit `card.index` set for each."""

_Nearest = tuple[int, set[tuple[Faces, Faces]]]
"""How near a hand's numbered cards come to a phase: the slots left empty, and the best ways.

Each way is a pair of card masks: the cards that would help it, and the held cards it does not use.
"""


@dataclass(frozen=True, slots=True)
class Prospect:
    """How near a hand is to a phase: how many cards it lacks, and which it wants or can spare."""

    missing: int
    """The fewest cards that the hand must gain to hold the phase."""
    aims: frozenset[tuple[Faces, Faces]]
    """A pair of card masks for each way to complete the phase that lacks the fewest cards.

    The first is the cards that would help that way, and the second the hand's cards that it does
    not use. A mask has bit `card.index` set for each card.
    """
    spare: Faces
    """The hand's cards that could be discarded without moving further from the phase."""

    def spares(self, card: Card) -> bool:
        return bool(self.spare >> card.index & 1)

    def wanted(self, without: Card | None = None) -> Faces:
        """Return the cards that would bring the phase nearer, once any `without` is discarded."""
        faces = 0
        for wanted, spare in self.aims:
            if without is None or spare >> without.index & 1:
                faces |= wanted
        return faces

    def wants(self, card: Card) -> bool:
        return self.missing > 0 and (card is WILD or bool(self.wanted() >> card.index & 1))


@lru_cache(maxsize=1024)
def prospect(cards: tuple[Card, ...], phase: Phase) -> Prospect:
    """Return how near the cards, at most eleven, are to holding the phase."""
    numbered = [card for card in cards if card.number]
    gap, nearest = (_by_listed_aims if has_listed_aims(phase) else _by_subsets)(numbered, phase)
    spare = reduce(or_, [spare for _, spare in nearest])
    return Prospect(_missing(gap, cards, phase), frozenset(nearest), spare)


def cards_missing(cards: tuple[Card, ...], phase: Phase) -> int:
    """Return the fewest cards that the hand must gain to hold the phase.

    This equals `prospect(cards, phase).missing`, but is quicker.
    """
    numbered = [card for card in cards if card.number]
    if len(phase.groups) == 1:
        return _missing(Hand(numbered).fewest_wilds(phase), cards, phase)
    if has_listed_aims(phase):
        lacking = ~number_bits([card.number for card in numbered])
        gap = min([(aim & lacking).bit_count() for aim in number_aims(phase)])
        return _missing(gap, cards, phase)
    return _missing(phase.size - largest(usable_subsets(phase.groups, numbered)), cards, phase)


def usable_subsets(groups: Sequence[Group], numbered: Sequence[Card]) -> int:
    """Return the subsets of `numbered` whose cards can all be placed in these groups at once.

    The groups need not be filled. A subset is a bit mask of cards, and the result has bit `m` set
    if it includes the subset `m`.
    """
    subsets = EMPTY_SUBSET
    for group in groups:
        subsets |= with_group(subsets, group, numbered)
    return subsets


def _missing(gap: int, cards: tuple[Card, ...], phase: Phase) -> int:
    # No Wild can stand in for the numbered card that each group must have.
    numbered = sum([card.number > 0 for card in cards])
    return max(gap - cards.count(WILD), len(phase.groups) - numbered, 0)


def _by_listed_aims(numbered: list[Card], phase: Phase) -> _Nearest:
    held = number_bits(card.number for card in numbered)
    aims = nearest_aims(phase, held)
    return (aims[0] & ~held).bit_count(), {(_faces(a & ~held), _faces(held & ~a)) for a in aims}


def _faces(bits: int) -> Faces:
    numbers = 0
    while bits:
        numbers |= bits & LAYER
        bits >>= len(NUMBERS)
    return _faces_of_numbers(numbers)


@cache
def _faces_of_numbers(numbers: int) -> Faces:
    return sum(0b1111 << 4 * place for place in range(len(NUMBERS)) if numbers >> place & 1)


def _by_subsets(numbered: list[Card], phase: Phase) -> _Nearest:
    """Return how many of the phase's slots the cards must leave empty, and what would fill them.

    The second result has a pair for each slot that a best layout of the hand can leave empty: the
    cards that would fill it, and the held cards that such a layout leaves unused. Both are bit
    masks with a bit for each distinct card. This works for a phase with any kinds of group.
    """
    groups = phase.groups
    usable = usable_subsets(groups, numbered)
    most = largest(usable)
    leaving_empty = {0: usable & of_size(most)}
    for place, group in {groups.index(group): group for group in groups}.items():
        others = usable_subsets(groups[:place] + groups[place + 1 :], numbered)
        shape, needed = group.kind.shape, most - largest(others)
        piles = shape.piles(numbered)
        for cells in shape.positions(group.size):
            if sum([cell in piles for cell in cells]) < needed:
                continue
            for cell in dict.fromkeys(cells):
                slots = [piles.get(other, ()) for other in cells]
                del slots[cells.index(cell)]
                if subsets := (others | with_slots(others, slots)) & of_size(most):
                    wanted = _faces_of_cells(shape)[cell]
                    leaving_empty[wanted] = leaving_empty.get(wanted, 0) | subsets

    def spare(subsets: int) -> Faces:
        return faces_of(c for n, c in enumerate(numbered) if subsets & lacking(1 << n))

    return phase.size - most, {(wanted, spare(each)) for wanted, each in leaving_empty.items()}


@cache
def _faces_of_cells(shape: Shape) -> list[Faces]:
    return [
        faces_of(card for card in NUMBERED if shape.cell_of[card.index] == cell)
        for cell in range(shape.cells)
    ]
