"""Measuring one bot against copies of another, with each deal played from every seat."""

from math import sqrt
from typing import NamedTuple

from tenphases.engine.rules import Rules
from tenphases.lab.contestants import Contestant
from tenphases.lab.simulation import Job
from tenphases.lab.totals import Totals
from tenphases.lab.workers import on_this_machine


class Edge(NamedTuple):
    """A bot's measured win rate, to be compared with the rate of evenly matched bots."""

    rate: float
    """The share of the games that the bot won."""
    error: float
    """The standard error of the measured win rate. It is small if the two bots play much alike."""
    even: float
    """The win rate of evenly matched bots: 1 divided by the number of seats."""

    @property
    def sigmas(self) -> float:
        """By how many standard errors the bot's win rate is above that of evenly matched bots."""
        return (self.rate - self.even) / self.error if self.error else 0.0

    def __str__(self) -> str:
        return f"{self.rate:.1%} ± {1.96 * self.error:.1%}"


def edge(
    bot: Contestant,
    rival: Contestant,
    rules: Rules,
    seats: int,
    games: int,
    seed: int,
    workers: int,
) -> Edge:
    """Play about `games` games of `bot` against copies of `rival`, and return its win rate."""
    blocks = max(games // seats, 2)
    job = Job((bot, *[rival] * (seats - 1)), rules, blocks * seats, seed, paired=True)
    totals = sum((batch.totals for batch in on_this_machine(job, workers)), Totals())
    error = sqrt(totals.scatter(0) * blocks / (blocks - 1)) / totals.games
    return Edge(totals.wins[0] / totals.games, error, 1 / seats)
