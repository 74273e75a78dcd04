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
    """The games won, by the contestant's index in the job."""
    blocks: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """How many blocks of paired deals had each (contestant's index, its wins, games in block)."""
    attempts: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The rounds played, by (bot's name, phase)."""
    openings: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The rounds in which the bot opened, by (bot's name, phase)."""
    turns_to_open: Counter[tuple[str, int]] = field(default_factory=Counter)
    """The sum of the bot's own turns up to each opening, by (bot's name, phase)."""
    answers: Counter[tuple[str, int]] = field(default_factory=Counter)
    """How many moves took each time, by (bot's name, CPU microseconds). Empty unless timed."""

    def __add__(self, other: "Totals") -> "Totals":
        names = [each.name for each in fields(self)]
        return Totals(*(getattr(self, name) + getattr(other, name) for name in names))

    def scatter(self, place: int) -> float:
        """Return the sum of squared deviations of contestant `place`'s wins per paired block."""
        rate = self.wins[place] / self.games
        return sum(
            count * (wins - rate * games) ** 2
            for (each, wins, games), count in sorted(self.blocks.items())
            if each == place
        )
