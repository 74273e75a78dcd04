"""Playing simulated games between bots.

Each game's randomness comes only from the simulation's seed and the game's number.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import thread_time_ns
from typing import Any, NamedTuple, NotRequired, TypedDict, TypeVar

from tenphases.bots import LEVELS, Bot
from tenphases.engine.game import Game
from tenphases.engine.moves import Open
from tenphases.engine.refusals import IllegalMove, Refusal, excerpt
from tenphases.engine.rules import Rules
from tenphases.engine.view import Stage
from tenphases.lab.contestants import Contestant, trace_of
from tenphases.lab.deadlock import is_deadlocked
from tenphases.lab.time_limit import TimeLimit, TimeUp
from tenphases.lab.totals import Totals

A = TypeVar("A")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Job:
    """A simulation to run: the bots, the rules, the number of games, the seed and the options.

    The games are played in blocks: with N bots, a block is N games that give each bot each seat.
    """

    contestants: tuple[Contestant, ...]
    rules: Rules
    games: int
    seed: int
    timed: bool = False
    move_seconds: float = 0
    """How many seconds a bot may take to choose a move, or to be built. 0 means no limit."""
    paired: bool = False
    """Whether each deal is replayed with the bots rotated through every seat, to cancel luck."""
    head_start: tuple[int, ...] = ()
    """Each contestant's head start in phases, whichever seat it is in. Empty for none."""
    records: bool = False
    """Whether each game's result includes its full record, from which it can be replayed."""

    @property
    def smallest_batch(self) -> int:
        """The fewest games that must be played together, on one worker.

        That is one game for each seat if each deal is replayed from every seat, and otherwise 1.
        """
        return len(self.contestants) if self.paired else 1

    def seating(self, number: int) -> list[int]:
        """Return, for each seat in game `number`, the index of the bot that sits there.

        With N bots, each N games in a row rotate every bot through every seat. The next N use a new
        order round the table, because sitting after a careless player is an advantage too.
        """
        seats = len(self.contestants)
        block, shift = divmod(number, seats)
        order = Random(f"{self.seed} seating {block}").sample(range(seats), seats)
        return order[shift:] + order[:shift]


class GameRow(TypedDict):
    """The result of one simulated game.

    Each list has an entry for each bot, in the order in which the bots were named. `winner` is an
    index into that order, or None if the game was given up.
    """

    game: int
    winner: int | None
    seats: list[int]
    completed: list[int]
    points: list[int]
    openings: list[int]
    outs: list[int]
    rounds: int
    turns: int
    moves: int
    record: NotRequired[dict[str, Any]]


class Batch(NamedTuple):
    """The results of some consecutive games: their totals, and a row for each."""

    totals: Totals
    rows: list[GameRow]


@dataclass(frozen=True, slots=True)
class Fault:
    """A bot's crash, hang or illegal move, with everything needed to reproduce it."""

    bot: str
    game: int
    """The number of the game in which the bot failed. It counts from 1, as `round` does."""
    round: int
    seat: int
    bot_seed: int
    record: dict[str, Any]
    """The record of the game up to the fault, for `Game.from_record`."""
    trace: str = ""
    """The traceback of a crash or a hang. Empty for an illegal move."""
    hung: bool = False
    move: str = ""
    code: str = ""
    details: dict[str, Any] | None = None
    """For an illegal move, the values that fill in the engine's error message. Otherwise None."""

    @property
    def refusal(self) -> Refusal:
        """The engine's reason for refusing the bot's move. Not meaningful for a crash or a hang."""
        return Refusal(self.code, **(self.details or {}))


class BotFailed(Exception):
    """Raised when a simulated bot crashes, hangs or moves illegally. `fault` has the details."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        fault = self.fault
        cause = fault.trace or f"{fault.move}: {fault.refusal}"
        return f"{fault.bot} failed in game {fault.game}, round {fault.round}:\n{cause}"


def play_games(job: Job, numbers: range) -> Batch:
    """Play the job's games with these numbers. Raise `BotFailed` at a bot's first fault."""
    totals = Totals()
    with TimeLimit(job.move_seconds) as limit:
        rows = [_SimulatedGame(job, number, totals, limit).play() for number in numbers]
    if job.paired:
        for first in range(0, len(rows), job.smallest_batch):
            winners = [row["winner"] for row in rows[first : first + job.smallest_batch]]
            for place in range(len(job.contestants)):
                totals.blocks[place, winners.count(place), len(winners)] += 1
    return Batch(totals, rows)


class _SimulatedGame:
    def __init__(self, job: Job, number: int, totals: Totals, limit: TimeLimit) -> None:
        self.job, self.number, self.totals, self.limit = job, number, totals, limit
        self.seating = job.seating(number)
        self.seated = [job.contestants[place] for place in self.seating]
        self.turns = 0
        rng = Random(f"{job.seed} game {number // job.smallest_batch}")
        self.seeds = [rng.getrandbits(31) for _ in self.seated]
        # Names reach the bots in their views, so they must not tell whom a bot is facing.
        names = [f"Seat {seat}" for seat in range(len(self.seated))]
        ahead = [job.head_start[place] for place in self.seating] if job.head_start else None
        self.game = Game(names, job.rules, seed=rng.getrandbits(64), head_start=ahead)

    def play(self) -> GameRow:
        game, totals = self.game, self.totals
        bots = [self._ask(n, each.make, self.seeds[n]) for n, each in enumerate(self.seated)]
        while game.winner is None and not is_deadlocked(game):
            self._play_round(bots)
        totals.games += 1
        totals.rounds += len(game.results)
        totals.turns += self.turns
        totals.moves += game.ply
        if game.winner is not None:
            totals.wins[self.seating[game.winner]] += 1
            totals.first_seat_wins += game.winner == game.rounds[0].dealer + 1
        return self._row()

    def _row(self) -> GameRow:
        game = self.game
        seats = [self.seating.index(place) for place in range(len(self.seating))]
        row = GameRow(
            game=self.number + 1,
            winner=None if game.winner is None else self.seating[game.winner],
            seats=seats,
            completed=[len(game.standings[seat].completed) for seat in seats],
            points=[game.standings[seat].points for seat in seats],
            openings=[sum(seat in each.openers for each in game.results) for seat in seats],
            outs=[sum(seat == each.out for each in game.results) for seat in seats],
            rounds=len(game.results),
            turns=self.turns,
            moves=game.ply,
        )
        if self.job.records:
            names = [excerpt(each.name) for each in self.seated]
            levels = [name if name in LEVELS else None for name in names]
            row["record"] = game.to_record() | {"players": names, "bots": levels}
        return row

    def _play_round(self, bots: list[Bot]) -> None:
        game, totals = self.game, self.totals
        turns: Counter[int] = Counter()
        opened_in: dict[int, int] = {}
        finished = len(game.results)
        while len(game.results) == finished:
            seat = game.turn
            turns[seat] += self._move(seat, bots[seat]) is Stage.DRAW
            if type(game.last_move) is Open:
                opened_in[seat] = turns[seat]
        for seat, goal in enumerate(game.results[-1].goals):
            if goal is None:
                continue
            attempt = self.seated[seat].name, goal
            totals.attempts[attempt] += 1
            if seat in opened_in:
                totals.openings[attempt] += 1
                totals.turns_to_open[attempt] += opened_in[seat]
        self.turns += turns.total()

    def _ask(self, seat: int, think: Callable[[A], T], argument: A) -> T:
        try:
            return self.limit.call(self.seated[seat].name, think, argument)
        except (Exception, SystemExit, TimeUp) as error:
            hung = isinstance(error, TimeUp)
            raise self._failure(seat, trace=trace_of(error), hung=hung) from None

    def _move(self, seat: int, bot: Bot) -> Stage:
        """Ask the bot for a move and play it.

        Return what the seat had to do before that move: choose a phase, draw, or play its cards.
        """
        view = self.game.view(seat)
        started = thread_time_ns() if self.job.timed else 0
        move = self._ask(seat, bot.choose, view)
        if self.job.timed:
            microseconds = round((thread_time_ns() - started) / 1000)
            self.totals.answers[self.seated[seat].name, microseconds] += 1
        try:
            self.game.play(move)
        except IllegalMove as refusal:
            raise self._failure(
                seat, move=excerpt(move), code=refusal.code, details=refusal.details
            ) from None
        return view.stage

    def _failure(self, seat: int, **cause: Any) -> BotFailed:
        fault = Fault(
            bot=self.seated[seat].name,
            game=self.number + 1,
            round=len(self.game.results) + 1,
            seat=seat,
            bot_seed=self.seeds[seat],
            record=self.game.to_record(),
            **cause,
        )
        return BotFailed(fault)
