"""The arithmetic of one turn: a face-up card to take, or else a blind draw."""

from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

HAZARD = 0.1
"""At a table, the chance that the round ends before each further turn."""
NO_HELP = inf
"""The outcome of a card that would only be discarded again."""


class Supply(NamedTuple):
    """The chance of each category of card. What the chances lack of 1 is cards that never help."""

    blind: Sequence[float]
    face_up: Sequence[float]
    hazard: float = 0
    """The chance that the round ends before each further turn.

    Expected turns then count only those that come to be played, so a fair chance soon is
    better than a sure thing late.
    """

    def summed(self, category_of: Sequence[int]) -> "Supply":
        """These chances added up by `category_of`, whose last entry is its highest."""
        blind, face_up = [0.0] * (category_of[-1] + 1), [0.0] * (category_of[-1] + 1)
        for category, by_draw, by_discard in zip(
            category_of, self.blind, self.face_up, strict=True
        ):
            blind[category] += by_draw
            face_up[category] += by_discard
        return Supply(blind, face_up, self.hazard)

    def uncut(self, turns: float) -> float:
        """The inverse of `cut`: how many turns it takes for this many to be played on average."""
        if not self.hazard:
            return turns
        lasting = 1 - self.hazard * turns
        return log(lasting, 1 - self.hazard) if lasting > 0 else NO_HELP


def comparable(turns: float) -> float:
    """Without the last digits, which differ between Pythons and would settle a tie by accident."""
    return round(turns, 7)


def cut(turns: float, hazard: float) -> float:
    """How many of these turns are played, on average, before the round ends."""
    return (1 - float((1 - hazard) ** turns)) / hazard if hazard else turns


def expected_turns(outcomes: Sequence[float], supply: Supply) -> float:
    """The turns to go from a hand, given the turns left once it has gained each category of card.

    A hand's value is that at which one well-played turn gains exactly one turn on average.
    The gain is convex and piecewise linear in the value, so Newton's method ends exactly.
    """
    useful = [
        category
        for category in zip(outcomes, supply.blind, supply.face_up, strict=True)
        if category[0] < NO_HELP and category[1]
    ]
    if not useful:
        return NO_HELP
    turns, hazard = max(useful)[0] + 1, supply.hazard
    while True:
        by_draw = chance = 0.0
        for left, blind, _ in useful:
            if left < turns:
                by_draw += blind * (turns - left)
                chance += blind
        gain, slope = by_draw, chance
        for left, _, face_up in useful:
            if turns - left > by_draw:
                gain += face_up * (turns - left - by_draw)
                slope += face_up * (1 - chance)
        gain += hazard * (turns - gain)
        slope += hazard * (1 - slope)
        if abs(gain - 1) < 1e-9:
            return turns
        turns -= (gain - 1) / slope


def after_blind_draw(outcomes: Sequence[float], supply: Supply, now: float) -> float:
    """The turns left, on average, once a hand worth `now` has drawn."""
    pairs = zip(outcomes, supply.blind, strict=True)
    return now - sum([chance * (now - left) for left, chance in pairs if left < now])


def gain_over_a_draw(
    taken: float, outcomes: Sequence[float], supply: Supply, a_skip: float
) -> float:
    """The turns that a card with the outcome `taken` saves against a blind one."""
    now = expected_turns(outcomes, supply)
    blind = supply.uncut(after_blind_draw(outcomes, supply, now))
    if comparable(taken) >= comparable(now):
        return blind - supply.uncut(now)
    # The chances leave out only the Skips.
    return blind - a_skip * (1 - sum(supply.blind)) - supply.uncut(taken)
