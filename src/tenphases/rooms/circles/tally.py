"""A circle's tally, from its games' results alone."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.results import Result

FULL_GAME_PHASES = 10
"""A shorter game sets no record for speed."""


@dataclass
class Streak:
    member: int
    wins: int


@dataclass
class Feat:
    """A record. `kind` is `streak`, `quickest`, `lead` or `comeback`."""

    kind: str
    member: int
    value: int
    code: str


@dataclass
class Score:
    member: int
    games: int
    wins: int


@dataclass
class Tally:
    scores: list[Score]
    """Of those who have played."""
    streak: Streak | None
    """The latest winner's. A game that they missed does not end it."""
    records: list[Feat]


def counted_as(circle: Circle) -> dict[int, int]:
    """Return, for each person whose games are in the tally, the member for whom they count."""
    people = {id_: circle.current(id_) for id_ in circle.people}
    return {id_: now.id for id_, now in people.items() if now and circle.is_member(now.id)}


def tally_of(results: Iterable[tuple[str, Result]], present: Mapping[int, int]) -> Tally:
    """Add up the results of a circle's members. A record belongs to whoever set it first."""
    games, wins, streaks = Counter[int](), Counter[int](), Counter[int]()
    records: dict[str, Feat] = {}
    latest = None
    for code, result in sorted(results, key=lambda each: each[1].at):
        winner = None if result.winner is None else present.get(result.winner)
        for member in {*map(present.get, result.people)}:
            if member is not None:
                games[member] += 1
                streaks[member] = streaks[member] + 1 if member == winner else 0
        if winner is not None:
            latest = winner
            wins[winner] += 1
            _note_records(records, winner, streaks[winner], result, code)
    streak = Streak(latest, streaks[latest]) if latest is not None and streaks[latest] else None
    return Tally([Score(m, games[m], wins[m]) for m in sorted(games)], streak, [*records.values()])


def _note_records(
    records: dict[str, Feat], winner: int, streak: int, result: Result, code: str
) -> None:
    for kind, value in (("streak", streak), ("lead", result.lead), ("comeback", result.comeback)):
        if value > (records[kind].value if kind in records else 1):
            records[kind] = Feat(kind, winner, value, code)
    best = records.get("quickest")
    if result.phases >= FULL_GAME_PHASES and (best is None or result.rounds < best.value):
        records["quickest"] = Feat("quickest", winner, result.rounds, code)
