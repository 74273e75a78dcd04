"""The rules end every round but not every game: players who never open would play for ever."""

from tenphases.engine.game import Game

FRUITLESS_ROUNDS = 20


def is_deadlocked(game: Game) -> bool:
    """Whether the latest rounds all stalled and brought nobody to a new phase."""
    latest = game.results[-FRUITLESS_ROUNDS:]
    return (
        game.winner is None
        and len(latest) == FRUITLESS_ROUNDS
        and all(result.stalled for result in latest)
        and [seat.phase for seat in latest[0].before] == [seat.phase for seat in latest[-1].after]
    )
