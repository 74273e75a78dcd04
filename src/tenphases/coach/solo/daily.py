"""The deal of the day: a game of one round whose cards are the same for everyone on that date.

The date seeds a series of shuffles, until the player's hand lacks two or three cards for the phase
and the rival's lacks more. No bot's play is involved, so every release gets the same cards.
"""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import lru_cache
from random import Random

from tenphases.bots import make_bot
from tenphases.bots.missing import cards_missing
from tenphases.coach.solo.setup import PERSON, Setup
from tenphases.engine.cards import DECK, HAND_SIZE
from tenphases.engine.game import Game
from tenphases.engine.phase_lists import STANDARD
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import Rules

_CARDS_MISSING = (2, 3)
"""How many cards the hand dealt to the person in a daily challenge may lack for the phase.

With fewer there would be nothing to decide, and with more there would be little hope.
"""


@dataclass(frozen=True, slots=True)
class Score:
    """A person's result in the one-round daily challenge: the turns taken and the points left."""

    turns: int = field(metadata={"ge": 0})
    points: int = field(metadata={"ge": 0})
    """The points left in the hand at the end: 0 for going out."""
    opened: int | None = field(default=None, metadata={"ge": 1})
    """The person's turn, from 1, in which they laid down the phase. None if they never did."""

    @classmethod
    def of(cls, game: Game) -> "Score":
        """Return the human player's score in a finished game of the one-round daily challenge."""
        kinds = [each.kind for each in game.view().events if each.seat == PERSON]
        steps = [kind for kind in kinds if kind in ("draw", "take", "open")]
        opened = steps.index("open") if "open" in steps else None
        points = game.rules.card_points.of(game.results[0].hands[PERSON])
        return cls(len(steps) - bool(opened), points, opened)


def read_day(written: str) -> date:
    """Return the date written like `2027-01-31`, or raise `Refusal`."""
    try:
        return date.fromisoformat(written)
    except ValueError:
        raise Refusal("bad_date") from None


def days_since(day: date, now: float) -> int:
    """Return how many days before the Unix time `now` that day was, in UTC.

    The result is −1 for a day that has begun in time zones to the east, but not yet in UTC.
    """
    return (datetime.fromtimestamp(now, UTC).date() - day).days


@lru_cache(maxsize=16)
def deal_of(day: date) -> Setup:
    """Return the rules, the opposing bot and the deck for that date's one-round daily challenge."""
    phase = STANDARD[3 * day.toordinal() % len(STANDARD)]  # each phase once in ten days
    random = Random(f"deal of {day}")
    while True:
        deck = tuple(random.sample(DECK, len(DECK)))
        mine, theirs = (cards_missing(deck[first : 2 * HAND_SIZE : 2], phase) for first in (0, 1))
        if mine in _CARDS_MISSING and theirs > mine and deck[2 * HAND_SIZE].number:
            rules = Rules.preset("home", phases=[phase], always_advance=True)
            return Setup(rules, ("easy",), (deck,), day.toordinal())


def par(day: date) -> Score:
    """Return the score to beat in that date's daily challenge: the expert bot's on that deal."""
    setup = deal_of(day)
    game = setup.game(setup.seed)
    bots = [make_bot(str(level), setup.seed) for level in setup.levels("expert")]
    while game.winner is None:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return Score.of(game)
