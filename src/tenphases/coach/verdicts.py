"""The verdict on a new answer to a decision: accepted, or marked down for a fact that is shown.

The expert's prices never decide alone. They only say whether a lesser fact is worth mentioning.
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
"""In expected turns, for each lesser fact to count. The others count whatever the prices say."""


class Outcome(StrEnum):
    BEST = "best"
    """Accepted: no fact that counts sets it below the advice."""
    BETTER = "better"
    """Than what was played, as are the next two."""
    ALIKE = "alike"
    WORSE = "worse"
    MISSED = "missed"
    """Not accepted, in a puzzle, which has no earlier answer to set it beside."""


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    view: View
    better: Moves
    """The advice."""
    reason: Reason | None = None
    """Why the advice is better. Only an accepted answer has none."""
    contrast: Reason | None = None
    """The drawback of the played move if the answer is better, and of the answer if it is worse."""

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
    """Set the answer `tried` beside the advice, and if it falls short, beside what was played."""
    better = advised(view)
    # The kind of fact that the review has just held against the player counts at any price.
    remarked = _remarked(view, played, better) if played else None
    if not (faults := _counting(view, tried, better, always=remarked)):
        return Verdict(Outcome.BEST, view, better)
    if not played:
        return Verdict(Outcome.MISSED, view, better, faults[min(faults)])

    def weight(kind: Drawback) -> tuple[bool, bool, Drawback]:
        """The greater facts in their order, then the remark's, then the other lesser ones."""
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
    """Return the kind of fact by which the review explains the played move's cost, if it does."""
    reason = compare(view, played, better).reason
    found = drawbacks(view, played, better).items()
    return next((kind for kind, each in found if each == reason), None)


def _counting(view: View, worse: Moves, better: Moves, always: Drawback | None = None) -> Drawbacks:
    """Return the first way's drawbacks, less the lesser ones that cost too little to mention."""
    found = drawbacks(view, worse, better)
    doubtful = found.keys() & _LEAST_COST.keys() - {always}
    cost = compare(view, worse, better).cost if doubtful else 0
    return {
        kind: reason
        for kind, reason in found.items()
        if kind not in doubtful or cost >= _LEAST_COST[kind]
    }
