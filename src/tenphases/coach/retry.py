"""Playing a decision of a finished round again, and how the new choice compares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice

from tenphases.coach.comparing import Moves, advised
from tenphases.coach.decisions import turns_of
from tenphases.coach.turns import after, rest_of_turn
from tenphases.coach.verdicts import Verdict, judge
from tenphases.engine.game import Game
from tenphases.engine.moves import Discard, Move, Open, Skip
from tenphases.engine.openings import openings
from tenphases.engine.refusals import IllegalMove, Refusal
from tenphases.engine.view import Stage, View

MOST_OPENINGS = 6


@dataclass(frozen=True, slots=True)
class Retry:
    """The state of a player's new try at a past position: the legal next moves, or the verdict."""

    view: View
    """The position after the moves tried so far.

    A draw or take is not carried out, since that might show a hidden card.
    """
    choices: Moves = ()
    """The legal next moves. Empty once the player's new try is complete and has been judged.

    They include up to `MOST_OPENINGS` different ways to lay down the phase.
    """
    verdict: Verdict | None = None


def retry(game: Game, round: int, move: int, moves: Sequence[Move]) -> Retry:
    """Play `moves` in place of move number `move` of that round, and judge them once complete.

    Nothing that the player could not see is used. Raise `Refusal` if the finished rounds have no
    such move, and `IllegalMove` if one of `moves` is illegal.
    """
    return try_decision(*_decision_at(game, round, move), moves)


def try_decision(view: View, played: Moves, moves: Sequence[Move]) -> Retry:
    """Play `moves` from the position in `view`, as a new try at it, and judge them if complete.

    A try is complete after a choice of phase, after a draw or take, or else at the end of the turn.
    Until then, return the legal next moves instead of a verdict. `played` holds the moves made in
    the real game, and is empty for a puzzle. Raise `IllegalMove` if a move is illegal or comes
    after the try is complete.
    """
    trial, latest = Game.from_view(view, seed=0), view
    for count, made in enumerate(moves, 1):
        trial.play(made)
        is_round_over = trial.last_round and trial.last_round.round == view.round
        if view.stage is not Stage.PLAY or is_round_over or isinstance(made, Discard | Skip):
            if count < len(moves):
                raise IllegalMove("not_your_turn")
            if view.stage is Stage.PLAY:
                turn = rest_of_turn(view, moves)
                latest = replace(latest, hand=turn.hand, melds=turn.melds)
            return Retry(latest, (), judge(view, played, tuple(moves)))
        latest = trial.view(view.turn)
    return Retry(latest, _choices(latest, played))


def _decision_at(game: Game, round: int, move: int) -> tuple[View, Moves]:
    for turn in turns_of(game):
        for first, view, played in turn:
            if view.round == round and first <= move < first + len(played):
                return reduce(after, played[: move - first], view), played[move - first :]
    raise Refusal("no_such_move")


def _choices(view: View, played: Moves) -> Moves:
    if not isinstance(view.legal[0], Open):
        return view.legal
    known = [advised(view)[0], *(move for move in played[:1] if isinstance(move, Open))]
    ways = dict.fromkeys([*known, *islice(openings(view.hand, view.phase), MOST_OPENINGS)])
    # Sorted, or the first would give the advice away.
    return (*sorted(islice(ways, MOST_OPENINGS), key=str), *view.legal[1:])
