"""Looks: a person's look is a number from which the page derives their colour and emblem."""

from collections.abc import Collection

COLORS = 10
EMBLEMS = 15
LOOKS = 30
"""The number of looks. No two looks have both the same colour and the same emblem."""


def free_look(taken: Collection[int]) -> int:
    """Return a look that is not taken: if possible, one with a new colour and a new emblem."""
    colors, emblems = {each % COLORS for each in taken}, {each % EMBLEMS for each in taken}
    free = [each for each in range(LOOKS) if each not in taken] or range(LOOKS)
    return min(free, key=lambda each: (each % COLORS in colors, each % EMBLEMS in emblems))


def own_or_free_look(own: int, taken: Collection[int]) -> int:
    return free_look(taken) if own in taken else own
