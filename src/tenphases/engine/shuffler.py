"""The game's only source of chance. It remembers each shuffle, so a replay needs no seed."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from copy import copy
from random import Random, SystemRandom

from tenphases.engine.cards import Card

Shuffle = tuple[Card, ...]
"""Cards in the order in which they leave the pile."""


class Shuffler:
    def __init__(self, random: Random | None = None, prepared: Iterable[Shuffle] = ()) -> None:
        self._random, self._shares_random = random, False
        self.prepared = deque(prepared)
        """Shuffles known in advance, as from a record. They are used before any new one."""
        self.history: tuple[Shuffle, ...] = ()

    @property
    def random(self) -> Random | None:
        """The random generator, or None to use the operating system's randomness.

        None stands in for a `SystemRandom`, which could not be copied or pickled.
        """
        if self._shares_random:
            self._random, self._shares_random = copy(self._random), False
        return self._random

    @random.setter
    def random(self, random: Random | None) -> None:
        self._random, self._shares_random = random, False

    @classmethod
    def seeded(cls, seed: int | None, prepared: Iterable[Shuffle] = ()) -> "Shuffler":
        return cls(None if seed is None else Random(seed), prepared)

    def copy(self) -> "Shuffler":
        """Return an independent shuffler in the same state.

        The two share their `Random` until one needs it, since copying it costs more than copying
        the rest of a game.
        """
        twin = Shuffler(self._random, self.prepared)
        twin.history = self.history
        twin._shares_random = self._shares_random = True
        return twin

    def shuffle(self, cards: Sequence[Card]) -> Shuffle:
        if self.prepared and Counter(self.prepared[0]) == Counter(cards):
            order = self.prepared.popleft()
            self._move_past(cards, order)
        else:
            # Play has departed from the recorded game, so its later shuffles no longer apply.
            self.prepared.clear()
            order = _shuffled(cards, self.random or SystemRandom())
        self.history += (order,)
        return order

    def _move_past(self, cards: Sequence[Card], known: Shuffle) -> None:
        """Advance the random generator past a replayed shuffle, if it is the one that produced it.

        That is so if it would itself shuffle `cards` into the `known` order, and it would then
        repeat that shuffle later. Otherwise leave the generator alone, so that a seed keeps its
        deals.
        """
        if (ahead := copy(self._random)) and _shuffled(cards, ahead) == known:
            self.random = ahead


def _shuffled(cards: Sequence[Card], random: Random) -> Shuffle:
    pile = list(cards)
    random.shuffle(pile)
    return tuple(pile)
