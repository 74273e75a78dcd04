"""Estimating the head start that would give a person an even chance against their usual rivals.

Unless said otherwise, a head start here is in phases, scaled to a list of ten. `python -m
tools.head_starts` measures what one is worth.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from statistics import fmean
from typing import NamedTuple

ODDS_A_PHASE = 1.9
"""Between two players, each phase of head start multiplies the odds of winning by this."""
LEVEL_PHASES = {"beginner": 4.1, "easy": 2.4, "normal": 0.4, "expert": 0.0}
"""The head start that each bot level needs to match the expert, over games of two and of four."""

USUAL_PHASES = 10
FEWEST_GAMES = 4
MOST_GAMES = 30
"""How many of a person's latest games count. Older ones are left out, since people improve."""
LARGEST_SUGGESTION = 6
LARGEST_RISE = 3
"""The most phases by which a suggestion may exceed the head start of the person's latest game."""

_FIRST_DOUBT = 1.2
"""The standard error, in log odds of winning, of the estimate before any game is counted."""
_CERTAINTY_TO_GIVE, _CERTAINTY_TO_CHANGE = 2.3, 1.2
"""How many standard errors off a head start must be before a first one, or a change, is advised."""


class Rival(NamedTuple):
    head_start: int
    beaten: float
    """1 if the person finished ahead of this rival, 0 if behind, and 0.5 if level."""


class Contest(NamedTuple):
    """One game that a person played. Its head starts are unscaled, in that game's own phases."""

    phases: int
    players: int
    head_start: int
    rivals: Sequence[Rival]

    @property
    def slope(self) -> float:
        """The log odds of winning that one phase of head start adds, scaled to a list of ten.

        It was measured for two players and for four, on ten phases. The rest is extrapolated.
        """
        return log(ODDS_A_PHASE) * 2 / self.players * sqrt(self.phases / USUAL_PHASES)


@dataclass
class EvenStart:
    """The head start with which a person would finish ahead of their rivals half of the time."""

    phases: float
    error: float
    """The standard error of `phases`."""
    list_length: int
    """The number of phases in the person's latest game."""
    latest: float
    """The person's head start in their latest game, scaled to a list of ten."""


def even_start(contests: Sequence[Contest]) -> EvenStart | None:
    """Estimate the head start that would make a person's games even.

    `contests` are their games, the latest first. Return None if there are fewer than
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
    """Return a better head start than the person's present one, or None unless one is clear.

    `kept` is the present one, in phases of the list that they last played. The result is in phases
    of a list of ten.
    """
    if even is None:
        return None
    scale = USUAL_PHASES / even.list_length
    best = min(max(round(even.phases), 0), round(even.latest) + LARGEST_RISE, LARGEST_SUGGESTION)
    lack = even.phases - kept * scale
    is_clear = abs(lack) > even.error * (_CERTAINTY_TO_CHANGE if kept else _CERTAINTY_TO_GIVE)
    is_change = (round(best / scale) - kept) * lack > 0
    return best if is_clear and is_change else None
