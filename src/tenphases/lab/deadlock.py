"""Detecting a game that will never end. Every round ends, but bots that never open never win."""

from tenphases.engine.game import Game

FRUITLESS_ROUNDS = 20
"""How many stalled rounds in a row, with nobody advancing, make a game deadlocked."""


def is_deadlocked(game: Game) -> bool:
    """Return whether the last `FRUITLESS_ROUNDS` rounds all stalled, and nobody gained a phase."""
    latest = game.results[-FRUITLESS_ROUNDS:]
    return (
        game.winner is None
        and len(latest) == FRUITLESS_ROUNDS
        and all(result.stalled for result in latest)
        and [seat.phase for seat in latest[0].before] == [seat.phase for seat in latest[-1].after]
    )
