"""The review's remarks on single decisions, mistakes and fine moves, and their wording."""

from dataclasses import dataclass, field
from itertools import groupby

from tenphases.coach.comparing import Moves
from tenphases.coach.drawbacks import Reason
from tenphases.coach.lessons import Lesson
from tenphases.coach.turns import views_before
from tenphases.engine.cards import WILD
from tenphases.engine.moves import Choose, Discard, Draw, End, Hit, Move, Open, Skip, Take
from tenphases.engine.view import View
from tenphases.text import say


@dataclass(frozen=True, slots=True)
class Remark:
    """A comment of the review on one decision: the base of `Mistake` and `FineMove`."""

    round: int
    move: int
    """The number of the move within its round, from 1."""
    view: View = field(repr=False)
    """What the player saw just before the move."""
    played_moves: Moves
    """The moves played: a pick-up, a choice of phase, or those from `move` to the turn's end."""
    reason: Reason = field(hash=False)

    @property
    def played(self) -> Move:
        """The move that the remark is about: the first of `played_moves`."""
        return self.played_moves[0]

    def describe(self, language: str) -> str:
        """Return the remark as text in that language, "en" or "ru"."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.describe("en")


@dataclass(frozen=True, slots=True)
class FineMove(Remark):
    """A turn that the review praises: as good as the hints', and better than the obvious play."""

    gain: float
    """The expected turns saved, compared with simply hitting whatever fits."""

    def describe(self, language: str) -> str:
        """Return text in that language, "en" or "ru": what was played, and why it was good."""
        why = say(language, f"review.fine.{self.reason.code}", **self.reason.details)
        played = worded(language, self.view, self.played_moves)
        return say(language, "review.fine", played=played, why=why)


@dataclass(frozen=True, slots=True)
class Mistake(Remark):
    """A decision that was worse than the hints' play, for a reason that the player could see.

    `played_moves` were made at `move` of `round`, from the position in `view`, and `better_moves`
    were advised. `cost` is the loss in expected turns. `str()` explains the mistake in English.
    """

    better_moves: Moves
    cost: float
    """The expected turns lost by not playing `better_moves`."""
    clear: bool
    """Whether this is plainly a mistake. If False, the advice is only probably better."""

    @property
    def better(self) -> Move:
        """The move advised instead of `played`: the first of `better_moves`."""
        return self.better_moves[0]

    @property
    def lesson(self) -> Lesson:
        """The kind of mistake, such as discarding a needed card."""
        return Lesson.of(self.reason.code)

    def describe(self, language: str) -> str:
        """Return text in that language, "en" or "ru": what was played, what was better, and why."""
        played = worded(language, self.view, self.played_moves)
        key = "review.mistake" if self.clear else "review.doubt"
        better = advice(language, self.view, self.better_moves, self.reason)
        return say(language, key, played=played, **better)


@dataclass(frozen=True, slots=True)
class JudgedDecision:
    """One decision compared with the hints' play: what was played, the advice, and the cost.

    A decision is a choice of phase, a pick-up (draw or take), or all the rest of a turn.
    """

    round: int
    move: int
    view: View = field(repr=False)
    played_moves: Moves
    better_moves: Moves
    """The moves that the hints advise. They may equal `played_moves`."""
    cost: float
    """The expected turns lost against the advice: 0 for play that is at least as good."""
    remark: Mistake | FineMove | None = None
    """The review's comment, if any. A turn gets one at most, and an unexplained cost none."""


def advice(language: str, view: View, better: Moves, reason: Reason | None) -> dict[str, str]:
    """Return the advised moves and their reason in words, as a message's `better` and `why`."""
    moves = worded(language, view, better)
    if reason and reason.code == "wild_spent":
        moves = say(language, "review.keep_wild", moves=moves)
    why = say(language, f"review.why.{reason.code}", **reason.details) if reason else ""
    return {"better": moves, "why": why}


def worded(language: str, view: View, moves: Moves) -> str:
    """Return the moves of one decision as a phrase in that language."""
    steps, seen_moves = [], zip(moves, views_before(view, moves), strict=True)
    # Hits in a row on one group are told together.
    for meld, run in groupby(seen_moves, lambda each: _meld_hit(each[0])):
        made = list(run)
        if meld is None:
            steps += [_step(language, *each) for each in made]
            continue
        before = made[0][1].melds[meld]
        key = "review.hit_run" if before.rises else "review.hit"
        cards = [_hit_card(language, hit, seen) for hit, seen in made if isinstance(hit, Hit)]
        steps.append(say(language, key, cards=cards, low=before.low, high=before.high))
    return say(language, "review.steps", steps=steps)


def _meld_hit(move: Move) -> int | None:
    return move.meld if isinstance(move, Hit) else None


def _hit_card(language: str, hit: Hit, view: View) -> str:
    meld = view.melds[hit.meld]
    if hit.card is not WILD or not meld.rises:
        return say(language, "review.card", card=hit.card)
    number = meld.low - 1 if meld.end_for(WILD, hit.end) is End.LOW else meld.high + 1
    return say(language, "review.wild_as", number=number)


def _step(language: str, move: Move, view: View) -> str:
    match move:
        case Choose(number):
            return say(language, "review.choose", number=number)
        case Draw():
            return say(language, "review.draw")
        case Take():
            return say(language, "review.take", card=view.discards[-1])
        case Open(groups):
            # A Wild's place in a run may be the whole difference, so each card is named.
            return say(language, "review.open", groups=groups)
        case Discard(card):
            return say(language, "review.discard", card=card)
        case Skip():
            return say(language, "review.skip")
    raise TypeError(move)
