"""Thousands of simulated futures for the rest of a round. A set of them is one large bit mask.

A future lasts some number of turns, and in it each unseen card either reaches the player or does
not. The futures are the same on every machine, so two hands are always tried against the same luck.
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
"""How many cards a player has typically not seen, a few turns into a round."""
# The chance that one turn brings a given unseen card. Nobody discards a Wild.
A_NUMBERED_CARD = 1.65 / USUALLY_UNSEEN
A_WILD = 1 / USUALLY_UNSEEN
_DIGITS = 10


def turns_for(futures: int) -> float:
    """Estimate the turns needed to reach a goal, from the share of simulations that reach it.

    `futures` has one bit for each simulation of the rest of the round, set if the goal is reached
    in it. If 60% are set, the result is the number of turns that 60% of rounds last at least. So
    more bits mean fewer turns.
    """
    return 1 + log((futures.bit_count() + 1) / (_FUTURES + 1), 1 - HAZARD)


@lru_cache(maxsize=1 << 11)
def coming(name: str, copies: int, chance: float) -> tuple[int, ...]:
    """Return, for each `n`, the simulations of the round in which `n` or more of `copies` arrive.

    Each item is a mask with one bit for each simulation. `chance` is that of one copy of the card
    reaching the player in one turn. `name` seeds the luck, so copies under different names arrive
    independently.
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
    """Return, for each `n`, the simulations of the round in which the hand gets `n` Wilds or more.

    Each item is a mask with one bit for each simulation. The hand starts with `held` Wilds, and at
    most `most_awaited` more are counted. `unseen` is the unseen copies of each card.
    """
    awaited = coming("wild", unseen[WILD.index], A_WILD)[: most_awaited + 1]
    return [*[EVERY_FUTURE] * held, *awaited]


def lacking_at_most(slots: Sequence[int], most: int) -> list[int]:
    """Return, for each `n` up to `most`, the simulations in which a group lacks at most `n` cards.

    Each item is a mask with one bit for each simulation of the rest of the round. `slots` has such
    a mask for each empty slot of the group: the simulations in which a card arrives to fill it.
    """
    lacking = [EVERY_FUTURE] * (most + 1)
    for done, filled in enumerate(slots):
        for empty in range(min(most, done), 0, -1):
            lacking[empty] = lacking[empty] & filled | lacking[empty - 1]
        lacking[0] &= filled
    return lacking


@cache
def _binary_digits(chance: float) -> list[int]:
    """Return, as bit masks, the chance that a given card arrives in each simulation of a round.

    `chance` is that of its arriving in one turn, and the simulations last different numbers of
    turns. Each one's overall chance is written as a binary fraction: bit `i` of item `n` is digit
    `n` of simulation `i`'s fraction, counting from the least significant digit.
    """
    digits, start, turns = [0] * _DIGITS, 0, 0
    while start < _FUTURES:
        turns += 1
        end = round(_FUTURES * (1 - (1 - HAZARD) ** turns))
        scaled = floor((1 - (1 - chance) ** turns) * (1 << _DIGITS))
        for place in range(_DIGITS):
            digits[place] |= (scaled >> place & 1) * ((1 << end) - (1 << start))
        start = end
    return digits
