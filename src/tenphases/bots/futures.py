"""Thousands of ways in which the rest of a round may go, each one bit of a large number.

A future has a length in turns, and in it each unseen card either comes within reach or does not.
They are the same on every machine, so that two hands are always tried against the same luck.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import floor, log
from random import Random

from tenphases.bots.odds import HAZARD
from tenphases.engine.cards import HAND_SIZE, WILD

_FUTURES = 1 << 13
EVERY_FUTURE = (1 << _FUTURES) - 1

USUALLY_UNSEEN = 92
"""Cards, a few turns into a round."""
# The chance that one turn brings a given unseen card. Nobody discards a Wild.
A_NUMBERED_CARD = 1.65 / USUALLY_UNSEEN
A_WILD = 1 / USUALLY_UNSEEN
_DIGITS = 10


def turns_for(futures: int) -> float:
    """A chance as a time: the turn which the round lasts until in as many futures as these."""
    return 1 + log((futures.bit_count() + 1) / (_FUTURES + 1), 1 - HAZARD)


@lru_cache(maxsize=1 << 11)
def coming(name: str, copies: int, chance: float) -> tuple[int, ...]:
    """For 0 and each higher number, the futures that bring at least so many of those copies.

    Copies under different names come independently.
    """
    if not copies:
        return (EVERY_FUTURE,)
    rng, comes = Random(f"{name} {copies}"), 0
    # Each future compares a random binary fraction with its own chance, all of them at once.
    for digit in _binary_digits(chance):
        toss = rng.getrandbits(_FUTURES)
        comes = toss & comes | digit & (toss | comes)
    fewer = coming(name, copies - 1, chance)
    pairs = zip(fewer, (*fewer[1:], 0), strict=True)
    return (EVERY_FUTURE, *[enough | one_short & comes for one_short, enough in pairs][:HAND_SIZE])


def having_wilds(held: int, unseen: Sequence[int], most_awaited: int) -> list[int]:
    """For 0 and each higher number, the futures in which a hand has at least so many Wilds."""
    awaited = coming("wild", unseen[WILD.index], A_WILD)[: most_awaited + 1]
    return [*[EVERY_FUTURE] * held, *awaited]


def lacking_at_most(slots: Sequence[int], most: int) -> list[int]:
    """Given the futures that fill each slot: those that leave at most 0, 1… of them empty."""
    lacking = [EVERY_FUTURE] * (most + 1)
    for done, filled in enumerate(slots):
        for empty in range(min(most, done), 0, -1):
            lacking[empty] = lacking[empty] & filled | lacking[empty - 1]
        lacking[0] &= filled
    return lacking


@cache
def _binary_digits(chance: float) -> list[int]:
    """Of each future's chance to bring a card at all, the least significant first."""
    digits, start, turns = [0] * _DIGITS, 0, 0
    while start < _FUTURES:
        turns += 1
        end = round(_FUTURES * (1 - (1 - HAZARD) ** turns))
        scaled = floor((1 - (1 - chance) ** turns) * (1 << _DIGITS))
        for place in range(_DIGITS):
            digits[place] |= (scaled >> place & 1) * ((1 << end) - (1 << start))
        start = end
    return digits
