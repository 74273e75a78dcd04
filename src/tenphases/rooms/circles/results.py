"""The result of a won game, for its circle's tally (statistics). Tables and pads share the form."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tenphases.engine.rules import FEWEST_PLAYERS, Winner
from tenphases.engine.standings import Race, Standing


class PlayedRound(NamedTuple):
    goals: Mapping[int, int | None]
    """For each seat that played the round, the phase that it attempted, or None if unknown."""
    after: Sequence[Standing]
    tie_break: bool


class WonGame(NamedTuple):
    at: float
    starts: Sequence[Standing]
    """Each seat's standing before the first round, including any head start."""
    rounds: Sequence[PlayedRound]
    end: Race
    seats: Mapping[int, int]
    """The seat number of each person whose statistics include this game, by person id."""
    quitters: frozenset[int]
    """The ids of people who left before the end. They get no credit for their seat's later play."""


class Result(NamedTuple):
    """The facts about one won game that a circle's tally (its statistics) is computed from.

    The index stores it as a JSON list, so new fields must go at the end. It is flat, and its
    longest parts are strings, because a tally reads thousands of results.
    """

    at: float
    people: Sequence[int]
    winner: int | None
    phases: int
    rounds: int
    lead: int
    """How many phases the winner finished ahead of the next player.

    Phases that the winner was given as completed at the start are not counted.
    """
    comeback: int
    """The most phases that the winner was ever behind."""
    players: int
    """The number of seats that were dealt in, including those of bots and guests."""
    places: Sequence[int | None]
    """The finishing place of each of the `people`, from 1.

    It is None for someone who left early, who ranks below all who stayed.
    """
    head_starts: Sequence[int]
    """For each of the `people`, the number of phases that they began with already completed."""
    partial: Sequence[int]
    """The ids of the `people` who did not play the whole game."""
    phase_list: str
    """The game's phases in order, separated by spaces, like "set3+set3 set3+run4"."""
    tries: Sequence[str]
    """For each of the `people`, the phase that they attempted in each round, like "1 -2 2".

    A number is a position in `phase_list`, from 1. It is negative if they failed the phase.
    """

    def tries_of(self, number: int) -> list[tuple[str, bool]]:
        """Return (phase, whether it was made) for each round of the person `people[number]`."""
        phases, goals = self.phase_list.split(), map(int, self.tries[number].split())
        return [(phases[abs(goal) - 1], goal > 0) for goal in goals]


def result_of(game: WonGame) -> Result:
    end, winning_seat = game.end, game.end.winner
    assert winning_seat is not None
    ranks = {seat: end.rank(seat) for each in game.rounds for seat in each.goals}
    seats = {who: seat for who, seat in game.seats.items() if seat in ranks}
    places = {
        who: 1 + sum(rank < ranks[seat] for rank in ranks.values())
        for who, seat in seats.items()
        if who not in game.quitters
    }
    # If a seat had several people, no record says who played which round, so they count for nobody.
    own = {who for who in places if [*seats.values()].count(seats[who]) == 1}
    missed = {s for each in game.rounds if not each.tie_break for s in ranks if s not in each.goals}
    lead, comeback = _margins(game, winning_seat)
    return Result(
        at=game.at,
        people=[*seats],
        winner=next((who for who in places if seats[who] == winning_seat), None),
        phases=len(end.rules.phases),
        rounds=len(game.rounds),
        lead=lead,
        comeback=comeback,
        players=len(ranks),
        places=[places.get(who) for who in seats],
        head_starts=[len(game.starts[seat].completed) for seat in seats.values()],
        partial=[who for who, seat in seats.items() if who not in own or seat in missed],
        phase_list=" ".join(map(str, end.rules.phases)),
        tries=[_tries(game, seat) if who in own else "" for who, seat in seats.items()],
    )


def is_outdated(written: str) -> bool:
    """Return whether a stored result's JSON is from an earlier release, with fewer fields."""
    return len(json.loads(written)) < len(Result._fields)


def read_result(written: str) -> Result:
    """Parse a result from its JSON in the store's index.

    A result in an older format, as written by a process that kept running during an upgrade, has no
    places. It is filled in with the winner first and everyone else second.
    """
    fields = json.loads(written)
    if len(fields) < len(Result._fields):
        _, people, winner, *_ = fields
        count, places = len(people), [1 if each == winner else 2 for each in people]
        fields += [max(count, FEWEST_PLAYERS), places, [0] * count, people, "", [""] * count]
    return Result._make(fields)


def _contested(game: WonGame) -> Iterator[tuple[Sequence[Standing], PlayedRound]]:
    """Yield (the standings before the round, the round) for each round except tie-breaks."""
    befores = [game.starts, *(each.after for each in game.rounds)]
    return (pair for pair in zip(befores, game.rounds, strict=False) if not pair[1].tie_break)


def _margins(game: WonGame, winner: int) -> tuple[int, int]:
    """Return how many phases the winner finished ahead, and the most they were ever behind.

    A gap that comes from a head start (phases given as completed at the start) is not counted.
    """

    def gap(standings: Sequence[Standing], one: int, other: int) -> int:
        return len(standings[one].completed) - len(standings[other].completed)

    def earned_gap(standings: Sequence[Standing], one: int, other: int) -> int:
        first = met_at[other if one == winner else one]
        given = min(len(game.starts[one].completed), max(gap(first, one, other), 0))
        return gap(standings, one, other) - given

    met_at: dict[int, Sequence[Standing]] = {}
    lead = comeback = 0
    for before, (goals, after, _) in _contested(game):
        if winner in goals and (rivals := goals.keys() - {winner}):
            met_at = dict.fromkeys(rivals, before) | met_at
            lead = min(earned_gap(after, winner, each) for each in rivals)
            comeback = max(comeback, *(earned_gap(after, each, winner) for each in rivals))
    return max(lead, 0), comeback


def _tries(game: WonGame, seat: int) -> str:
    rules, tries = game.end.rules, []
    if rules.always_advance:  # everyone moves on, so the standings do not tell who opened
        return ""
    for before, played in _contested(game):
        if seat not in played.goals:
            continue
        goal = played.goals[seat] if rules.in_any_order else before[seat].earliest
        is_cut_short = played is game.rounds[-1] and rules.decided_by is Winner.FIRST_TO_OPEN
        if goal in played.after[seat].completed:
            tries.append(goal)
        elif goal and not is_cut_short:
            tries.append(-goal)
    return " ".join(map(str, tries))
