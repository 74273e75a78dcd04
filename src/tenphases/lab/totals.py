"""The running totals of a simulation. All are integers, so batches add up the same in any order."""

from collections import Counter
from dataclasses import dataclass, field, fields


@dataclass(slots=True)
class Totals:
    games: int = 0
    rounds: int = 0
    turns: int = 0
    moves: int = 0
    first_seat_wins: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    """How many games each bot won, by the bot's index in the simulation's list of bots."""
    blocks: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """A histogram of wins per deal, for simulations that replay each deal from every seat.

    It counts the deals for each (bot's index, its wins on the deal, games played on the deal).
    """
    attempts: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The rounds played, by (bot's name, phase)."""
    openings: Counter[tuple[str, int]] = field(default_factory=Counter)
    """In how many rounds a bot laid down its phase, by (bot's name, phase)."""
    turns_to_open: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The total of a bot's turns taken to lay down a phase, by (bot's name, phase).

    Only the rounds in which it did lay the phase down are added up.
    """
    answers: Counter[tuple[str, int]] = field(default_factory=Counter)
    """A histogram of thinking time: the number of moves for each (bot's name, CPU microseconds).

    It is empty unless the simulation times its bots.
    """

    def __add__(self, other: "Totals") -> "Totals":
        names = [each.name for each in fields(self)]
        return Totals(*(getattr(self, name) + getattr(other, name) for name in names))

    def scatter(self, place: int) -> float:
        """Return how much the wins of the bot with index `place` vary from deal to deal.

        This is for simulations that replay each deal from every seat. It is the sum, over the
        deals, of the squared difference between the bot's wins and the wins expected at its overall
        rate.
        """
        rate = self.wins[place] / self.games
        return sum(
            count * (wins - rate * games) ** 2
            for (each, wins, games), count in sorted(self.blocks.items())
            if each == place
        )
