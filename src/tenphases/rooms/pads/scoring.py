"""Scoring the rounds entered on a pad, with the engine's `Race` (the standings of a game)."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenphases.engine.standings import Outcome, Race
from tenphases.rooms.pads.points import has_free_cards


@dataclass(frozen=True, slots=True)
class PadResult:
    opened: bool
    points: int | None
    """The points left in the player's hand, or None if nobody counted them."""
    phase: int | None = None
    """The number of the phase attempted. Set only if the rules allow phases in any order."""


@dataclass(frozen=True, slots=True)
class PadRound:
    results: tuple[PadResult | None, ...]
    """Each seat's result, or None if it sat out. Players who joined later are not listed."""
    first: int | None
    """The seat that laid its last phase first, if several did so in this round."""
    out: int | None

    @property
    def seats(self) -> list[int]:
        return [seat for seat, result in enumerate(self.results) if result]

    def without(self, seat: int) -> "PadRound":
        results = tuple(None if n == seat else each for n, each in enumerate(self.results))
        first, out = (None if named == seat else named for named in (self.first, self.out))
        return PadRound(results, first, out)


@dataclass(frozen=True, slots=True)
class PadQuestion:
    """A question that the scorekeeper must answer before a `round` can be scored.

    `code` names the question, such as `who_went_out`, and `seats` are the players it is about.
    """

    round: int
    code: str
    seats: list[int]


@dataclass(frozen=True, slots=True)
class Progress:
    races: list[Race]
    """The game's standings at the start, and then after each round that was scored."""
    question: PadQuestion | None


class RoundCounter:
    """Scores a pad's rounds. It caches the standings, and rescores from the first change."""

    def __init__(self) -> None:
        self._rounds: Sequence[PadRound] = ()
        self._races: list[Race] = []

    def count(self, start: Race, rounds: Sequence[PadRound]) -> Progress:
        """Score `rounds` from `start`. Stop at a win, or at a round that lacks a needed detail."""
        pairs = enumerate(zip(self._rounds, rounds, strict=False))
        same = next((n for n, (a, b) in pairs if a is not b), min(len(self._rounds), len(rounds)))
        races = self._races[: same + 1] if self._races[:1] == [start] else [start]
        known, question = len(races), None
        for number, played in enumerate(rounds[known - 1 :], known):
            if races[-1].winner is not None:
                break
            if isinstance(after := _after(races[-1], played, number), PadQuestion):
                question = after
                break
            races.append(after)
        if len(races) > known:
            self._rounds, self._races = [*rounds], [*races]
        return Progress(races, question)


def _after(race: Race, played: PadRound, number: int) -> Race | PadQuestion:
    """Return the standings after round `played`, or a question that the scorekeeper must answer.

    Where the round does not say who laid their phase first or who went out, try every possibility,
    and ask only if they give different standings.
    """
    results = {s: each for s, each in enumerate(played.results) if each and s in race.seats}
    points = tuple(
        (results[seat].points or 0) if seat in results else 0 for seat in range(len(race.standings))
    )
    openers = [seat for seat, result in results.items() if result.opened]
    if unclear := [seat for seat, each in results.items() if _is_unclear(race, seat, each)]:
        return PadQuestion(number, "which_phase", unclear)
    goals = {seat: result.phase for seat, result in results.items() if result.phase}
    finishers = [seat for seat in openers if race.standings[seat].on_last_phase]
    firsts = [played.first] if played.first in finishers else finishers
    pointless = [seat for seat in openers if not results[seat].points]
    # Where every card counts, a hand of 0 is empty, and one that nobody counted only may be.
    empty = [seat for seat in pointless if results[seat].points == 0]
    if played.out in openers:
        outs = [played.out]
    else:
        outs = empty if empty and not has_free_cards(race.rules.card_points) else pointless

    def ending(first: int | None, out: int | None) -> Race:
        order = sorted(openers, key=lambda seat: seat != first)
        return race.after(Outcome(tuple(results), tuple(order), out, points, goals))

    nobody: Sequence[int | None] = [None]
    endings = [[ending(first, out) for out in outs or nobody] for first in firsts or nobody]
    if any(other != row[0] for row in endings for other in row[1:]):
        return PadQuestion(number, "who_went_out", outs)
    if any(row[0] != endings[0][0] for row in endings[1:]):
        return PadQuestion(number, "who_opened_first", finishers)
    return endings[0][0]


def _is_unclear(race: Race, seat: int, result: PadResult) -> bool:
    """Return whether the seat completes a phase this round, but `result` does not tell which."""
    if race.tied or not (result.opened or race.rules.always_advance):
        return False
    choices = race.standings[seat].choices(race.rules)
    return result.phase not in choices if result.phase else result.opened and len(choices) > 1
