"""Judging a player's new answer to a retried decision or a puzzle.

An answer is accepted unless a fact about the cards makes it worse than the hints' advice. The
expert bot's cost estimates never decide alone: they only say whether a minor fact counts.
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
"""The minor drawbacks, each with the cost in expected turns from which it counts.

A drawback that is not listed counts whatever it costs.
"""


class Outcome(StrEnum):
    """How a new answer to a decision compares with the advice and with the move first played."""

    BEST = "best"
    """The answer is accepted: no drawback that counts makes it worse than the advice."""
    BETTER = "better"
    """The answer is not accepted, but is better than the move played in the game."""
    ALIKE = "alike"
    """The answer is not accepted, and is about as good as the move played in the game."""
    WORSE = "worse"
    """The answer is not accepted, and is worse than the move played in the game."""
    MISSED = "missed"
    """The answer to a puzzle is not accepted. A puzzle has no played move to compare it with."""


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    view: View
    better: Moves
    """The moves that the hints advise."""
    reason: Reason | None = None
    """Why the advice is better than the answer. None only if the answer is accepted."""
    contrast: Reason | None = None
    """The deciding drawback: the played move's for `BETTER`, and the answer's for `WORSE`."""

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
    """Compare the answer `tried` with the hints' advice and, if it is worse, with `played`.

    `played` holds the moves made in the real game, and is empty for a puzzle.
    """
    better = advised(view)
    # The kind of drawback that the review named in the played move counts however little it costs.
    remarked = _remarked(view, played, better) if played else None
    if not (faults := _counting(view, tried, better, always=remarked)):
        return Verdict(Outcome.BEST, view, better)
    if not played:
        return Verdict(Outcome.MISSED, view, better, faults[min(faults)])

    def weight(kind: Drawback) -> tuple[bool, bool, Drawback]:
        """Return a sort key: major drawbacks, then the one the review named, then minor ones."""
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
    """Return the kind of drawback by which the review explains the cost of `played`, if any."""
    reason = compare(view, played, better).reason
    found = drawbacks(view, played, better).items()
    return next((kind for kind, each in found if each == reason), None)


def _counting(view: View, worse: Moves, better: Moves, always: Drawback | None = None) -> Drawbacks:
    """Return the drawbacks of `worse` against `better`, without minor ones that cost too little.

    A drawback of the kind `always` is kept whatever it costs.
    """
    found = drawbacks(view, worse, better)
    doubtful = found.keys() & _LEAST_COST.keys() - {always}
    cost = compare(view, worse, better).cost if doubtful else 0
    return {
        kind: reason
        for kind, reason in found.items()
        if kind not in doubtful or cost >= _LEAST_COST[kind]
    }
