"""The public function `simulate`, which does for a program what `tenphases simulate` does."""

import pickle
import secrets
from collections.abc import Callable, Sequence
from contextlib import closing
from operator import index
from typing import Any, NamedTuple

from tenphases.bots import Bot
from tenphases.engine.entrants import check_player_count, checked_starts
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.engine.rules import Rules, as_rules
from tenphases.lab.contestants import Contestant
from tenphases.lab.limits import MOST_GAMES, MOST_WORKERS
from tenphases.lab.report import Report
from tenphases.lab.simulation import GameRow, Job
from tenphases.lab.totals import Totals
from tenphases.lab.workers import on_this_machine


class Simulation(NamedTuple):
    """The result of `simulate`: the overall `report`, and `rows` with a dict for each game."""

    report: dict[str, Any]
    """The win rates and other figures, as `tenphases simulate --json` prints them."""
    rows: list[GameRow]


def simulate(
    bots: Sequence[str | Callable[[int], Bot]],
    games: int = 1000,
    seed: int | None = None,
    *,
    rules: Rules | str | None = None,
    head_start: Sequence[int] | None = None,
    paired: bool = False,
    records: bool = False,
    workers: int = 1,
) -> Simulation:
    """Play games among 2 to 7 bots, rotating their seats. Return a report and a row for each game.

    A bot is a level's name, `"module:Class"`, or anything that builds a bot from a seed. The same
    `seed` gives the same results on any number of `workers` (processes); without one, a fresh seed
    is chosen and put in the report. `rules` is a preset's name or a `Rules`. `head_start` is, for
    each bot, how many phases are completed from the start. With `paired`, each deal is played from
    every seat. With `records`, each row has its game's record.

    Raise `Refusal` for a wrong argument, and `BotFailed` for a bot's crash or illegal move.
    """
    if isinstance(bots, str):
        raise TypeError('simulate takes a list of bots, like ["expert", "easy"].')
    if not isinstance(records, bool):
        raise TypeError("records is True or False. The records are in the rows, not in a folder.")
    contestants = tuple(map(Contestant.find, bots))
    check_player_count(len(contestants))
    games, workers = _count("games", games, MOST_GAMES), _count("workers", workers, MOST_WORKERS)
    if workers > 1:
        _check_sendable(contestants)
    rules = as_rules(rules)
    starts = checked_starts(rules, head_start, None, len(contestants))
    ahead = tuple(len(start.completed) for start in starts)
    seed = secrets.randbelow(10**9) if seed is None else index(seed)
    job = Job(contestants, rules, games, seed, paired=paired, head_start=ahead, records=records)

    totals, rows = Totals(), []
    with closing(on_this_machine(job, workers)) as batches:
        for batch in batches:
            totals += batch.totals
            rows += batch.rows
    return Simulation(Report.of(job, totals).to_json(), rows)


def _count(name: str, value: int, most: int) -> int:
    if not hasattr(value, "__index__") or not 1 <= value <= most:
        raise Refusal("bad_count", field=name, text=excerpt(value), most=most)
    return index(value)


def _check_sendable(contestants: Sequence[Contestant]) -> None:
    for each in contestants:
        try:
            pickle.dumps(each)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise Refusal("bot_not_sendable", name=excerpt(each.name)) from None
