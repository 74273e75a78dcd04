"""Comparing two ways to play one decision, using only what the player could see.

A decision is a choice of phase, a pick-up (draw or take), or all the rest of a turn. The expert bot
estimates how many turns the worse way loses. The review of a game mentions such a loss only if a
fact about the cards explains it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tenphases.bots.odds import comparable
from tenphases.coach.drawbacks import Drawback, Reason, drawbacks, turn_drawbacks
from tenphases.coach.hints import hint
from tenphases.coach.memo import appraisal_of
from tenphases.coach.picking_up import advised_pick_up
from tenphases.coach.turns import Turn, rest_of_turn
from tenphases.coach.values import regret
from tenphases.engine.cards import Card
from tenphases.engine.moves import Move
from tenphases.engine.view import Stage, View

Moves = tuple[Move, ...]

# Costs in expected turns: from NOTABLE up one is worth a remark, and below ALIKE two ways count as
# equal. The expert's costs are estimates, so a small gap proves nothing.
NOTABLE = 0.5
ALIKE = 0.2


class Difference(NamedTuple):
    """How much worse one way to play a decision is than another, and why."""

    cost: float
    """How many turns the first way to play is estimated to lose. Below 0 if it is the better."""
    reason: Reason | None = None
    """A fact about the cards that explains why the first way to play is worse than the second.

    None if no fact does, or if the loss is too small to mention (under `NOTABLE` turns).
    """


def advised(view: View) -> Moves:
    """Return the moves that the coach advises in this position.

    They are one choice of phase, one draw or take, or, after the draw, all the rest of the turn.
    """
    if view.stage is Stage.PLAY:
        return rest_of_turn(view).moves
    return (advised_pick_up(view) if view.stage is Stage.DRAW else hint(view).move,)


def compare(view: View, worse: Sequence[Move], better: Sequence[Move]) -> Difference:
    """Return how many turns the moves `worse` lose against the moves `better`, and why.

    Both are played from `view`. The loss is the expert bot's estimate.
    """
    if tuple(worse) == tuple(better):
        return Difference(0)
    if view.stage is Stage.PLAY:
        return _compare_turns(view, rest_of_turn(view, worse), rest_of_turn(view, better))
    cost = comparable(regret(view, appraisal_of(view).plain, worse[0], better[0]))
    found = drawbacks(view, worse, better) if cost >= NOTABLE else {}
    return Difference(cost, next(iter(found.values()), None))


def _compare_turns(view: View, worse: Turn, better: Turn) -> Difference:
    if worse.progress > better.progress:
        return Difference(-_compare_turns(view, better, worse).cost)
    if worse.ends_round:
        return Difference(0)
    if worse.progress < better.progress:
        if worse.opened:
            turns = sum(_prices(worse))
        else:
            turns = appraisal_of(worse.views[-1]).turns_to_open_without(_discard(worse))
        reason = turn_drawbacks(view, worse, better)[Drawback.PROGRESS]
        return Difference(comparable(max(turns, 1)), reason)
    (own, gift), (better_own, better_gift) = _prices(worse), _prices(better)
    own, gift = own - better_own, gift - better_gift
    if (cost := own + gift) > 0:
        # Favouring one rival to hold back another is never a mistake, and nor is failing to.
        # So the smaller of the costs with and without that tactic counts.
        cost = min(cost, max(_full_price(worse) - _full_price(better), 0))
    if (cost := comparable(cost)) < NOTABLE:
        return Difference(cost)
    # A fact explains the cost only if it concerns the larger part of it.
    explaining = (
        reason
        for kind, reason in turn_drawbacks(view, worse, better).items()
        if kind is Drawback.WILD_THROWN or (kind is Drawback.GIFT) == (gift > own)
    )
    return Difference(cost, next(explaining, None))


def _prices(turn: Turn) -> tuple[float, float]:
    """Return two costs of a turn's discard, each as an estimated number of turns.

    The first is how long the hand that is kept still needs. The second is how much the discarded
    card saves the next player.
    """
    appraisal, card = appraisal_of(turn.views[-1]).plain, _discard(turn)
    gift = appraisal.gift(card)
    return appraisal.discarding(card) - gift, gift


def _full_price(turn: Turn) -> float:
    return appraisal_of(turn.views[-1]).discarding(_discard(turn))


def _discard(turn: Turn) -> Card:
    assert turn.discard
    return turn.discard
