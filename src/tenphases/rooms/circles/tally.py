"""A circle's tally, from its games' results alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tenphases.rooms.circles.circle import Roster
from tenphases.rooms.summaries import Result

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
class Tally:
    games: Counter[int] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)
    streak: Streak | None = None
    """The latest winner's. A game that they missed does not end it."""
    records: dict[str, Feat] = field(default_factory=dict)


def tally_of(results: Iterable[tuple[str, Result]], roster: Roster) -> Tally:
    """A record belongs to whoever set it first."""
    tally, streaks = Tally(), Counter[int]()
    present = {id_: roster.present_id(id_) for id_ in (*roster.members, *roster.merged)}
    latest = None
    for code, result in sorted(results, key=lambda each: each[1].at):
        winner = None if result.winner is None else present.get(result.winner)
        for member in {*map(present.get, result.members)}:
            if member is not None:
                tally.games[member] += 1
                streaks[member] = streaks[member] + 1 if member == winner else 0
        if winner is not None:
            latest = winner
            tally.wins[winner] += 1
            _note_records(tally.records, winner, streaks[winner], result, code)
    if latest is not None and streaks[latest]:
        tally.streak = Streak(latest, streaks[latest])
    return tally


def _note_records(
    records: dict[str, Feat], winner: int, streak: int, result: Result, code: str
) -> None:
    for kind, value in (("streak", streak), ("lead", result.lead), ("comeback", result.comeback)):
        if value > (records[kind].value if kind in records else 1):
            records[kind] = Feat(kind, winner, value, code)
    best = records.get("quickest")
    if result.phases >= FULL_GAME_PHASES and (best is None or result.rounds < best.value):
        records["quickest"] = Feat("quickest", winner, result.rounds, code)
