"""Hints: the move that a strong player would advise a learner to make, and why.

A hint is the obvious move unless another is clearly better, and the player can check its reason
from their own view. Word one with `say(language, f"hint.{hint.code}", **hint.details)`.
"""

from tenphases.bots.expert import Expert
from tenphases.bots.missing import cards_missing
from tenphases.coach.facts import Hint
from tenphases.coach.laying import laying_hint
from tenphases.coach.picking_up import pick_up_hint
from tenphases.engine.moves import Choose
from tenphases.engine.view import Stage, View


def hint(view: View) -> Hint:
    """Return a `Hint`: the advised `move` for the seat on turn, with the reason for it.

    The advice uses only what the view shows. Raise `ValueError` if it is not that seat's turn.
    """
    if not view.legal:
        raise ValueError("This view has no move to make: it is not that seat's turn.")
    if view.stage is Stage.CHOOSE:
        return _choose(view)
    return pick_up_hint(view) if view.stage is Stage.DRAW else laying_hint(view)


def _choose(view: View) -> Hint:
    move, phases = Expert(seed=0).choose(view), view.rules.phases
    assert isinstance(move, Choose)
    missing = {n: cards_missing(view.hand, phases[n - 1]) for n in view.players[view.turn].left}
    count = missing[move.phase]
    kind = "ready" if not count else "nearest" if count == min(missing.values()) else "for_later"
    return Hint(move, f"choose_{kind}", {"number": move.phase, "count": count})
