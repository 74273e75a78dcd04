"""Expected turns, worked out from each turn's choice: take the face-up discard, or draw blind."""

from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

HAZARD = 0.1
"""The assumed chance, in a game with rivals, that the round ends before each further turn."""
NO_HELP = inf
"""The "turns left" given to a useless card, which would only be discarded again."""


class Supply(NamedTuple):
    """The chance of getting each category of card, such as a 5 or a Wild, in one turn.

    `blind` lists the chances of drawing one, and `face_up` those of finding one on top of the
    discard pile. Each list may sum to less than 1. The remainder is cards that never help.
    """

    blind: Sequence[float]
    face_up: Sequence[float]
    hazard: float = 0
    """The chance that the round ends before each further turn.

    If it is above 0, expected turns count only the turns that get played, so a fair chance soon is
    better than a sure thing late.
    """

    def summed(self, category_of: Sequence[int]) -> "Supply":
        """Return these chances of getting cards, added up into broader categories of card.

        The chances at index `n` are added to the category `category_of[n]`, as when red 5 and blue
        5 both count as "a 5". The last entry of `category_of` must be its highest.
        """
        blind, face_up = [0.0] * (category_of[-1] + 1), [0.0] * (category_of[-1] + 1)
        for category, by_draw, by_discard in zip(
            category_of, self.blind, self.face_up, strict=True
        ):
            blind[category] += by_draw
            face_up[category] += by_discard
        return Supply(blind, face_up, self.hazard)

    def uncut(self, turns: float) -> float:
        """Return how many turns must be planned for `turns` of them to be played on average.

        The rest are lost because the round may end early, with the chance `self.hazard` each turn.
        Return infinity if no plan is long enough.
        """
        if not self.hazard:
            return turns
        lasting = 1 - self.hazard * turns
        return log(lasting, 1 - self.hazard) if lasting > 0 else NO_HELP


def comparable(turns: float) -> float:
    """Return `turns` rounded for comparing with other estimates.

    The last digits differ between Python builds, and would settle a tie by accident.
    """
    return round(turns, 7)


def cut(turns: float, hazard: float) -> float:
    """Return how many of `turns` get played on average, if before each the round may end.

    `hazard` is the chance of that.
    """
    return (1 - float((1 - hazard) ** turns)) / hazard if hazard else turns


def expected_turns(outcomes: Sequence[float], supply: Supply) -> float:
    """Return the expected turns until a hand reaches its goal, if it always draws or takes wisely.

    `outcomes` gives the turns still needed after gaining each category of card (such as a 5, or a
    Wild), and `supply` the chance of getting each.

    The answer is the estimate `t` that one turn of best play lowers by exactly 1 on average. That
    drop is convex and piecewise linear in `t`, so Newton's method finds it exactly.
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
    """Return the mean turns still needed after a blind draw, by a hand that needs `now` turns.

    `outcomes` gives the turns still needed after gaining each category of card (such as a 5, or a
    Wild), and `supply` the chance of drawing each.
    """
    pairs = zip(outcomes, supply.blind, strict=True)
    return now - sum([chance * (now - left) for left, chance in pairs if left < now])


def gain_over_a_draw(
    taken: float, outcomes: Sequence[float], supply: Supply, a_skip: float
) -> float:
    """Return the turns saved by taking the face-up card rather than drawing blind.

    `taken` is the turns still needed after taking it. `outcomes` gives the same for each category
    of card (such as a 5, or a Wild), and `supply` the chance of getting each. `a_skip` is what
    drawing a Skip is worth, in turns.
    """
    now = expected_turns(outcomes, supply)
    blind = supply.uncut(after_blind_draw(outcomes, supply, now))
    if comparable(taken) >= comparable(now):
        return blind - supply.uncut(now)
    # Every card but the Skip has a category, so the remaining chance is that of drawing a Skip.
    return blind - a_skip * (1 - sum(supply.blind)) - supply.uncut(taken)
