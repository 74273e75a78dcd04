"""The race through the phases: who advances, who deals and who wins.

It needs only each round's `Outcome`, so it serves a game with real cards as well.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tenphases.engine.roster import EVERYONE, Roster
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
    roster: Roster = EVERYONE

    @property
    def seats(self) -> tuple[int, ...]:
        """Who plays the round that these standings lead into."""
        absent = self.roster.absent
        return self.tied or tuple([s for s in range(len(self.standings)) if s not in absent])

    @property
    def staying(self) -> list[int]:
        """Who is in the game once the roster's waiting changes are made."""
        return [*filter(self.roster.stays, range(len(self.standings)))]

    @property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.standings)), key=self.rank)

    @property
    def leaders(self) -> list[int]:
        """The seats that share first place."""
        best = min(map(self.rank, range(len(self.standings))))
        return [seat for seat in range(len(self.standings)) if self.rank(seat) == best]

    @property
    def last_placed(self) -> Standing:
        """The standing that a latecomer is offered: the worst among those who play and stay."""
        playing = [seat for seat in self.seats if self.roster.stays(seat)] or self.seats
        return self.standings[max(playing, key=self.rank)]

    def rank(self, seat: int) -> tuple[bool, bool, int, int]:
        """Return a key that sorts the winner first, and last anyone who is not in the game.

        Between them come the others by the phases completed, and by points if those count.
        """
        standing, is_gone = self.standings[seat], seat in self.roster.absent + self.roster.leaving
        return seat != self.winner, is_gone, len(standing.left), standing.points * self.rules.scored

    def wins_by_opening(self, seat: int) -> bool:
        return self.standings[seat].wins_by_opening(self.rules)

    def after(self, outcome: Outcome) -> "Race":
        """Return the race after a round with that outcome, ready for the next deal."""
        return self._scored(outcome).at_deal()

    def at_deal(self) -> "Race":
        """Return the race with the roster's waiting changes made.

        Nobody joins a tie-break. Leavers drop out of it one by one, and the last one in it wins.
        """
        absent, joining, leaving = self.roster
        if self.winner is not None or not (joining or leaving):
            return self
        tied, joining = [*self.tied], () if self.tied else joining
        for seat in leaving:
            if seat in tied and len(tied) > 1:
                tied.remove(seat)
        winner = tied.pop() if len(tied) == 1 else None
        gone = {*absent, *leaving}.difference(joining, [winner])
        roster = Roster((*sorted(gone),))
        return Race(self.rules, self.standings, tuple(tied), winner, roster)

    def _scored(self, outcome: Outcome) -> "Race":
        if self.tied:
            return self if outcome.out is None else replace(self, tied=(), winner=outcome.out)
        everyone_advances = self.rules.always_advance
        through = outcome.seats if everyone_advances else outcome.openers
        finishers = [seat for seat in through if self.standings[seat].on_last_phase]
        if finishers and self.wins_by_opening(finishers[0]):
            standings = self._advanced(finishers[:1], outcome.goals)
            return replace(self, standings=standings, winner=finishers[0])

        if everyone_advances:  # someone who sat out keeps up, but cannot finish
            through += tuple(s for s, each in enumerate(self.standings) if not each.on_last_phase)
        advanced = self._advanced(through, outcome.goals)
        standings = tuple(
            replace(standing, points=standing.points + points)
            for standing, points in zip(advanced, outcome.points, strict=True)
        )
        if not finishers:
            return replace(self, standings=standings)
        if self.rules.decided_by is Winner.FIRST_OUT:
            winner = outcome.out if outcome.out in finishers else finishers[0]
            return replace(self, standings=standings, winner=winner)
        fewest = min(standings[seat].points for seat in finishers)
        best = tuple(sorted(seat for seat in finishers if standings[seat].points == fewest))
        if len(best) > 1:
            return replace(self, standings=standings, tied=best)
        return replace(self, standings=standings, winner=best[0])

    def _advanced(self, seats: Sequence[int], goals: Mapping[int, int]) -> tuple[Standing, ...]:
        return tuple(
            standing.completing(goals.get(seat, standing.earliest)) if seat in seats else standing
            for seat, standing in enumerate(self.standings)
        )


def next_dealer(dealer: int, seats: Sequence[int]) -> int:
    """The deal passes to the left, among the `seats` (rising) that play the next round."""
    return next((seat for seat in seats if seat > dealer), seats[0])
