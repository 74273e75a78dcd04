"""How long a game of each ready list takes."""

from dataclasses import dataclass

from tenphases.engine.rules import FEWEST_PLAYERS
from tenphases.rooms.games.simulated_lengths import ROUNDS_AND_TURNS

SECONDS_A_TURN = 12
SECONDS_BETWEEN_ROUNDS = 45
"""Both are guesses at people's pace. Only the rounds and the turns are measured."""


@dataclass
class GameLength:
    players: int
    rounds: int
    turns: int
    minutes: int


def lengths_of(name: str) -> list[GameLength]:
    def minutes(rounds: int, turns: int) -> int:
        return 5 * round((turns * SECONDS_A_TURN + rounds * SECONDS_BETWEEN_ROUNDS) / 300)

    measured = enumerate(ROUNDS_AND_TURNS[name], FEWEST_PLAYERS)
    return [GameLength(players, *length, minutes(*length)) for players, length in measured]
