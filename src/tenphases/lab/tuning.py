"""Tune the expert bot's numeric parameters ("prices") one at a time, and print what wins.

A bot with one price changed plays against the best prices so far, with each deal played from every
seat. A change that seems to win must win again on fresh deals, since a few of a hundred tries would
win by luck. No file is written: copy what is printed into `bots/prices.py`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import count
from typing import Annotated

import typer

from tenphases.bots.expert import Expert
from tenphases.bots.prices import PRICES, Prices
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from tenphases.lab.contestants import Contestant
from tenphases.lab.paired import Edge, edge
from tenphases.lab.workers import usable_cores
from tenphases.text import explain, read_phases

NAMES = [each.name for each in fields(Prices)]
SIGMAS = 2.0
_CHANCES = ("useful_", "careless_", "hope_", "taken_", "discarded_", "change_", "run_place_")
_HIGHEST_CHANCE = 0.95


@dataclass(frozen=True, slots=True)
class Trial:
    name: str
    value: float
    results: list[Edge]
    is_kept: bool


def tune(
    start: Prices, names: Sequence[str], step: float, play: Callable[[Prices, Prices, int], Edge]
) -> Iterator[Trial]:
    """Try raising, then lowering, each named parameter of the expert bot, and yield each trial.

    A parameter is multiplied or divided by 1 + `step`. A change that wins is kept and repeated.
    `play(tried, best, deals)` returns the win rate of a bot with the parameters `tried` against
    bots with `best`. Each value of `deals` selects a different set of deals.
    """
    best, deals = start, count()
    for name in names:
        for factor in (1 + step, 1 / (1 + step)):
            has_gained = False
            while (value := _scaled(best, name, factor)) != getattr(best, name):
                tried = replace(best, **{name: value})
                results = [play(tried, best, next(deals))]
                if results[0].sigmas >= SIGMAS:
                    results.append(play(tried, best, next(deals)))
                is_kept = results[-1].sigmas >= SIGMAS
                yield Trial(name, value, results, is_kept)
                if not is_kept:
                    break
                best, has_gained = tried, True
            if has_gained:
                break


def _scaled(prices: Prices, name: str, factor: float) -> float:
    value = float(f"{getattr(prices, name) * factor:.2g}")
    return min(value, _HIGHEST_CHANCE) if name.startswith(_CHANCES) else value


def expert_with(prices: Prices) -> Contestant:
    return Contestant("expert", partial(Expert, prices=prices))


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Prices; by default, all.")] = None,
    games: Annotated[int, typer.Option(min=4, help="For each try.")] = 4000,
    step: Annotated[float, typer.Option(min=0.05, max=10, help="As a share of a price.")] = 0.5,
    seats: Annotated[int, typer.Option(min=FEWEST_PLAYERS, max=MOST_PLAYERS)] = 2,
    rules: str = "home",
    phases: str = "standard",
    phase_order: str = "fixed",
    seed: int = 1,
    workers: Annotated[int | None, typer.Option(min=1, help="By default, one a core.")] = None,
) -> None:
    """Search for better values of the expert bot's parameters ("prices"), and print them."""
    if unknown := [name for name in names or () if name not in NAMES]:
        raise typer.BadParameter(f"There is no price {unknown[0]}. They are: {', '.join(NAMES)}.")
    try:
        chosen = Rules.preset(rules, phases=read_phases(phases), phase_order=phase_order)
    except Refusal as refusal:
        raise typer.BadParameter(explain("en", refusal)) from None

    def play(tried: Prices, best: Prices, deals: int) -> Edge:
        bots = expert_with(tried), expert_with(best)
        return edge(*bots, chosen, seats, games, seed * 10**6 + deals, workers or usable_cores())

    kept = {}
    for trial in tune(PRICES, names or NAMES, step, play):
        results = ", then ".join(map(str, trial.results))
        print(f"{trial.name} = {trial.value}: {results}{', kept' * trial.is_kept}", flush=True)
        if trial.is_kept:
            kept[trial.name] = trial.value
    print(f"\nChanges: {kept or 'none'}")


if __name__ == "__main__":
    typer.run(main)
