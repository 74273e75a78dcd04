"""The deal of the day. It follows from the date and from counting alone, never from a bot's play,
so that devices with different releases get the same cards."""

from dataclasses import dataclass
from datetime import date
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

_CARDS_MISSING = (2, 3)  # with fewer there is nothing to decide, and with more little hope


@dataclass(frozen=True, slots=True)
class Score:
    turns: int
    points: int
    """Left in the hand: 0 for going out."""

    @classmethod
    def of(cls, game: Game) -> "Score":
        """Once it is over."""
        events = game.view().events
        turns = sum(each.seat == PERSON and each.kind in ("draw", "take") for each in events)
        return cls(turns, game.rules.card_points.of(game.results[0].hands[PERSON]))


def read_day(written: str) -> date:
    try:
        return date.fromisoformat(written)
    except ValueError:
        raise Refusal("bad_date") from None


@lru_cache(maxsize=16)
def deal_of(day: date) -> Setup:
    phase = STANDARD[3 * day.toordinal() % len(STANDARD)]  # each once in ten days, well mixed
    random = Random(f"deal of {day}")
    while True:
        deck = tuple(random.sample(DECK, len(DECK)))
        mine, theirs = (cards_missing(deck[first : 2 * HAND_SIZE : 2], phase) for first in (0, 1))
        if mine in _CARDS_MISSING and theirs > mine and deck[2 * HAND_SIZE].number:
            rules = Rules.preset("home", phases=[phase], always_advance=True)
            return Setup(rules, ("easy",), (deck,), day.toordinal())


def par(day: date) -> Score:
    """What the expert makes of the person's seat, against the same bot."""
    setup = deal_of(day)
    game = setup.game(setup.seed)
    bots = [make_bot(str(level), setup.seed) for level in setup.levels("expert")]
    while game.winner is None:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return Score.of(game)
