"""What a won game adds to its circle's tally. Tables and pads describe their games alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tenphases.engine.standings import Race, Standing


class PlayedRound(NamedTuple):
    goals: Mapping[int, int | None]
    """By each seat that played it, the phase attempted; None if it is not known."""
    after: Sequence[Standing]
    tie_break: bool


class WonGame(NamedTuple):
    at: float
    starts: Sequence[Standing]
    """By seat, with any head start."""
    rounds: Sequence[PlayedRound]
    end: Race
    seats: Mapping[int, int]
    """The seat of each person for whom the game counts."""
    quitters: frozenset[int]
    """Those of them who left before the end. What their seats did afterwards is not theirs."""


class Result(NamedTuple):
    """What a won game adds to a tally."""

    at: float
    people: Sequence[int]
    winner: int | None
    phases: int
    rounds: int
    lead: int
    """In phases, over the next player at the end."""
    comeback: int
    """The most phases that the winner was ever behind."""


def result_of(game: WonGame) -> Result:
    winning_seat = game.end.winner
    assert winning_seat is not None
    stayers = (who for who in game.seats if who not in game.quitters)
    winner = next((who for who in stayers if game.seats[who] == winning_seat), None)
    size = len(game.end.rules.phases), len(game.rounds)
    return Result(game.at, [*game.seats], winner, *size, *margins(winning_seat, game.rounds))


def margins(winner: int, rounds: Sequence[PlayedRound]) -> tuple[int, int]:
    """Return a result's `lead` and `comeback`, over those who played each round."""
    leads = [0]
    for goals, after, tie_break in rounds:
        rivals = [len(after[seat].completed) for seat in goals if seat != winner]
        if winner in goals and rivals and not tie_break:
            leads.append(len(after[winner].completed) - max(rivals))
    return max(leads[-1], 0), -min(leads)
