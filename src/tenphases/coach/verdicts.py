"""Judging a player's new try at a position from a past game, or their answer to a puzzle.

The try is accepted unless a fact about the cards makes it worse than the coach's advice. The expert
bot's estimate of the turns lost never decides alone: it only says whether a minor fact is enough to
reject the try.
"""

from dataclasses import dataclass
from enum import StrEnum

from tenphases.coach.comparing import ALIKE, Moves, advised, compare
from tenphases.coach.drawbacks import Drawback, Drawbacks, Reason, drawbacks
from tenphases.coach.remarks import advice
from tenphases.engine.view import View
from tenphases.text import say

_LEAST_COST = {
    Drawback.GIFT: ALIKE,
    Drawback.POINTS: 0.01,
    Drawback.FEWER_HELP: ALIKE,
    Drawback.FEWER_WAYS_OUT: ALIKE,
    Drawback.PICK_UP: ALIKE,
    Drawback.CHOICE: ALIKE,
}
"""For each minor kind of flaw in a play, the estimated turns that it must lose to count.

A kind that is not listed always counts against the play, however little it loses.
"""


class Outcome(StrEnum):
    """How a player's new try at a position compares with the coach's advice and their real move."""

    BEST = "best"
    """The new try is accepted: no fact about the cards makes it notably worse than the advice."""
    BETTER = "better"
    """The new try is worse than the coach's advice, but better than the move made in the game."""
    ALIKE = "alike"
    """The new try is worse than the coach's advice, and about as good as the move in the game."""
    WORSE = "worse"
    """The new try is worse than the coach's advice, and worse than the move made in the game."""
    MISSED = "missed"
    """The answer to a puzzle is worse than the coach's advice.

    A puzzle has no move from a real game to compare the answer with, so no more is said.
    """


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    view: View
    better: Moves
    """The moves that the coach advises in this position."""
    reason: Reason | None = None
    """Why the coach's advice is better than the player's new try. None if the try is as good."""
    contrast: Reason | None = None
    """The fact that decides between the player's new try and the move made in the real game.

    It is a flaw of whichever of the two is worse. None if they are alike or were not compared.
    """

    def describe(self, language: str) -> str:
        if self.outcome is Outcome.BEST:
            return say(language, "review.retry.best")
        better = advice(language, self.view, self.better, self.reason)
        return f"{self._beside_played(language)} {say(language, 'review.advice', **better)}"

    def _beside_played(self, language: str) -> str:
        is_told_next = self.outcome is Outcome.WORSE and self.contrast == self.reason
        if not self.contrast or is_told_next:
            return say(language, f"review.retry.{self.outcome}")
        drawback = say(language, f"review.drawback.{self.contrast.code}", **self.contrast.details)
        return say(language, f"review.retry.{self.outcome}_because", drawback=drawback)


def judge(view: View, played: Moves, tried: Moves) -> Verdict:
    """Judge the moves `tried`, a player's new try at the position in `view`.

    Compare them with the coach's advice and, if they are worse, also with `played`: the moves made
    in the real game. `played` is empty for a puzzle, which has no real game.
    """
    better = advised(view)
    # The kind of drawback that the review named in the played move counts however little it costs.
    remarked = _remarked(view, played, better) if played else None
    if not (faults := _counting(view, tried, better, always=remarked)):
        return Verdict(Outcome.BEST, view, better)
    if not played:
        return Verdict(Outcome.MISSED, view, better, faults[min(faults)])

    def weight(kind: Drawback) -> tuple[bool, bool, Drawback]:
        """Return a sort key that puts the weightiest kind of flaw in a play first.

        Major kinds come first, then the minor kind that the review found in the move made in the
        game, then the other minor kinds.
        """
        is_lesser = kind in _LEAST_COST
        return is_lesser, is_lesser and kind is not remarked, kind

    repeated = remarked if remarked in faults else None
    losses = _counting(view, tried, played)
    gains = _counting(view, played, tried, always=None if repeated else remarked)
    weightiest = min(faults, key=weight)
    if not (differences := gains | losses):
        return Verdict(Outcome.ALIKE, view, better, faults[repeated or weightiest])
    deciding = min(differences, key=weight)
    outcome = Outcome.WORSE if deciding in losses else Outcome.BETTER
    return Verdict(outcome, view, better, faults[weightiest], differences[deciding])


def _remarked(view: View, played: Moves, better: Moves) -> Drawback | None:
    """Return the kind of flaw that a review names to explain why `played` is worse than `better`.

    Return None if the review would name none.
    """
    reason = compare(view, played, better).reason
    found = drawbacks(view, played, better).items()
    return next((kind for kind, each in found if each == reason), None)


def _counting(view: View, worse: Moves, better: Moves, always: Drawback | None = None) -> Drawbacks:
    """Return the flaws of the moves `worse`, compared with `better`, that are worth counting.

    A flaw of a minor kind is left out if the estimated turns lost are too few, unless its kind is
    `always`.
    """
    found = drawbacks(view, worse, better)
    doubtful = found.keys() & _LEAST_COST.keys() - {always}
    cost = compare(view, worse, better).cost if doubtful else 0
    return {
        kind: reason
        for kind, reason in found.items()
        if kind not in doubtful or cost >= _LEAST_COST[kind]
    }
