"""The guided first game: the first two standard phases, on decks arranged to teach each move.

No move is scripted. The page shows the coach's hint for each position, so the learner may make any
legal move.
"""

from collections import Counter
from itertools import chain
from random import Random

from tenphases.coach.solo.setup import Setup
from tenphases.engine.cards import DECK, parse_cards
from tenphases.engine.phase_lists import STANDARD
from tenphases.engine.rules import Rules
from tenphases.engine.shuffler import Shuffle


def _deck(first: str, second: str, up: str, draws: str) -> Shuffle:
    hands = chain.from_iterable(zip(parse_cards(first), parse_cards(second), strict=True))
    named = [*hands, *parse_cards(up), *parse_cards(draws)]
    rest = list((Counter(DECK) - Counter(named)).elements())
    Random(0).shuffle(rest)
    return (*named, *rest)


# Round 1 teaches take, discard, draw, open, hit and going out. Wilds lie further down the pile,
# for a learner who ignores the hints.
_FIRST = _deck(
    first="R3 B3 G3 Y3 R8 G1 B5 Y9 R11 B12",
    second="R6 B6 R10 B10 R2 G4 Y7 Y5 G9 Y12",
    up="B8",
    draws="B1 G8 Y11 Y8 G12 R3 R1 B8 G11 W G3 W",
)
# Round 2 teaches a run with a Wild in it, and the Skip. The bot starts.
_SECOND = _deck(
    first="R1 B1 B2 G3 Y4 R6 G7 Y8 B9 R10",
    second="R5 B5 G5 Y5 R7 B8 W G10 Y11 S",
    up="B12",
    draws="G2 R12 Y2 G6 B6 W R9 W",
)

GUIDED = Setup(
    Rules.preset("home", phases=STANDARD[:2], winner="first_out"),
    ("beginner",),
    (_FIRST, _SECOND),
    seed=0,
)
