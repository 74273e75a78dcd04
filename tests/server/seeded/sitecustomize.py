"""On a `SeededServer`'s path, and its workers': the same moves always meet the same cards."""

import os
import secrets
from random import Random

from tenphases.engine.shuffler import Shuffler

SEED = int(os.environ.get("TEST_SEED", 1))

fair_shuffle = Shuffler.shuffle


def seeded_shuffle(self, cards):
    self._seeded = Random(f"{SEED} {len(self.history)}")
    return fair_shuffle(self, cards)


Shuffler.shuffle = seeded_shuffle
secrets.randbits = lambda _: SEED  # a bot's seed; tokens and codes stay random
