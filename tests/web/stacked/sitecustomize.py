"""On the test server's path: the next deal uses the deck that a test left in a file."""

import os
from pathlib import Path

from tenphases.engine.cards import parse_cards
from tenphases.engine.shuffler import Shuffler

fair_shuffle = Shuffler.shuffle


def stacked_shuffle(self, cards):
    file = Path(os.environ["STACKED_DECK"])
    if not self.prepared and file.exists():
        self.prepared.append(parse_cards(file.read_text()))
        file.unlink()
    return fair_shuffle(self, cards)


Shuffler.shuffle = stacked_shuffle
