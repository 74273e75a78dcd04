"""What the expert makes of each move, against its own."""

from tenphases.bots.appraisal import Appraisal
from tenphases.bots.choosing import cost_of_choosing
from tenphases.bots.expert import Expert
from tenphases.bots.odds import comparable
from tenphases.engine.moves import Choose, Draw, Hit, Move, Open, Take
from tenphases.engine.view import View

_MOST_TURNS = 30.0
"""For a move that leaves no hope at all."""


def move_values(view: View) -> dict[Move, float]:
    """Each legal move's value in expected turns, the best first.

    The expert's own move is worth 0, and none is worth more. Its opening is listed as well as the
    one in `view.legal`. A view that is not on turn raises `ValueError`.
    """
    best, appraisal = Expert(seed=0).choose(view), Appraisal(view)
    values = {best: 0.0}
    for move in view.legal:
        if move != best:
            lost = regret(view, appraisal, move, best)
            values[move] = -comparable(min(lost, _MOST_TURNS)) if lost > 0 else 0.0
    return dict(sorted(values.items(), key=lambda each: -each[1]))


def regret(view: View, appraisal: Appraisal, played: Move, better: Move) -> float:
    """The expected turns that one move costs more than the other."""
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
