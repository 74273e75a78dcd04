"""An award for each player of a game, such as for the most Wilds or the best comeback."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from tenphases.engine.cards import WILD
from tenphases.engine.game import Game
from tenphases.engine.standings import Standing
from tenphases.engine.view import RoundResult


class AwardKind(StrEnum):
    """What an award counts. A player who is the best at several kinds gets the one listed first."""

    COMEBACK = "comeback"
    """How many phases the player caught up on the leader."""
    WENT_OUT = "went_out"
    PERSISTENCE = "persistence"
    """The most rounds spent on one phase, including the round that completed it."""
    SKIPPED = "skipped"
    WILDS = "wilds"
    STREAK = "streak"
    """The most rounds in a row in which the player laid down their phase."""
    SKIPS = "skips"
    HITS = "hits"
    TAKES = "takes"
    ROUNDS = "rounds"
    """Rounds played: the fallback for a player who has earned no other award."""


_LEAST = {AwardKind.COMEBACK: 2, AwardKind.PERSISTENCE: 3, AwardKind.STREAK: 2}
"""The smallest count that earns each of these awards: one round is no streak, for example."""
_BY_EVENT = {
    "lost_turn": AwardKind.SKIPPED,
    "skip": AwardKind.SKIPS,
    "hit": AwardKind.HITS,
    "take": AwardKind.TAKES,
}


@dataclass(frozen=True, slots=True)
class Award:
    kind: AwardKind
    count: int
    is_best: bool
    """Whether the player beat all the others in what the award counts, such as Wilds played.

    If not, the award's text gives the number without calling it the best.
    """


def awards(game: Game) -> list[Award | None]:
    """Return each seat's award for the finished rounds, or None if it has played none of them."""
    counts = _counts(game)
    found = {
        seat: Award(kind, own[kind], is_best=True)
        for seat, own in enumerate(counts)
        for kind in reversed(AwardKind)
        if kind is not AwardKind.ROUNDS
        if own[kind] > max(other[kind] for other in counts if other is not own)
    }
    for seat, own in enumerate(counts):
        if seat not in found and own[AwardKind.ROUNDS]:
            given = {award.kind for award in found.values()}
            kind = max(
                (kind for kind in AwardKind if own[kind]),
                key=lambda kind: (
                    kind is not AwardKind.ROUNDS,
                    kind not in given,
                    own[kind] / max(other[kind] for other in counts),
                ),
            )
            found[seat] = Award(kind, own[kind], is_best=False)
    return [found.get(seat) for seat in range(len(counts))]


def _counts(game: Game) -> list[Counter[AwardKind]]:
    counts = [_from_results(game.results, seat) for seat in range(len(game.players))]
    for number in range(1, len(game.results) + 1):
        round_, moves = game.redealt(number)
        for move in moves:
            round_.play(move)
        for event in round_.events:
            if event.kind in _BY_EVENT:
                counts[event.seat][_BY_EVENT[event.kind]] += 1
            if event.kind in ("open", "hit"):
                counts[event.seat][AwardKind.WILDS] += event.cards.count(WILD)
    return counts


def _from_results(results: Sequence[RoundResult], seat: int) -> Counter[AwardKind]:
    played = [result for result in results if result.was_played_by(seat)]
    tries = Counter(result.goals[seat] for result in played if not result.tie_break)
    opened = {result.goals[seat] for result in played if seat in result.openers}
    runs = groupby(seat in result.openers for result in played)
    counts = {
        AwardKind.COMEBACK: _comeback(played, seat),
        AwardKind.WENT_OUT: sum(result.out == seat for result in played),
        AwardKind.PERSISTENCE: max((tries[goal] for goal in opened), default=0),
        AwardKind.STREAK: max((len([*run]) for has_opened, run in runs if has_opened), default=0),
        AwardKind.ROUNDS: len(played),
    }
    return Counter({kind: n for kind, n in counts.items() if n >= _LEAST.get(kind, 1)})


def _comeback(played: list[RoundResult], seat: int) -> int:
    """Return the most phases by which the seat narrowed its gap to the leader."""

    def behind(standings: Sequence[Standing]) -> int:
        return max(len(each.completed) for each in standings) - len(standings[seat].completed)

    furthest = made_up = 0
    for result in played:
        furthest = max(furthest, behind(result.before))
        made_up = max(made_up, furthest - behind(result.after))
    return made_up
