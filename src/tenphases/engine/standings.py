"""The players' progress through the phases: who advances, who deals and who wins.

This module needs only each round's `Outcome`, so it can also score a game played with real cards.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tenphases.engine.roster import EVERYONE, Roster
from tenphases.engine.rules import Rules, Winner


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's progress and points. A phase is given by its place in the list, from 1."""

    phase: int
    """The player's progress: one more than the number of phases completed, at most the last."""
    points: int
    completed: tuple[int, ...]
    """The phases completed, in the order in which they were completed."""
    left: tuple[int, ...]
    """The phases still to complete, in the list's order."""

    @staticmethod
    def start(rules: Rules, phase: int = 1, points: int = 0) -> "Standing":
        """Return the standing of a player who begins on `phase`, with earlier ones completed."""
        places = tuple(range(1, len(rules.phases) + 1))
        return Standing(phase, points, places[: phase - 1], places[phase - 1 :])

    @property
    def on_last_phase(self) -> bool:
        """Whether the player has at most one phase left."""
        return len(self.left) <= 1

    @property
    def earliest(self) -> int:
        """The number of the first phase that the player has yet to complete.

        If all are complete, it is the last phase, which is played again to break a tie.
        """
        return self.left[0] if self.left else self.phase

    def choices(self, rules: Rules) -> tuple[int, ...]:
        """Return the phases that the player may attempt in the next round."""
        return self.left if self.left and rules.in_any_order else (self.earliest,)

    def wins_by_opening(self, rules: Rules) -> bool:
        """Return whether the player would win the game at once by opening."""
        return rules.decided_by is Winner.FIRST_TO_OPEN and self.on_last_phase

    def completing(self, goal: int) -> "Standing":
        """Return this standing with the phase `goal` completed."""
        left = tuple([place for place in self.left if place != goal])
        return Standing(self.phase + bool(left), self.points, (*self.completed, goal), left)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the standings need to know about a finished round."""

    seats: tuple[int, ...]
    """The seats that played the round."""
    openers: tuple[int, ...]
    """The seats that opened, earliest first."""
    out: int | None
    points: tuple[int, ...]
    """The points left in each seat's hand."""
    goals: Mapping[int, int]
    """The phase that each seat attempted; if a seat is not listed, its first uncompleted phase."""


@dataclass(frozen=True, slots=True)
class Race:
    """The state of a game between rounds: the standings, who plays, and any tie or winner."""

    rules: Rules
    standings: tuple[Standing, ...]
    tied: tuple[int, ...] = ()
    """The seats that must play a tie-break."""
    winner: int | None = None
    roster: Roster = EVERYONE

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that play the round which starts from these standings."""
        absent = self.roster.absent
        return self.tied or tuple([s for s in range(len(self.standings)) if s not in absent])

    @property
    def staying(self) -> list[int]:
        """The seats that will be in the game after the next deal's joins and leaves."""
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
        """The worst standing among the seats that play and are not leaving.

        A player who joins late is offered this standing.
        """
        playing = [seat for seat in self.seats if self.roster.stays(seat)] or self.seats
        return self.standings[max(playing, key=self.rank)]

    def rank(self, seat: int) -> tuple[bool, bool, int, int]:
        """Return a key that sorts seats from first place to last.

        The winner is first, and anyone who is absent or leaving is last. The others go by phases
        completed, and then by points if those count.
        """
        standing, is_gone = self.standings[seat], seat in self.roster.absent + self.roster.leaving
        return seat != self.winner, is_gone, len(standing.left), standing.points * self.rules.scored

    def wins_by_opening(self, seat: int) -> bool:
        return self.standings[seat].wins_by_opening(self.rules)

    def after(self, outcome: Outcome) -> "Race":
        """Return the standings after a round with that outcome, as a `Race` for the next deal."""
        return self._scored(outcome).at_deal()

    def at_deal(self) -> "Race":
        """Return this state of the game after the seats that asked to join or leave have done so.

        Nobody may join during a tie-break. Seats that leave a tie-break drop out in the order in
        which they asked, and if only one seat remains in it, that seat wins.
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
    """Return the first of `seats` after `dealer`, wrapping round: the deal passes to the left.

    `seats` are those that play the next round, in rising order.
    """
    return next((seat for seat in seats if seat > dealer), seats[0])
