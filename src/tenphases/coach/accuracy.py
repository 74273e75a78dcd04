"""One figure for how well a seat played, from what its decisions cost."""

from collections import defaultdict
from collections.abc import Iterable
from math import exp
from statistics import fmean

from tenphases.coach.remarks import JudgedDecision
from tenphases.engine.view import Stage

LEAST_ACCURACY = {"beginner": 0.0, "easy": 0.67, "normal": 0.85, "expert": 0.955}
"""From which figure play is like each level's. `python -m benchmarks.accuracy` checks them."""

_MOST_COST = 1.0
"""In turns. A missed ending is priced at all the turns still to come, and would swamp the rest."""
_PICK_UP = 2.0
"""How many times its cost counts, since that price is surer than a discard's."""
_ENDING = 4
"""As how many decisions, at most, a round counts after the opening. Its length is mostly luck."""
_STEEPNESS = 3.0
"""Spreads the levels over the scale. It changes no order."""


def accuracy(decisions: Iterable[JudgedDecision]) -> float | None:
    """Return a figure from 0 to 1, which is 1 if no decision cost anything, or None for none."""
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
