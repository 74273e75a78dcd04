"""Accuracy: one figure for how well a seat played, from the expected turns its decisions lost."""

from collections import defaultdict
from collections.abc import Iterable
from math import exp
from statistics import fmean

from tenphases.coach.remarks import JudgedDecision
from tenphases.engine.view import Stage

LEAST_ACCURACY = {"beginner": 0.0, "easy": 0.67, "normal": 0.85, "expert": 0.955}
"""The lowest accuracy at which play is said to be like each bot level's.

`python -m benchmarks.accuracy` checks these figures.
"""

_MOST_COST = 1.0
"""The cap on one decision's cost, in turns.

A missed chance to go out costs all the turns still to come, and would outweigh everything else.
"""
_PICK_UP = 2.0
"""The multiplier of a pick-up's cost, which is estimated more reliably than a discard's."""
_ENDING = 4
"""The most decisions that a round's play after the opening weighs as. Its length is mostly luck."""
_STEEPNESS = 3.0
"""The factor that spreads the bot levels' accuracies between 0 and 1. It changes no ranking."""


def accuracy(decisions: Iterable[JudgedDecision]) -> float | None:
    """Return the accuracy of these decisions, from 0 to 1, or None if there are no decisions.

    It is 1 if no decision cost anything.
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
    """Return the bot level whose play has about that accuracy."""
    return [level for level, least in LEAST_ACCURACY.items() if figure >= least][-1]
