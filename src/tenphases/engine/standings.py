"""The race through the phases: who advances, who deals and who wins.

It needs only each round's `Outcome`, so it serves a game with real cards as well.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tenphases.engine.rules import Rules, Winner


@dataclass(frozen=True, slots=True)
class Standing:
    """How far someone has come. Phases are named by their places in the list, from 1."""

    phase: int
    """One more than the number completed, never past the last."""
    points: int
    completed: tuple[int, ...]
    """In the order done."""
    left: tuple[int, ...]

    @staticmethod
    def start(rules: Rules, phase: int = 1, points: int = 0) -> "Standing":
        places = tuple(range(1, len(rules.phases) + 1))
        return Standing(phase, points, places[: phase - 1], places[phase - 1 :])

    @property
    def on_last_phase(self) -> bool:
        return len(self.left) <= 1

    @property
    def earliest(self) -> int:
        """The first phase left, or with none left, the last: a tie-break plays that."""
        return self.left[0] if self.left else self.phase

    def choices(self, rules: Rules) -> tuple[int, ...]:
        """The phases that may be attempted next."""
        return self.left if self.left and rules.in_any_order else (self.earliest,)

    def wins_by_opening(self, rules: Rules) -> bool:
        return rules.decided_by is Winner.FIRST_TO_OPEN and self.on_last_phase

    def completing(self, goal: int) -> "Standing":
        left = tuple([place for place in self.left if place != goal])
        return Standing(self.phase + bool(left), self.points, (*self.completed, goal), left)


@dataclass(frozen=True, slots=True)
class Outcome:
    seats: tuple[int, ...]
    """Who played the round."""
    openers: tuple[int, ...]
    """Who opened, earliest first."""
    out: int | None
    points: tuple[int, ...]
    """What each seat's hand was worth, by seat."""
    goals: Mapping[int, int]
    """The phase that each seat attempted. Without one, it is the earliest that they have left."""


@dataclass(frozen=True, slots=True)
class Race:
    rules: Rules
    standings: tuple[Standing, ...]
    tied: tuple[int, ...] = ()
    """The seats that must play a tie-break."""
    winner: int | None = None

    @classmethod
    def start(cls, rules: Rules, players: int) -> "Race":
        return cls(rules, (Standing.start(rules),) * players)

    @property
    def seats(self) -> tuple[int, ...]:
        """Who plays the next round."""
        return self.tied or tuple(range(len(self.standings)))

    @property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.standings)), key=self.rank)

    def rank(self, seat: int) -> tuple[bool, int, int]:
        """The winner first, then by the phases completed, and by points if they count."""
        standing = self.standings[seat]
        return seat != self.winner, len(standing.left), standing.points * self.rules.scored

    def wins_by_opening(self, seat: int) -> bool:
        return self.standings[seat].wins_by_opening(self.rules)

    def after(self, outcome: Outcome) -> "Race":
        if self.tied:
            return self if outcome.out is None else replace(self, tied=(), winner=outcome.out)
        everyone_advances = self.rules.always_advance
        through = outcome.seats if everyone_advances else outcome.openers
        finishers = [seat for seat in through if self.standings[seat].on_last_phase]
        if finishers and self.wins_by_opening(finishers[0]):
            standings = self._advanced(finishers[:1], outcome.goals)
            return Race(self.rules, standings, winner=finishers[0])

        if everyone_advances:  # someone who sat out keeps up, but cannot finish
            through += tuple(s for s, each in enumerate(self.standings) if not each.on_last_phase)
        advanced = self._advanced(through, outcome.goals)
        standings = tuple(
            replace(standing, points=standing.points + points)
            for standing, points in zip(advanced, outcome.points, strict=True)
        )
        if not finishers:
            return Race(self.rules, standings)
        if self.rules.decided_by is Winner.FIRST_OUT:
            winner = outcome.out if outcome.out in finishers else finishers[0]
            return Race(self.rules, standings, winner=winner)
        fewest = min(standings[seat].points for seat in finishers)
        best = tuple(sorted(seat for seat in finishers if standings[seat].points == fewest))
        if len(best) > 1:
            return Race(self.rules, standings, tied=best)
        return Race(self.rules, standings, winner=best[0])

    def _advanced(self, seats: Sequence[int], goals: Mapping[int, int]) -> tuple[Standing, ...]:
        return tuple(
            standing.completing(goals.get(seat, standing.earliest)) if seat in seats else standing
            for seat, standing in enumerate(self.standings)
        )


def next_dealer(dealer: int, seats: Sequence[int]) -> int:
    """The deal passes to the left, among the `seats` (rising) that play the next round."""
    return next((seat for seat in seats if seat > dealer), seats[0])
