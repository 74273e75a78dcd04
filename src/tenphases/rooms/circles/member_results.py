"""One member's statistics: results against each other member, latest games and hardest phase."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

from tenphases.rooms.circles.results import Result

GAMES_FOR_PHASES = 50
"""How many of a member's latest games are searched for a phase that they keep failing."""

_FEWEST_GAMES_WITH_PHASE = 3
_CERTAINTY = 2.0
"""To be reported, a phase must be failed more often than the rest by this many standard errors."""


class OwnGame(NamedTuple):
    code: str
    result: Result
    number: int
    """The member's index in the result's `people`."""

    @property
    def place(self) -> int | None:
        return self.result.places[self.number]

    @property
    def head_start(self) -> int:
        return self.result.head_starts[self.number]


@dataclass
class Rivalry:
    """A member's record against another `member`.

    It counts their `games` together, and in how many the first finished `ahead` or `behind`.
    """

    member: int
    games: int = 0
    ahead: int = 0
    behind: int = 0


@dataclass
class StickingPhase:
    """A `phase` that a member keeps failing: how many `rounds` they tried it, and `made` it."""

    phase: str
    rounds: int
    made: int


def games_of(
    member: int, results: Iterable[tuple[str, Result]], present: Mapping[int, int]
) -> list[OwnGame]:
    """Return the games that the member played, the latest first.

    `present` maps each person id to the id of the member who is credited with their games. If two
    people in one game have since been merged into this member, the better place counts.
    """
    own = {person for person, counted_as in present.items() if counted_as == member}
    games = []
    for code, result in results:
        if numbers := [n for n, person in enumerate(result.people) if person in own]:
            best = min((result.places[n] or inf, n) for n in numbers)[1]
            games.append(OwnGame(code, result, best))
    return sorted(games, key=lambda each: each.result.at, reverse=True)


def rivalries(member: int, games: Iterable[OwnGame], present: Mapping[int, int]) -> list[Rivalry]:
    """Return the member's record against each member they have played, most games first."""
    found = {other: Rivalry(other) for other in sorted({*present.values()} - {member})}
    for game in games:
        own, places = game.place or inf, dict[int, float]()
        for person, place in zip(game.result.people, game.result.places, strict=True):
            if (other := present.get(person)) in found:
                places[other] = min(place or inf, places.get(other, inf))
        for other, theirs in places.items():
            rivalry = found[other]
            rivalry.games += 1
            rivalry.ahead += own < theirs
            rivalry.behind += own > theirs
    return sorted((each for each in found.values() if each.games), key=lambda each: -each.games)


def sticking_phase(games: Sequence[OwnGame]) -> StickingPhase | None:
    """Return the phase that a member fails in most rounds, and clearly more than other phases.

    `games` are that member's games, the latest first. Return None if there is no such phase.
    """
    rounds, made, met = Counter[str](), Counter[str](), Counter[str]()
    for _, result, number in games[:GAMES_FOR_PHASES]:
        tries = result.tries_of(number)
        rounds.update(phase for phase, _ in tries)
        made.update(phase for phase, is_made in tries if is_made)
        met.update({phase for phase, _ in tries})

    def shortfall(phase: str) -> float:
        """Return how far the member's success rate at this phase is below that at all the others.

        The gap is measured in standard errors, and is 0 if there is too little to compare.
        """
        tried, others = rounds[phase], rounds.total() - rounds[phase]
        usual = made.total() / rounds.total()
        if met[phase] < _FEWEST_GAMES_WITH_PHASE or not others or usual in (0, 1):
            return 0
        gap = (made.total() - made[phase]) / others - made[phase] / tried
        return gap / sqrt(usual * (1 - usual) * (1 / tried + 1 / others))

    usually_missed = (phase for phase in rounds if 2 * made[phase] < rounds[phase])
    worst = max(usually_missed, key=shortfall, default=None)
    if worst is None or shortfall(worst) < _CERTAINTY:
        return None
    return StickingPhase(worst, rounds[worst], made[worst])
