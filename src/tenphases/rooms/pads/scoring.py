"""A pad's rounds, as people enter them, run through the engine's race."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenphases.engine.standings import Outcome, Race
from tenphases.rooms.pads.points import has_free_cards


@dataclass(frozen=True, slots=True)
class PadResult:
    opened: bool
    points: int | None
    """None where nobody counted."""
    phase: int | None = None
    """Where phases go in any order, the number of the one attempted."""


@dataclass(frozen=True, slots=True)
class PadRound:
    results: tuple[PadResult | None, ...]
    """None for someone who sat out. Those who arrived later are not listed."""
    first: int | None
    """Who opened the last phase first."""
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
    round: int
    code: str
    seats: list[int]


@dataclass(frozen=True, slots=True)
class Progress:
    races: list[Race]
    """The race at the start, and after each round that counts."""
    question: PadQuestion | None


class RoundCounter:
    """Counts a pad's rounds, and starts from where they differ from the last count."""

    def __init__(self) -> None:
        self._rounds: Sequence[PadRound] = ()
        self._races: list[Race] = []

    def count(self, start: Race, rounds: Sequence[PadRound]) -> Progress:
        """Count rounds until there is a winner, or a round of which the keeper must say more."""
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
    """Try each way that the round may have gone, and ask only if they end differently."""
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
    """Whether a phase is completed here, and the result names none that can be."""
    if race.tied or not (result.opened or race.rules.always_advance):
        return False
    choices = race.standings[seat].choices(race.rules)
    return result.phase not in choices if result.phase else result.opened and len(choices) > 1
