"""A simulation's figures, worked out from its totals. `to_json` is the format of `--json`."""

from collections import Counter
from dataclasses import asdict, dataclass
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Any

from tenphases.engine.rules import Rules
from tenphases.lab.simulation import Job
from tenphases.lab.totals import Totals

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Share:
    """A number of wins, their rate, and the rate's 95% Wilson interval from `low` to `high`."""

    wins: int
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, wins: int, games: int, scatter: float | None = None) -> "Share":
        """Return the win rate for `wins` out of `games`, with its 95% confidence interval.

        If each deal was replayed from every seat, the games are not independent. Then pass
        `scatter`, which sets the interval's width: the sum, over the deals, of the squared
        difference between the bot's wins on that deal and the wins expected at its overall rate.
        """
        if not games:
            return cls(0, 0.0, 0.0, 1.0)
        rate, sample = wins / games, float(games)
        if scatter is not None:
            # Scale to the number of unpaired games that would give the same certainty. Adding 1
            # keeps a run of only a few blocks from seeming certain.
            sample *= (wins * (1 - rate) + 1) / (scatter + 1)
        middle = (rate * sample + _Z**2 / 2) / (sample + _Z**2)
        reach = _Z * sqrt(sample * rate * (1 - rate) + _Z**2 / 4) / (sample + _Z**2)
        bounds = rate, max(middle - reach, 0.0), min(middle + reach, 1.0)
        return cls(wins, *(round(value, 4) for value in bounds))


@dataclass(frozen=True, slots=True)
class Length:
    """The mean length of a game, in rounds, turns and moves."""

    rounds: float
    turns: float
    moves: float


@dataclass(frozen=True, slots=True)
class Opening:
    """How often and how quickly one bot laid down one phase, over a simulation's games."""

    bot: str
    phase: int
    rounds: int
    opened: int
    turns: float | None
    """The mean number of turns that the bot took to lay down the phase, counting that turn.

    Only rounds in which it laid the phase down count. None if it never did.
    """


@dataclass(frozen=True, slots=True)
class Timing:
    bot: str
    answers: int
    mean_ms: float
    p99_ms: float


@dataclass(frozen=True, slots=True)
class Report:
    rules: Rules
    seed: int
    games: int
    paired: bool
    interrupted: bool
    unfinished: int
    """How many games were abandoned with no winner, because the bots had stopped advancing."""
    bots: tuple[tuple[str, Share], ...]
    head_start: tuple[int, ...]
    """Each bot's head start in phases, in the order of `bots`."""
    first_seat: Share
    first_seat_edge: float
    """The advantage of playing first: the first player's win rate minus the mean of all seats'."""
    length: Length
    openings: tuple[Opening, ...]
    timing: tuple[Timing, ...]

    @classmethod
    def of(cls, job: Job, totals: Totals) -> "Report":
        names = [contestant.name for contestant in job.contestants]
        distinct = list(dict.fromkeys(names))
        games, won = totals.games, totals.wins.total()
        sums = totals.rounds, totals.turns, totals.moves
        phases = range(1, len(job.rules.phases) + 1)
        return cls(
            rules=job.rules,
            seed=job.seed,
            games=games,
            paired=job.paired,
            interrupted=games < job.games,
            unfinished=games - won,
            bots=tuple((name, _share(totals, place)) for place, name in enumerate(names)),
            head_start=job.head_start or (0,) * len(names),
            first_seat=Share.of(totals.first_seat_wins, games),
            first_seat_edge=round((totals.first_seat_wins - won / len(names)) / max(games, 1), 4),
            length=Length(*(round(total / max(games, 1), 2) for total in sums)),
            openings=tuple(_opening(totals, bot, phase) for phase in phases for bot in distinct),
            timing=tuple(_timing(totals, bot) for bot in distinct if totals.answers),
        )

    def to_json(self) -> dict[str, Any]:
        written = asdict(self) | {
            "rules": self.rules.to_json(),
            "openings": list(map(asdict, self.openings)),
            "timing": list(map(asdict, self.timing)),
            "bots": [
                {"bot": name, "head_start": ahead, **asdict(share)}
                for (name, share), ahead in zip(self.bots, self.head_start, strict=True)
            ],
        }
        del written["head_start"]
        if not self.timing:
            del written["timing"]
        return written


def _share(totals: Totals, place: int) -> Share:
    scatter = totals.scatter(place) if totals.blocks else None
    return Share.of(totals.wins[place], totals.games, scatter)


def _opening(totals: Totals, bot: str, phase: int) -> Opening:
    opened = totals.openings[bot, phase]
    turns = round(totals.turns_to_open[bot, phase] / opened, 2) if opened else None
    return Opening(bot, phase, totals.attempts[bot, phase], opened, turns)


def _timing(totals: Totals, bot: str) -> Timing:
    counts = Counter({took: n for (name, took), n in totals.answers.items() if name == bot})
    answers, times = counts.total(), sorted(counts)
    so_far = zip(times, accumulate(counts[took] for took in times), strict=True)
    p99 = next((took for took, count in so_far if count >= 0.99 * answers), 0)
    mean = sum(took * n for took, n in counts.items()) / max(answers, 1)
    return Timing(bot, answers, round(mean / 1000, 3), p99 / 1000)
