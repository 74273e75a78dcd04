"""Luck apart from skill: what the deck gave each player, beside what a fair deck gives."""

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
    """Each spread is a standard deviation: a fair deck lands within two of them 19 times in 20."""

    wilds: int
    """Wilds dealt and drawn blind. One taken from the discard pile is no luck of the deck."""
    wilds_expected: float
    wilds_spread: float
    missing: float
    """How many cards the deal lacked for the phase, on average over the rounds.

    Where phases go in any order, it is for the nearest of those left, whichever was chosen.
    """
    missing_expected: float
    missing_spread: float


@dataclass(frozen=True, slots=True)
class _Chance:
    """One thing that the deck decided, with its mean and variance under a fair shuffle."""

    result: int
    mean: float
    variance: float


def luck(game: Game) -> list[Luck]:
    """Return each seat's luck over the finished rounds."""
    return finished(luck_in_steps(game))


def luck_in_steps(game: Game) -> Steps[list[Luck]]:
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
                    _fair_deals(phase)  # slow the first time
                    yield replay.ply / game.ply
                deals[view.seat].append(_Chance(missing, *_fair_deal(phases)))
        draws = _blind_draws(played.deck[hands * HAND_SIZE + 1 :], *played.reshuffles)
        for move in played.moves:
            if isinstance(move, Draw):
                wilds[replay.turn].append(next(draws))
            replay.play(move)
    return list(map(_summed, wilds, deals))


def _blind_draws(*piles: tuple[Card, ...]) -> Iterator[_Chance]:
    """Each draw is set against the Wilds then left in the pile, so long rounds bias nothing."""
    for pile in piles:
        wilds_left = pile.count(WILD)
        for drawn, card in enumerate(pile):
            chance = wilds_left / (len(pile) - drawn)
            yield _Chance(card is WILD, chance, chance * (1 - chance))
            wilds_left -= card is WILD


@lru_cache(maxsize=256)
def _fair_deal(phases: tuple[Phase, ...]) -> tuple[float, float]:
    """The mean and variance of the cards missing for the nearest of these phases."""
    fair = list(map(min, zip(*map(_fair_deals, phases), strict=False)))
    return fmean(fair), float(pvariance(fair))


@lru_cache(maxsize=256)
def _fair_deals(phase: Phase) -> bytes:
    """The cards missing in each of a fixed sample of shuffles."""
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
