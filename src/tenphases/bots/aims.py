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
    """Return whether the phase is at most three groups, all of them sets or plain runs.

    Only then can every choice of numbers for its groups, like "5s, and 7 to 10", be listed.
    """
    return is_by_numbers(phase) and len(phase.groups) <= _MOST_GROUPS


def number_bits(numbers: Iterable[int]) -> int:
    """Return card numbers, which may repeat, as a bit mask with 12 bits for each copy.

    The first 5 sets bit 4, a second 5 sets bit 16, and so on: bit `12 * k + number - 1` is set if
    the number occurs more than `k` times.
    """
    bits = 0
    for number in numbers:
        bit = 1 << number - 1
        while bits & bit:
            bit <<= len(NUMBERS)
        bits |= bit
    return bits


@lru_cache(maxsize=128)
def number_aims(phase: Phase) -> tuple[int, ...]:
    """Return every choice of numbers for the phase's groups, like "5s, and 7 to 10".

    Each is a mask in which bit `12 * k + n - 1` is set if there are more than `k` cards numbered
    `n`.
    """
    aims: set[tuple[int, ...]] = {()}
    for group in phase.groups:
        positions = group.kind.shape.positions(group.size)
        aims = {tuple(sorted(aim + cells)) for aim in aims for cells in positions}
    return tuple(sorted(number_bits([cell + 1 for cell in aim]) for aim in aims))


@lru_cache(maxsize=1024)
def nearest_aims(phase: Phase, held: int) -> tuple[int, ...]:
    """Return the choices of numbers for the phase's groups for which a hand lacks the fewest cards.

    One choice is "5s, and 7 to 10". The hand `held` and each choice are masks in which bit
    `12 * k + n - 1` is set if there are more than `k` cards numbered `n`.
    """
    aims, lacking = number_aims(phase), ~held
    gaps = [(aim & lacking).bit_count() for aim in aims]
    return tuple(compress(aims, map(min(gaps).__eq__, gaps)))


def next_copy(bits: int, place: int) -> int:
    """Return the lowest bit of `bits` that stands for a card numbered `place + 1`, or 0 if none.

    In `bits`, bit `12 * k + n - 1` stands for a card numbered `n`: the first copy if `k` is 0, the
    second if it is 1, and so on.
    """
    bits &= EVERY_LAYER << place
    return bits & -bits
