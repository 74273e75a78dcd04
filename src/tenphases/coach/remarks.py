"""What the review says of one decision, and its words."""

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
    round: int
    move: int
    """Counted from 1 within the round."""
    view: View = field(repr=False)
    """What the player saw before that move."""
    played_moves: Moves
    """From that move to the end of the turn, or a pick-up or a choice of phase alone."""
    reason: Reason = field(hash=False)

    @property
    def played(self) -> Move:
        return self.played_moves[0]

    def describe(self, language: str) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.describe("en")


@dataclass(frozen=True, slots=True)
class FineMove(Remark):
    gain: float
    """In expected turns, over hitting whatever fits."""

    def describe(self, language: str) -> str:
        why = say(language, f"review.fine.{self.reason.code}", **self.reason.details)
        played = worded(language, self.view, self.played_moves)
        return say(language, "review.fine", played=played, why=why)


@dataclass(frozen=True, slots=True)
class Mistake(Remark):
    better_moves: Moves
    cost: float
    """In expected turns."""
    clear: bool
    """False where it is a matter of judgement."""

    @property
    def better(self) -> Move:
        return self.better_moves[0]

    @property
    def lesson(self) -> Lesson:
        return Lesson.of(self.reason.code)

    def describe(self, language: str) -> str:
        """What was played, what was better, and why."""
        played = worded(language, self.view, self.played_moves)
        key = "review.mistake" if self.clear else "review.doubt"
        better = advice(language, self.view, self.better_moves, self.reason)
        return say(language, key, played=played, **better)


@dataclass(frozen=True, slots=True)
class JudgedDecision:
    """A choice of phase, a pick-up or the rest of a turn, set beside the hints' play."""

    round: int
    move: int
    view: View = field(repr=False)
    played_moves: Moves
    better_moves: Moves
    """The hints' play, which may be the same."""
    cost: float
    """In expected turns: 0 for play that is at least as good."""
    remark: Mistake | FineMove | None = None
    """A cost that no fact explains has none, and a turn has one at most."""


def advice(language: str, view: View, better: Moves, reason: Reason | None) -> dict[str, str]:
    """The arguments `better` and `why` of a sentence."""
    moves = worded(language, view, better)
    if reason and reason.code == "wild_spent":
        moves = say(language, "review.keep_wild", moves=moves)
    why = say(language, f"review.why.{reason.code}", **reason.details) if reason else ""
    return {"better": moves, "why": why}


def worded(language: str, view: View, moves: Moves) -> str:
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
