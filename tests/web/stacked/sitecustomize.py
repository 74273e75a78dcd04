"""On the test server's path: the next deal uses the deck that a test left in a file.

Every other shuffle, and every bot, is seeded.
"""

import os
from pathlib import Path

from tenphases.engine.cards import parse_cards
from tenphases.engine.shuffler import Shuffler

exec((Path(__file__).parents[2] / "server" / "seeded" / "sitecustomize.py").read_bytes(), {})
seeded_shuffle = Shuffler.shuffle


def stacked_shuffle(self, cards):
    file = Path(os.environ["STACKED_DECK"])
    if not self.prepared and file.exists():
        self.prepared.append(parse_cards(file.read_text()))
        file.unlink()
    return seeded_shuffle(self, cards)


Shuffler.shuffle = stacked_shuffle
