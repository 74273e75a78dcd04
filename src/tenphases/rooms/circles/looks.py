"""Looks: a person's look is a number from which the page derives their colour and emblem."""

from collections.abc import Collection

COLORS = 10
EMBLEMS = 15
LOOKS = 30
"""How many looks (pairs of a colour and an emblem, which tell players apart) there are."""


def free_look(taken: Collection[int]) -> int:
    """Return a look (a number that stands for a colour and an emblem) that is not `taken`.

    If possible, both its colour and its emblem are unused.
    """
    colors, emblems = {each % COLORS for each in taken}, {each % EMBLEMS for each in taken}
    free = [each for each in range(LOOKS) if each not in taken] or range(LOOKS)
    return min(free, key=lambda each: (each % COLORS in colors, each % EMBLEMS in emblems))


def own_or_free_look(own: int, taken: Collection[int]) -> int:
    return free_look(taken) if own in taken else own
