"""A circle's tally: its members' wins, streaks and records, computed from its games' results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.results import Result
from tenphases.rooms.games.head_starts import MOST_GAMES, Contest, EvenStart, Rival, even_start

FULL_GAME_PHASES = 10
"""The fewest phases that a winner must have played to set the record for the quickest win.

A short phase list or a head start can leave them with fewer.
"""


@dataclass
class Streak:
    member: int
    wins: int


@dataclass
class Feat:
    """One of a circle's records, with the `member` who holds it and the `code` of the game.

    `kind` is `streak` (wins in a row), `quickest` (fewest rounds), `lead` (phases ahead at the end)
    or `comeback` (phases behind before winning).
    """

    kind: str
    member: int
    value: int
    code: str


@dataclass
class Score:
    member: int
    games: int = 0
    wins: int = 0
    expected_wins: float = 0
    """How many wins the member would average if every player of each game had an equal chance."""
    even_start: EvenStart | None = None


@dataclass
class Tally:
    scores: list[Score]
    """The score of each member who has played at least one game."""
    streak: Streak | None
    """The latest winner's current run of wins. A game that they did not play does not end it."""
    records: list[Feat]


def counted_as(circle: Circle) -> dict[int, int]:
    """Map each person's id to the id of the member who is credited with their games.

    The two ids differ only for a person who has been merged into another. People whose games count
    for no current member are left out.
    """
    people = {id_: circle.current(id_) for id_ in circle.people}
    return {id_: now.id for id_, now in people.items() if now and circle.is_member(now.id)}


def tally_of(results: Iterable[tuple[str, Result]], present: Mapping[int, int]) -> Tally:
    """Return a circle's tally (wins, streak and records) from its (game code, result) pairs.

    `present` maps each person id to the id of the member who is credited with their games, which
    differs after a merge. If a record is tied, it belongs to whoever set it first.
    """
    played, wins, streaks = defaultdict[int, list[Result]](list), Counter[int](), Counter[int]()
    records: dict[str, Feat] = {}
    latest = None
    for code, result in sorted(results, key=lambda each: each[1].at):
        winner = None if result.winner is None else present.get(result.winner)
        for member in {*map(present.get, result.people)}:
            if member is not None:
                played[member].append(result)
                streaks[member] = streaks[member] + 1 if member == winner else 0
        if winner is not None:
            latest = winner
            wins[winner] += 1
            _note_records(records, winner, streaks[winner], result, code)
    streak = Streak(latest, streaks[latest]) if latest is not None and streaks[latest] else None
    scores = [
        Score(
            member,
            len(games),
            wins[member],
            round(sum(1 / each.players for each in games), 6),
            even_start([*islice(_contests(member, games, present), MOST_GAMES)]),
        )
        for member, games in sorted(played.items())
    ]
    return Tally(scores, streak, [*records.values()])


def _contests(
    member: int, games: Sequence[Result], present: Mapping[int, int]
) -> Iterator[Contest]:
    """Yield how the member placed against the other people in each game, the latest first.

    Only people who played the whole game count. Bots are left out, since their levels differ from
    game to game.
    """
    for game in reversed(games):
        own, others = None, []
        for who, place, start in zip(game.people, game.places, game.head_starts, strict=True):
            if place is None or who in game.partial:
                continue
            if present.get(who) == member:
                own = place, start
            else:
                others.append((place, start))
        if own and others:
            rivals = [Rival(start, (own[0] < at) + (own[0] == at) / 2) for at, start in others]
            yield Contest(game.phases, game.players, own[1], rivals)


def _note_records(
    records: dict[str, Feat], winner: int, streak: int, result: Result, code: str
) -> None:
    for kind, value in (("streak", streak), ("lead", result.lead), ("comeback", result.comeback)):
        if value > (records[kind].value if kind in records else 1):
            records[kind] = Feat(kind, winner, value, code)
    best = records.get("quickest")
    phases = result.phases - result.head_starts[result.people.index(result.winner)]
    if phases >= FULL_GAME_PHASES and (best is None or result.rounds < best.value):
        records["quickest"] = Feat("quickest", winner, result.rounds, code)
