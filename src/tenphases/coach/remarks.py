"""The comments that a game's review makes on mistakes and on good moves, and their wording."""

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
    """The moves that the comment is about.

    They are one draw or take, one choice of phase, or the moves from some point to the turn's end.
    """
    reason: Reason = field(hash=False)

    @property
    def played(self) -> Move:
        """The single move that this comment is about: the first of the moves that were played."""
        return self.played_moves[0]

    def describe(self, language: str) -> str:
        """Return the remark as text in that language, "en" or "ru"."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.describe("en")


@dataclass(frozen=True, slots=True)
class FineMove(Remark):
    """A turn that the review of a game praises.

    It was as good as the play that the coach advises, and better than simply hitting whatever fits.
    """

    gain: float
    """An estimate of the turns that the move saved, compared with simply hitting whatever fits."""

    def describe(self, language: str) -> str:
        """Return text in that language, "en" or "ru": what was played, and why it was good."""
        why = say(language, f"review.fine.{self.reason.code}", **self.reason.details)
        played = worded(language, self.view, self.played_moves)
        return say(language, "review.fine", played=played, why=why)


@dataclass(frozen=True, slots=True)
class Mistake(Remark):
    """A play that was worse than the coach's advice, for a reason that the player could see.

    The player saw `view` and made `played_moves`, starting at move number `move` of round `round`.
    The coach advises `better_moves`. `cost` estimates how many turns the mistake lost. `str()`
    explains the mistake in English.
    """

    better_moves: Moves
    cost: float
    """An estimate of how many turns the player lost by not making the advised moves."""
    clear: bool
    """Whether this is plainly a mistake. If False, the advice is only probably better."""

    @property
    def better(self) -> Move:
        """The move that the coach advises instead. If it advises several in a row, the first."""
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
    """One decision compared with the coach's advice: both plays, and the estimated turns lost.

    A decision is a choice of phase, a pick-up (draw or take), or all the rest of a turn.
    """

    round: int
    move: int
    view: View = field(repr=False)
    played_moves: Moves
    better_moves: Moves
    """The moves that the coach advises. They may be the same as the moves that were played."""
    cost: float
    """An estimate of the turns lost by not following the advice: 0 for play at least as good."""
    remark: Mistake | FineMove | None = None
    """The review's criticism or praise of this decision, if any.

    Only one decision of a turn gets one. A loss that no fact about the cards explains gets none.
    """


def advice(language: str, view: View, better: Moves, reason: Reason | None) -> dict[str, str]:
    """Return the advice as text in that language: `{"better": the moves, "why": the reason}`."""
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
