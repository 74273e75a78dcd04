"""What a won game adds to its circle's tally. Tables and pads describe their games alike."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tenphases.engine.rules import FEWEST_PLAYERS, Winner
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
    """What a won game adds to a tally. The index keeps it as a JSON list, so fields go at the end.

    It is flat, and its longest parts are text, because a tally reads thousands of them.
    """

    at: float
    people: Sequence[int]
    winner: int | None
    phases: int
    rounds: int
    lead: int
    """In phases, over the next player at the end."""
    comeback: int
    """The most phases that the winner was ever behind."""
    players: int
    """Every seat that was dealt in, a bot's or a guest's too."""
    places: Sequence[int | None]
    """For each of the `people`, from 1. None for a quitter, who ranks below all who stayed."""
    head_starts: Sequence[int]
    """For each of the `people`."""
    partial: Sequence[int]
    """Those of the `people` who did not play the whole game."""
    phase_list: str
    """The phases, with spaces between them."""
    tries: Sequence[str]
    """For each of the `people`, the place in that list of the phase of each round that they
    played, negative if they did not make it: "1 -2 2"."""

    def tries_of(self, number: int) -> list[tuple[str, bool]]:
        """Return each phase tried by the person at that index, and whether they made it."""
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
    # Nothing says in which round a seat changed hands, so its rounds are then nobody's.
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
    """Return whether an earlier release wrote that result, with fewer fields."""
    return len(json.loads(written)) < len(Result._fields)


def read_result(written: str) -> Result:
    """Return a result from the index.

    An outdated one, as from a process that ran on during an upgrade, tells only who won.
    """
    fields = json.loads(written)
    if len(fields) < len(Result._fields):
        _, people, winner, *_ = fields
        count, places = len(people), [1 if each == winner else 2 for each in people]
        fields += [max(count, FEWEST_PLAYERS), places, [0] * count, people, "", [""] * count]
    return Result._make(fields)


def _contested(game: WonGame) -> Iterator[tuple[Sequence[Standing], PlayedRound]]:
    """Yield each round but a tie-break, after the standings that led into it."""
    befores = [game.starts, *(each.after for each in game.rounds)]
    return (pair for pair in zip(befores, game.rounds, strict=False) if not pair[1].tie_break)


def _margins(game: WonGame, winner: int) -> tuple[int, int]:
    """Return a result's `lead` and `comeback`, without the part that a head start gave."""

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
