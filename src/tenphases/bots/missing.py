"""How many cards a hand lacks for a phase, which cards would help, and which it can spare.

An aim is one way to make the phase, with its numbers and colours fixed: "5s, and 7 to 10".
Counts by number are held as bits: bit `12 * k + number - 1` says "more than k of that
number", so what a hand lacks for an aim is `aim & ~hand`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import combinations, compress, product
from operator import or_

from tenphases.engine.cards import HAND_SIZE, NUMBERED, NUMBERS, WILD, Card, Color
from tenphases.engine.phases import Phase

Faces = int
"""A set of numbered cards, with bit `card.index` for each."""

LAYER = (1 << len(NUMBERS)) - 1
EVERY_LAYER = sum(1 << len(NUMBERS) * k for k in range(HAND_SIZE + 1))
_EVERY_FACE: Faces = (1 << len(NUMBERED)) - 1
_OF_COLOR = {c: sum(1 << card.index for card in NUMBERED if card.color is c) for c in Color}


@dataclass(frozen=True, slots=True)
class Prospect:
    missing: int
    """The fewest cards that the hand must gain to hold the phase."""
    aims: frozenset[tuple[Faces, Faces]]
    """For each of the nearest aims, the cards that it wants and the cards that it can spare."""
    spare: Faces

    def spares(self, card: Card) -> bool:
        return bool(self.spare >> card.index & 1)

    def wanted(self, without: Card | None = None) -> Faces:
        """The cards that would bring the phase nearer, perhaps once a spare card has gone."""
        faces = 0
        for wanted, spare in self.aims:
            if without is None or spare >> without.index & 1:
                faces |= wanted
        return faces

    def wants(self, card: Card) -> bool:
        return self.missing > 0 and (card is WILD or bool(self.wanted() >> card.index & 1))


@lru_cache(maxsize=1024)
def prospect(cards: tuple[Card, ...], phase: Phase) -> Prospect:
    numbered = [card for card in cards if card.number]
    if phase.colors:
        gap, nearest = _nearest_with_colors(numbered, phase)
    else:
        held = number_bits(card.number for card in numbered)
        aims = nearest_aims(phase, held)
        gap = (aims[0] & ~held).bit_count()
        nearest = {(_faces(aim & ~held), _faces(held & ~aim)) for aim in aims}
    # No Wild can stand in for the numbered card that each group must have.
    missing = max(gap - cards.count(WILD), len(phase.groups) - len(numbered), 0)
    return Prospect(missing, frozenset(nearest), reduce(or_, [spare for _, spare in nearest]))


def number_bits(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bit = 1 << number - 1
        while bits & bit:
            bit <<= len(NUMBERS)
        bits |= bit
    return bits


@lru_cache(maxsize=128)
def number_aims(phase: Phase) -> tuple[int, ...]:
    """The number bits of each way to fix the numbers of the phase's sets and runs."""
    sets = [[(number,) * size for number in NUMBERS] for size in phase.sets]
    runs = [[tuple(NUMBERS[i : i + size]) for i in range(13 - size)] for size in phase.runs]
    aims: set[tuple[int, ...]] = {()}
    for choices in sets + runs:
        aims = {tuple(sorted(aim + choice)) for aim in aims for choice in choices}
    return tuple(sorted(map(number_bits, aims)))


def nearest_aims(phase: Phase, held: int) -> list[int]:
    aims = number_aims(phase)
    gaps = _gaps(aims, held)
    return list(compress(aims, map(min(gaps).__eq__, gaps)))


def next_copy(bits: int, place: int) -> int:
    """The lowest of these bits that belongs to number `place + 1`, or 0."""
    bits &= EVERY_LAYER << place
    return bits & -bits


def _gaps(aims: tuple[int, ...], held: int) -> list[int]:
    lacking = ~held
    return [(aim & lacking).bit_count() for aim in aims]


def _faces(bits: int) -> Faces:
    numbers = 0
    while bits:
        numbers |= bits & LAYER
        bits >>= len(NUMBERS)
    return _faces_of_numbers(numbers)


@cache
def _faces_of_numbers(numbers: int) -> Faces:
    return sum(0b1111 << 4 * place for place in range(len(NUMBERS)) if numbers >> place & 1)


def _nearest_with_colors(cards: list[Card], phase: Phase) -> tuple[int, set[tuple[Faces, Faces]]]:
    """A card may serve by its number or by its colour, but not both, so this is a matching.

    By Hall's theorem the gap is the largest shortfall over the ways to pick some of the aim's
    colours and give them every card of theirs, with the other cards left to the numbers.
    """
    least, nearest = phase.size, set[tuple[Faces, Faces]]()
    aims = number_aims(phase)
    of_color = Counter(card.color for card in cards)
    by_numbers = sorted(zip(_gaps(aims, number_bits(c.number for c in cards)), aims, strict=True))
    for sizes in _color_aims(phase.colors):
        lacked_colors = sum(max(size - of_color[c], 0) for c, size in sizes.items())
        if lacked_colors + by_numbers[0][0] > least:
            continue
        picks = [
            (
                sum(sizes[c] - of_color[c] for c in picked),
                number_bits(card.number for card in cards if card.color not in picked),
                sum(_OF_COLOR[c] for c in picked),
            )
            for picked in _subsets(sizes)
        ]
        for lacked_numbers, aim in by_numbers:
            if lacked_colors + lacked_numbers > least:
                break
            shortfalls = [short + (aim & ~held).bit_count() for short, held, _ in picks]
            gap = max(shortfalls)
            if gap > least:
                continue
            if gap < least:
                least, nearest = gap, set()
            wanted = spare = _EVERY_FACE
            for shortfall, (_, held, picked_faces) in zip(shortfalls, picks, strict=True):
                if shortfall == gap:
                    wanted &= _faces(aim & ~held) | picked_faces
                    spare &= _faces(held & ~aim) & ~picked_faces
            nearest.add((wanted, spare))
    return least, nearest


@lru_cache(maxsize=64)
def _color_aims(sizes: tuple[int, ...]) -> list[Counter[Color]]:
    """The cards wanted of each colour, for each way to fix the colours of these groups."""
    aims = {
        tuple(sorted(c for c, size in zip(colors, sizes, strict=True) for _ in range(size)))
        for colors in product(Color, repeat=len(sizes))
    }
    return list(map(Counter, sorted(aims)))


def _subsets(colors: Counter[Color]) -> Iterator[tuple[Color, ...]]:
    for size in range(len(colors) + 1):
        yield from combinations(colors, size)
