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
        self.random = random
        """None for the operating system's randomness, which could not be copied or pickled."""
        self.prepared = deque(prepared)
        """Known shuffles, used before any new one is made."""
        self.history: list[Shuffle] = []

    @classmethod
    def seeded(cls, seed: int | None, prepared: Iterable[Shuffle] = ()) -> "Shuffler":
        return cls(None if seed is None else Random(seed), prepared)

    def copy(self) -> "Shuffler":
        twin = Shuffler(self.random and copy(self.random), self.prepared)
        twin.history = self.history.copy()
        return twin

    def shuffle(self, cards: Sequence[Card]) -> Shuffle:
        if self.prepared and Counter(self.prepared[0]) == Counter(cards):
            order = self.prepared.popleft()
        else:
            # Play has left the known game, so its later shuffles are void too.
            self.prepared.clear()
            pile = list(cards)
            (self.random or SystemRandom()).shuffle(pile)
            order = tuple(pile)
        self.history.append(order)
        return order
