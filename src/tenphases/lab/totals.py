"""What a simulation counts. All of it is whole numbers, so no order of adding changes a sum."""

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
    """By the contestant's place in the job."""
    blocks: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """How many blocks of paired deals there were, by contestant's place, its wins, and games."""
    attempts: Counter[tuple[str, int]] = field(default_factory=Counter)
    """Rounds played, by bot and phase; the next two are counted likewise."""
    openings: Counter[tuple[str, int]] = field(default_factory=Counter)
    turns_to_open: Counter[tuple[str, int]] = field(default_factory=Counter)
    answers: Counter[tuple[str, int]] = field(default_factory=Counter)
    """How many answers took how many microseconds of CPU time, by bot; empty unless timed."""

    def __add__(self, other: "Totals") -> "Totals":
        names = [each.name for each in fields(self)]
        return Totals(*(getattr(self, name) + getattr(other, name) for name in names))

    def scatter(self, place: int) -> float:
        """Return the sum of squares by which a contestant's wins vary among the paired blocks."""
        rate = self.wins[place] / self.games
        return sum(
            count * (wins - rate * games) ** 2
            for (each, wins, games), count in sorted(self.blocks.items())
            if each == place
        )
