"""Estimates of how long a game takes with each built-in list of phases."""

from dataclasses import dataclass

from tenphases.engine.rules import FEWEST_PLAYERS
from tenphases.rooms.games.simulated_lengths import ROUNDS_AND_TURNS

SECONDS_A_TURN = 12
SECONDS_BETWEEN_ROUNDS = 45
"""A guess at how long people pause between rounds, for estimating a game's length in minutes.

`SECONDS_A_TURN` is a guess too. Only the numbers of rounds and turns are measured.
"""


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
