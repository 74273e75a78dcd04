"""Detecting a game that will never end, because its bots never lay down their phases."""

from tenphases.engine.game import Game

FRUITLESS_ROUNDS = 20
"""After this many stalled rounds in a row with nobody advancing a phase, a game is given up.

A round stalls, and is ended, when nobody lays a card on the table for 200 turns.
"""


def is_deadlocked(game: Game) -> bool:
    """Return whether the game seems sure never to end.

    That is so if each of the last `FRUITLESS_ROUNDS` rounds was ended because nobody laid a card on
    the table for 200 turns, and no player advanced a phase in those rounds.
    """
    latest = game.results[-FRUITLESS_ROUNDS:]
    return (
        game.winner is None
        and len(latest) == FRUITLESS_ROUNDS
        and all(result.stalled for result in latest)
        and [seat.phase for seat in latest[0].before] == [seat.phase for seat in latest[-1].after]
    )
