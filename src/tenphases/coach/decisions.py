"""The decisions of a game's finished rounds, and which of them are worth judging."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tenphases.coach.comparing import Moves
from tenphases.engine.game import Game
from tenphases.engine.moves import Discard, Open, Skip
from tenphases.engine.rules import Winner
from tenphases.engine.view import Stage, View

MOST_MOVES = 10_000
"""How many of a game's moves are judged, at most. Ten phases between two players take about 400."""


class Decision(NamedTuple):
    """What a player did in one step of a turn: choosing a phase, picking up, or all the rest."""

    move: int
    """The number of the decision's first move within its round, from 1."""
    view: View
    played: Moves


def turns_of(game: Game) -> Iterator[list[Decision]]:
    """Yield each turn of the finished rounds, in order, as a list of its player's decisions.

    These are any choice of phase, the draw or take, and all the rest of the turn.
    """
    replay, turn = game.rewound(), list[Decision]()
    rounds = game.rounds[: len(game.results)]
    moves = ((place, move) for each in rounds for place, move in enumerate(each.moves, 1))
    for place, move in islice(moves, MOST_MOVES):
        if turn and turn[-1].view.stage is Stage.PLAY:
            turn[-1] = turn[-1]._replace(played=(*turn[-1].played, move))
        else:
            turn.append(Decision(place, replay.view(replay.turn), (move,)))
        replay.play(move)
        if isinstance(move, Discard | Skip) or len(replay.results) == turn[0].view.round:
            yield turn
            turn = []


def matters(decision: Decision) -> bool:
    """Return whether a decision is worth judging: it was not forced, and could affect the game."""
    _, view, played = decision
    opens = isinstance(played[0], Open)
    if len(view.legal) == 1 and not opens:
        return False
    if view.rules.scored:
        return True
    me = view.players[view.turn]
    rivals = [p for seat, p in enumerate(view.players) if p.playing and seat != view.turn]
    has_opened, finishing = me.opened or opens, [p for p in rivals if p.on_last_phase]
    if me.on_last_phase:
        return not has_opened or (view.rules.decided_by is Winner.FIRST_OUT and bool(finishing))
    if any(rival.opened for rival in finishing):  # the game is lost already
        return False
    # Without points, a round in which everyone has opened is settled, whoever goes out.
    return not (has_opened and all(rival.opened for rival in rivals))
