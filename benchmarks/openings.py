"""The slowest hands for the search for openings, found by climbing from random ones.

python -m benchmarks.openings
"""

import argparse
from collections import Counter
from functools import partial
from random import Random
from time import process_time

from tenphases import Phase, best_opening
from tenphases.engine.cards import DECK, WILD, format_cards
from tenphases.engine.hand import Hand
from tenphases.engine.openings import any_opening, best_of_first
from tenphases.rooms.limits import WEIGHED_OPENINGS

SEARCHES = {
    "whether there is one": lambda cards, phase: any_opening(Hand(cards), phase),
    "the one that a table lists": partial(best_of_first, WEIGHED_OPENINGS, melds=()),
    "the best": best_opening,
}
GROUPS = [f"{kind}{size}" for kind in ("set", "run", "color") for size in (2, 2, 2, 3, 3, 4, 5, 6)]


def random_phase(rng):
    while True:
        groups = rng.choices(GROUPS, k=rng.randint(1, 4))
        if sum(int(group[-1]) for group in groups) <= 10:
            return Phase.parse("+".join(groups))


def seconds(search, cards, phase):
    started = process_time()
    search(cards, phase)
    return process_time() - started


def climb(search, rng):
    """Change a card or the phase, and keep the change if the search is slower."""
    wilds = rng.randrange(6)
    cards, phase = [WILD] * wilds + rng.sample(DECK[:96], 11 - wilds), random_phase(rng)
    slowest = 0.0
    for _ in range(150):
        other, other_phase = cards, phase
        if rng.random() < 0.3:
            other_phase = random_phase(rng)
        else:
            other = [*rng.sample(cards, 10), rng.choice([*(Counter(DECK) - Counter(cards))])]
        if seconds(search, other, other_phase) > slowest:
            again = min(seconds(search, other, other_phase) for _ in range(2))
            if again > slowest:
                slowest, cards, phase = again, other, other_phase
    return slowest, str(phase), format_cards(sorted(cards))


def main():
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("--climbs", type=int, default=12, help="for each search; by default 12")
    climbs, rng = flags.parse_args().climbs, Random(1)
    for name, search in SEARCHES.items():
        slowest, phase, hand = max(climb(search, rng) for _ in range(climbs))
        print(f"{name:<28}{1000 * slowest:7.1f} ms  {phase}: {hand}", flush=True)


if __name__ == "__main__":
    main()
