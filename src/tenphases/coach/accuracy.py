"""Accuracy: a score from 0 to 1 for how well someone played, based on the turns they wasted."""

from collections import defaultdict
from collections.abc import Iterable
from math import exp
from statistics import fmean

from tenphases.coach.remarks import JudgedDecision
from tenphases.engine.view import Stage

LEAST_ACCURACY = {"beginner": 0.0, "easy": 0.67, "normal": 0.85, "expert": 0.955}
"""For each bot level, the lowest accuracy score (0 to 1) at which a person plays like that bot.

`python -m benchmarks.accuracy` checks these figures.
"""

_MOST_COST = 1.0
"""The most turns that one decision can count as losing, in a player's accuracy score.

A missed chance to go out loses all the turns still to come, and would outweigh everything else.
"""
_PICK_UP = 2.0
"""The extra weight, in a player's accuracy score, of turns lost by a wrong draw or take.

That loss is estimated more reliably than the loss from a wrong discard.
"""
_ENDING = 4
"""A cap on the weight, in the accuracy score, of a round's play after laying down the phase.

However many decisions that play took, together they count as at most this many, since how long it
lasts is mostly luck.
"""
_STEEPNESS = 3.0
"""The factor k in `accuracy = exp(-k * mean turns lost by a decision)`.

It is chosen to spread weak and strong bots between 0 and 1, and changes no ranking.
"""


def accuracy(decisions: Iterable[JudgedDecision]) -> float | None:
    """Return a score from 0 to 1 for how well the decisions were played, or None if there are none.

    It is 1 if all were as good as the coach's advice, and falls as the estimated turns lost grow.
    """
    parts: dict[tuple[int, bool], list[float]] = defaultdict(list)
    for each in decisions:
        view = each.view
        cost = min(each.cost, _MOST_COST) * (_PICK_UP if view.stage is Stage.DRAW else 1)
        parts[view.round, view.players[view.turn].opened].append(cost)
    if not parts:
        return None
    weights = [min(len(c), _ENDING) if opened else len(c) for (_, opened), c in parts.items()]
    return round(exp(-_STEEPNESS * fmean(map(fmean, parts.values()), weights)), 3)


def level_like(figure: float) -> str:
    """Return the bot level, such as "easy", that plays about as well as an accuracy of `figure`.

    Accuracy is the score from 0 to 1 that the review of a game gives to a player.
    """
    return [level for level, least in LEAST_ACCURACY.items() if figure >= least][-1]
