"""On a `SeededServer`'s path, and its workers': the same moves always meet the same cards."""

import os
from random import Random

import tenphases.bots
from tenphases.engine.shuffler import Shuffler

SEED = int(os.environ.get("TEST_SEED", 1))

fair_shuffle, make_bot = Shuffler.shuffle, tenphases.bots.make_bot


def seeded_shuffle(self, cards):
    self.random = Random(f"{SEED} {len(self.history)}")
    return fair_shuffle(self, cards)


# Tokens and codes stay random.
Shuffler.shuffle = seeded_shuffle
tenphases.bots.make_bot = lambda level, _: make_bot(level, SEED)
