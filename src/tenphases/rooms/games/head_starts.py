"""Estimating the head start that would give a person an even chance against their usual rivals.

A head start is a number of phases that count as completed when the game begins. Unless said
otherwise, it is scaled here to a ten-phase game: 1 phase of 5 counts as 2. `python -m
tools.head_starts` measures how much a head start raises the chance of winning.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from statistics import fmean
from typing import NamedTuple

ODDS_A_PHASE = 1.9
"""In a two-player game, the factor by which each phase of head start raises the odds of winning."""
LEVEL_PHASES = {"beginner": 4.1, "easy": 2.4, "normal": 0.4, "expert": 0.0}
"""For each bot level, the head start in phases with which it is a match for the expert bot.

The figures are for ten-phase games, and combine games of two players and of four.
"""

USUAL_PHASES = 10
FEWEST_GAMES = 4
MOST_GAMES = 30
"""How many of a person's latest games count. Older ones are left out, since people improve."""
LARGEST_SUGGESTION = 6
LARGEST_RISE = 3
"""How many phases a suggested head start may be above the one in the person's latest game."""

_FIRST_DOUBT = 1.2
"""How uncertain a person's strength is before any of their games is counted.

This is the standard deviation of the prior, in log odds of winning.
"""
_CERTAINTY_TO_GIVE, _CERTAINTY_TO_CHANGE = 2.3, 1.2
"""The evidence needed to suggest a first head start, and to suggest changing an existing one.

Each is how many standard errors the estimated fair head start must be from the present one.
"""


class Rival(NamedTuple):
    head_start: int
    beaten: float
    """1 if the person finished ahead of this rival, 0 if behind, and 0.5 if level."""


class Contest(NamedTuple):
    """One past game of a person, as evidence of how large a head start they need.

    Its head starts are the numbers of phases actually given, not scaled to a ten-phase game.
    """

    phases: int
    players: int
    head_start: int
    rivals: Sequence[Rival]

    @property
    def slope(self) -> float:
        """How much a head start of one tenth of this game's phases adds to the log odds of winning.

        It was measured in ten-phase games of two and of four players. The rest is extrapolated.
        """
        return log(ODDS_A_PHASE) * 2 / self.players * sqrt(self.phases / USUAL_PHASES)


@dataclass
class EvenStart:
    """The head start with which a person would finish ahead of their rivals half of the time."""

    phases: float
    error: float
    """The standard error of the estimated head start, in phases of a ten-phase game."""
    list_length: int
    """The number of phases in the person's latest game."""
    latest: float
    """The person's head start in their latest game, scaled to ten phases: 1 of 5 counts as 2."""


def even_start(contests: Sequence[Contest]) -> EvenStart | None:
    """Estimate the head start with which a person would beat their rivals half of the time.

    `contests` are their past games, the latest first. Return None if there are fewer than
    `FEWEST_GAMES`.
    """
    if len(contests) < FEWEST_GAMES:
        return None
    weights, beaten = defaultdict[tuple[float, float], float](float), 0.0
    for contest in contests:
        (phases, _, head_start, rivals), slope = contest, contest.slope
        weight = 3 / (len(rivals) + 2)  # one good game beats many rivals, so each says less
        for rival in rivals:
            edge = (head_start - rival.head_start) * USUAL_PHASES / phases
            weights[slope, edge] += weight
            beaten += slope * weight * rival.beaten

    def chances(lag: float) -> list[tuple[float, float, float]]:
        return [(s, w, 1 / (1 + exp(s * (lag - edge)))) for (s, edge), w in weights.items()]

    # Find the likeliest lag behind the rivals, presuming that the latest game was even.
    latest = contests[0]
    scale, doubt = USUAL_PHASES / latest.phases, _FIRST_DOUBT / latest.slope
    rivals_start = scale * fmean(each.head_start for each in latest.rivals)
    lag = presumed = scale * latest.head_start - rivals_start
    for halvings in range(1, 12):
        shortfall = sum(slope * weight * chance for slope, weight, chance in chances(lag)) - beaten
        is_greater = shortfall > (lag - presumed) / doubt**2
        lag += (USUAL_PHASES if is_greater else -USUAL_PHASES) / 2**halvings
    evidence = sum(s**2 * weight * chance * (1 - chance) for s, weight, chance in chances(lag))
    error = (evidence + doubt**-2) ** -0.5
    return EvenStart(lag + rivals_start, error, latest.phases, scale * latest.head_start)


def suggested_head_start(even: EvenStart | None, kept: int) -> int | None:
    """Return a fairer head start for a person, or None if their games do not clearly call for one.

    `even` is the estimate of the head start that would give them an even chance. `kept` is their
    present head start, in phases of the game that they last played. The result is in phases of a
    ten-phase game.
    """
    if even is None:
        return None
    scale = USUAL_PHASES / even.list_length
    best = min(max(round(even.phases), 0), round(even.latest) + LARGEST_RISE, LARGEST_SUGGESTION)
    lack = even.phases - kept * scale
    is_clear = abs(lack) > even.error * (_CERTAINTY_TO_CHANGE if kept else _CERTAINTY_TO_GIVE)
    is_change = (round(best / scale) - kept) * lack > 0
    return best if is_clear and is_change else None
