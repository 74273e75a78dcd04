"""Each level's accuracy, and how much the luck of the deal moves it.

    python -m benchmarks.accuracy

The games are of ten phases, under both rule sets, at two to four seats of levels drawn at random.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, product
from random import Random
from statistics import correlation, fmean, median, quantiles
from typing import NamedTuple

from tenphases import Game, luck, review, simulate
from tenphases.bots import LEVELS
from tenphases.coach.accuracy import level_like


class Seat(NamedTuple):
    level: str
    accuracy: float
    wilds: float
    deals: float
    """Like `wilds`, its luck in standard deviations."""


def seats_of(seed: int) -> list[Seat]:
    random = Random(seed)
    levels = random.choices(list(LEVELS), k=random.randint(2, 4))
    (row,) = simulate(levels, 1, seed, rules=random.choice(["home", "classic"]), records=True).rows
    game = Game.from_record(row["record"])
    return [
        Seat(
            str(level),
            judged.accuracy or 0,
            (deck.wilds - deck.wilds_expected) / deck.wilds_spread,
            (deck.missing_expected - deck.missing) / deck.missing_spread,
        )
        for level, judged, deck in zip(game.bots, review(game), luck(game), strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=31415)
    parser.add_argument("--workers", type=int)
    flags = parser.parse_args()
    with ProcessPoolExecutor(flags.workers) as pool:
        games = pool.map(seats_of, range(flags.seed, flags.seed + flags.games))
        seats = [seat for game in games for seat in game]

    figures = {level: [s.accuracy for s in seats if s.level == level] for level in LEVELS}
    for level, found in figures.items():
        low, *_, high = quantiles(found, n=20)
        named = fmean(level_like(each) == level for each in found)
        print(
            f"{level:9}{len(found):4} seats  median {median(found):.1%}  "
            f"nine in ten from {low:.1%} to {high:.1%}  called this level in {named:.0%}"
        )
    for weaker, stronger in pairwise(LEVELS):
        right = fmean(a < b for a, b in product(figures[weaker], figures[stronger]))
        print(f"{stronger} is above {weaker} in {right:.1%} of pairs of games")
    excess = [seat.accuracy - fmean(figures[seat.level]) for seat in seats]
    for name in ("wilds", "deals"):
        found = correlation(excess, [getattr(seat, name) for seat in seats])
        print(f"correlation with the luck of the {name}, within a level: {found:+.2f}")


if __name__ == "__main__":
    main()
