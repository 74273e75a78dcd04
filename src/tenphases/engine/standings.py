"""The race through the phases: who advances, who deals and who wins.

It needs only each round's `Outcome`, so it serves a game with real cards as well.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tenphases.engine.rules import Rules, Winner


@dataclass(frozen=True, slots=True)
class Standing:
    phase: int = 1
    points: int = 0


@dataclass(frozen=True, slots=True)
class Outcome:
    seats: tuple[int, ...]
    """Who played the round."""
    openers: tuple[int, ...]
    """Who opened, earliest first."""
    out: int | None
    points: tuple[int, ...]
    """What each seat's hand was worth, by seat."""


@dataclass(frozen=True, slots=True)
class Race:
    rules: Rules
    standings: tuple[Standing, ...]
    tied: tuple[int, ...] = ()
    """The seats that must play a tie-break."""
    winner: int | None = None

    @classmethod
    def start(cls, rules: Rules, players: int) -> "Race":
        return cls(rules, (Standing(),) * players)

    @property
    def seats(self) -> tuple[int, ...]:
        """Who plays the next round."""
        return self.tied or tuple(range(len(self.standings)))

    def on_last_phase(self, seat: int) -> bool:
        return self.standings[seat].phase == len(self.rules.phases)

    def wins_by_opening(self, seat: int) -> bool:
        return self.rules.decided_by is Winner.FIRST_TO_OPEN and self.on_last_phase(seat)

    def after(self, outcome: Outcome) -> "Race":
        if self.tied:
            return self if outcome.out is None else replace(self, tied=(), winner=outcome.out)
        everyone_advances = self.rules.always_advance
        through = outcome.seats if everyone_advances else outcome.openers
        finishers = [seat for seat in through if self.on_last_phase(seat)]
        if finishers and self.wins_by_opening(finishers[0]):
            return replace(self, winner=finishers[0])

        last = len(self.rules.phases)
        standings = tuple(
            Standing(
                min(standing.phase + (everyone_advances or seat in through), last),
                standing.points + outcome.points[seat],
            )
            for seat, standing in enumerate(self.standings)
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


def next_dealer(dealer: int, seats: Sequence[int]) -> int:
    """The deal passes to the left, among the `seats` (rising) that play the next round."""
    return next((seat for seat in seats if seat > dealer), seats[0])
