"""Each player's costliest decisions, judged on that player's own view."""

from dataclasses import dataclass
from heapq import nlargest

from tenphases.bots.appraisal import Appraisal
from tenphases.bots.expert import Expert
from tenphases.bots.odds import comparable
from tenphases.bots.stakes import Stakes
from tenphases.coach.values import regret
from tenphases.engine.game import Game
from tenphases.engine.moves import Choose, Discard, Draw, Hit, Move, Open, Skip, Take
from tenphases.engine.rules import Winner
from tenphases.engine.view import View
from tenphases.text import say

MOST_MISTAKES = 3
MOST_MOVES = 10_000
"""Later moves are not judged. A game of ten phases between two players has about 400."""

# In expected turns. The expert's values are estimates, so a small gap proves nothing.
NOTABLE = 0.5
CLEAR = 1.25
# A round seldom lasts long enough for a larger cost to be paid in full, so none is quoted.
_MOST_TURNS_QUOTED = 5


@dataclass(frozen=True, slots=True)
class Mistake:
    round: int
    move: int
    """Counted from 1 within the round."""
    played: Move
    better: Move
    cost: float
    """In expected turns."""
    clear: bool
    """False where the gap is small enough to be a matter of judgement."""

    def describe(self, language: str) -> str:
        """A sentence that gives the better move and what the difference cost."""
        played, better = _worded(language, self.played), _worded(language, self.better)
        if played == better and isinstance(self.better, Hit):
            better = say(language, "review.hit_elsewhere")
        whole, tenth = divmod(round(self.cost * 10), 10)
        cost = say(language, "review.decimal", whole=whole, tenth=tenth)
        if self.cost >= _MOST_TURNS_QUOTED:
            cost = say(language, "review.many_turns", turns=_MOST_TURNS_QUOTED)
        key = "review.mistake" if self.clear else "review.doubt"
        return say(language, key, played=played, better=better, cost=cost)


@dataclass(frozen=True, slots=True)
class PlayerReview:
    decisions: int
    """How many moves were judged: those with a choice that could still affect the game."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""


def review(game: Game) -> list[PlayerReview]:
    """By seat, over the finished rounds."""
    decisions = [0] * len(game.players)
    found: list[list[Mistake]] = [[] for _ in game.players]
    replay = game.rewound()
    moves = [
        (number, place, move)
        for number, played in enumerate(game.rounds[: len(game.results)], 1)
        for place, move in enumerate(played.moves, 1)
    ]
    for number, place, move in moves[:MOST_MOVES]:
        view = replay.view(replay.turn)
        if _matters(view, move):
            decisions[view.turn] += 1
            if move != (better := Expert(seed=0).choose(view)):
                appraisal = Appraisal(view, Stakes.of(view).plain())
                if (cost := comparable(regret(view, appraisal, move, better))) >= NOTABLE:
                    mistake = Mistake(number, place, move, better, cost, cost >= CLEAR)
                    found[view.turn].append(mistake)
        replay.play(move)
    return [
        PlayerReview(count, tuple(nlargest(MOST_MISTAKES, mistakes, key=lambda m: m.cost)))
        for count, mistakes in zip(decisions, found, strict=True)
    ]


def _matters(view: View, move: Move) -> bool:
    opens = isinstance(move, Open)
    if len(view.legal) == 1 and not opens:
        return False
    if view.rules.decided_by is not Winner.FIRST_TO_OPEN:
        return True
    if opens and view.players[view.turn].on_last_phase:
        return False
    # Without points, a round in which everyone has opened is settled, whoever goes out.
    return sum(player.opened for player in view.players) + opens < len(view.players)


def _worded(language: str, move: Move) -> str:
    match move:
        case Choose(number):
            return say(language, "review.choose", number=number)
        case Draw():
            return say(language, "review.draw")
        case Take():
            return say(language, "review.take")
        case Open(groups):
            # A Wild's place in a run may be the whole difference, so each card is named.
            worded = [say(language, "review.group", cards=cards) for cards in groups]
            return say(language, "review.open", groups=worded)
        case Hit(card, _, end):
            return say(language, f"review.hit_{end}" if end else "review.hit", card=card)
        case Discard(card):
            return say(language, "review.discard", card=card)
        case Skip():
            return say(language, "review.skip")
    raise TypeError(move)
