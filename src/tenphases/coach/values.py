"""Valuing each legal move by the turns that it loses against the expert bot's own choice."""

from tenphases.bots.appraisal import Appraisal
from tenphases.bots.choosing import cost_of_choosing
from tenphases.bots.expert import Expert
from tenphases.bots.odds import comparable
from tenphases.engine.moves import Choose, Draw, Hit, Move, Open, Take
from tenphases.engine.view import View

_MOST_TURNS = 30.0
"""The most turns that one move is said to lose. A move that leaves no hope at all gets this."""


def move_values(view: View) -> dict[Move, float]:
    """Return a dict from each legal move to its value, the best first.

    A value is the estimated turns gained against the expert bot's own move, and is never above 0:
    −1.5 means a turn and a half lost. The expert's way to lay down the phase is listed even if
    `view.legal` has another. Raise `ValueError` if it is not the turn of the view's seat.
    """
    best, appraisal = Expert(seed=0).choose(view), Appraisal(view)
    values = {best: 0.0}
    for move in view.legal:
        if move != best:
            lost = regret(view, appraisal, move, best)
            values[move] = -comparable(min(lost, _MOST_TURNS)) if lost > 0 else 0.0
    return dict(sorted(values.items(), key=lambda each: -each[1]))


def regret(view: View, appraisal: Appraisal, played: Move, better: Move) -> float:
    """Return the expert bot's estimate of how many turns `played` loses against `better`."""
    if isinstance(played, Choose) and isinstance(better, Choose):
        chosen, best = (view.rules.phases[move.phase - 1] for move in (played, better))
        return cost_of_choosing(view.hand, chosen) - cost_of_choosing(view.hand, best)
    if isinstance(better, Open) and not isinstance(played, Open):
        return appraisal.turns_to_open_without(played.cards[0])
    return _cost(appraisal, played) - _cost(appraisal, better)


def _cost(appraisal: Appraisal, move: Move) -> float:
    match move:
        case Draw():
            return 0
        case Take():
            return -appraisal.gain_of_taking()
        case Open() | Hit():
            return appraisal.laying(move)
    return appraisal.discarding(move.cards[0])
