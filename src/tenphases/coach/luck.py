"""Luck: the Wilds and the deals that each player got, compared with a fair deck's average."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt
from random import Random
from statistics import fmean, pvariance

from tenphases.bots.aims import has_listed_aims, number_aims
from tenphases.bots.missing import cards_missing
from tenphases.coach.steps import Steps, finished
from tenphases.engine.cards import DECK, HAND_SIZE, WILD, Card
from tenphases.engine.game import Game
from tenphases.engine.moves import Draw
from tenphases.engine.phases import Phase

FAIR_DEALS = 2000
FAIR_DEALS_OF_AN_INTRICATE_PHASE = 400

_WILD_SHARE = DECK.count(WILD) / len(DECK)
_DEALT_WILDS_VARIANCE = (
    HAND_SIZE * _WILD_SHARE * (1 - _WILD_SHARE) * (len(DECK) - HAND_SIZE) / (len(DECK) - 1)
)


@dataclass(frozen=True, slots=True)
class Luck:
    """One seat's luck in a game: the Wilds it got, and the cards its deals lacked for its phases.

    `wilds` and `missing` are what happened. `wilds_expected` and `missing_expected` are their means
    under a fair shuffle, and `wilds_spread` and `missing_spread` are their standard deviations. A
    fair deck lands within two standard deviations of the mean 19 times in 20.
    """

    wilds: int
    """How many Wilds were dealt or drawn. Taking one from the discard pile does not count."""
    wilds_expected: float
    wilds_spread: float
    missing: float
    """How many cards the dealt hand lacked for the phase, on average over the rounds.

    Where phases go in any order, this is for the nearest phase left, whichever one was chosen.
    """
    missing_expected: float
    missing_spread: float


@dataclass(frozen=True, slots=True)
class _Chance:
    """One random count, with the mean and variance that it would have under a fair shuffle.

    The count is of the Wilds in one deal or draw, or of the cards that a deal lacks for the phase.
    """

    result: int
    mean: float
    variance: float


def luck(game: Game) -> list[Luck]:
    """Return a `Luck` for each seat: how its Wilds and deals compare with a fair deck's.

    Only the finished rounds that a seat played count. A seat with none has 0 in every field.
    """
    return finished(luck_in_steps(game))


def luck_in_steps(game: Game) -> Steps[list[Luck]]:
    """Work out how each seat's Wilds and deals compare with a fair deck's, in short steps.

    Yield the share of the work done so far, from 0 to 1, and return a `Luck` for each seat.
    """
    wilds: list[list[_Chance]] = [[] for _ in game.players]
    deals: list[list[_Chance]] = [[] for _ in game.players]
    replay = game.rewound()
    for played in game.rounds[: len(game.results)]:
        hands = 0
        for view in map(replay.view, range(len(game.players))):
            if view.seat is not None and view.hand:
                hands += 1
                dealt = view.hand.count(WILD)
                wilds[view.seat].append(
                    _Chance(dealt, HAND_SIZE * _WILD_SHARE, _DEALT_WILDS_VARIANCE)
                )
                choices = view.players[view.seat].choices(view.rules)
                phases = tuple(view.rules.phases[n - 1] for n in choices)
                missing = min(cards_missing(view.hand, phase) for phase in phases)
                for phase in phases:
                    _fair_deals(phase)  # slow until cached, so it gets a step of its own
                    yield replay.ply / game.ply
                deals[view.seat].append(_Chance(missing, *_fair_deal(phases)))
        draws = _blind_draws(played.deck[hands * HAND_SIZE + 1 :], *played.reshuffles)
        for move in played.moves:
            if isinstance(move, Draw):
                wilds[replay.turn].append(next(draws))
            replay.play(move)
    return list(map(_summed, wilds, deals))


def _blind_draws(*piles: tuple[Card, ...]) -> Iterator[_Chance]:
    """Yield, for each card of the draw piles in order, whether it is a Wild and the chance of that.

    The chance is the share of Wilds then left in the pile, so that long rounds add no bias.
    """
    for pile in piles:
        wilds_left = pile.count(WILD)
        for drawn, card in enumerate(pile):
            chance = wilds_left / (len(pile) - drawn)
            yield _Chance(card is WILD, chance, chance * (1 - chance))
            wilds_left -= card is WILD


@lru_cache(maxsize=256)
def _fair_deal(phases: tuple[Phase, ...]) -> tuple[float, float]:
    """Return the mean and variance of how many cards a deal lacks for the nearest of `phases`."""
    fair = list(map(min, zip(*map(_fair_deals, phases), strict=False)))
    return fmean(fair), float(pvariance(fair))


@lru_cache(maxsize=256)
def _fair_deals(phase: Phase) -> bytes:
    """Return how many cards each of a fixed sample of random deals lacks for the phase."""
    is_plain = len(phase.groups) == 1 or (has_listed_aims(phase) and len(number_aims(phase)) <= 200)
    deals = FAIR_DEALS if is_plain else FAIR_DEALS_OF_AN_INTRICATE_PHASE
    return bytes(cards_missing(hand, phase) for hand in _sample_of_deals()[:deals])


@cache
def _sample_of_deals() -> list[tuple[Card, ...]]:
    rng = Random(0)
    return [tuple(rng.sample(DECK, HAND_SIZE)) for _ in range(FAIR_DEALS)]


def _summed(wilds: list[_Chance], deals: list[_Chance]) -> Luck:
    rounds = max(len(deals), 1)
    return Luck(
        wilds=sum(chance.result for chance in wilds),
        wilds_expected=sum((chance.mean for chance in wilds), 0.0),
        wilds_spread=sqrt(sum(chance.variance for chance in wilds)),
        missing=sum(chance.result for chance in deals) / rounds,
        missing_expected=sum(chance.mean for chance in deals) / rounds,
        missing_spread=sqrt(sum(chance.variance for chance in deals)) / rounds,
    )
