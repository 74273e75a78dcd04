"""The aims of a phase that has only sets and runs, and the bit masks that hold them.

An aim is one choice of numbers for the phase's groups, like "5s, and 7 to 10". Aims and hands are
held as "number bits": bit `12 * k + number - 1` says "more than k cards of that number". So what a
hand lacks for an aim is `aim & ~hand`.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from tenphases.engine.cards import HAND_SIZE, NUMBERS
from tenphases.engine.kinds.shape import Trait
from tenphases.engine.phases import Phase

LAYER = (1 << len(NUMBERS)) - 1
EVERY_LAYER = sum(1 << len(NUMBERS) * k for k in range(HAND_SIZE + 1))

_MOST_GROUPS = 3  # more have thousands of aims


def is_by_numbers(phase: Phase) -> bool:
    """Return whether the phase has only sets and plain runs, so that only numbers matter."""
    return phase.traits <= {Trait.NUMBER}


def has_listed_aims(phase: Phase) -> bool:
    """Return whether `number_aims` can list the phase's aims: it has up to three sets and runs."""
    return is_by_numbers(phase) and len(phase.groups) <= _MOST_GROUPS


def number_bits(numbers: Iterable[int]) -> int:
    """Return the numbers as a mask: bit `12 * k + number - 1` means more than k of that number."""
    bits = 0
    for number in numbers:
        bit = 1 << number - 1
        while bits & bit:
            bit <<= len(NUMBERS)
        bits |= bit
    return bits


@lru_cache(maxsize=128)
def number_aims(phase: Phase) -> tuple[int, ...]:
    """Return every aim (choice of numbers for the phase's groups), as a `number_bits` mask."""
    aims: set[tuple[int, ...]] = {()}
    for group in phase.groups:
        positions = group.kind.shape.positions(group.size)
        aims = {tuple(sorted(aim + cells)) for aim in aims for cells in positions}
    return tuple(sorted(number_bits([cell + 1 for cell in aim]) for aim in aims))


@lru_cache(maxsize=1024)
def nearest_aims(phase: Phase, held: int) -> tuple[int, ...]:
    """Return the aims for which the hand `held`, a `number_bits` mask, lacks the fewest cards."""
    aims, lacking = number_aims(phase), ~held
    gaps = [(aim & lacking).bit_count() for aim in aims]
    return tuple(compress(aims, map(min(gaps).__eq__, gaps)))


def next_copy(bits: int, place: int) -> int:
    """Return the lowest set bit for the number `place + 1` in a `number_bits` mask, or 0."""
    bits &= EVERY_LAYER << place
    return bits & -bits
