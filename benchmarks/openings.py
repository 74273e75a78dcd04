"""The slowest hands for the search for openings, found by climbing from random ones.

python -m benchmarks.openings
"""

import argparse
from collections import Counter
from functools import partial
from random import Random
from time import process_time

from tenphases import Phase, best_opening, openings
from tenphases.engine.best_opening import best_of_first
from tenphases.engine.cards import DECK, WILD, format_cards
from tenphases.engine.hand import Hand
from tenphases.engine.kinds import Kind
from tenphases.engine.melds import read_opening
from tenphases.engine.openings import any_opening
from tenphases.rooms.limits import WEIGHED_OPENINGS

SEARCHES = {
    "whether there is one": lambda cards, phase, _: any_opening(Hand(cards), phase),
    "the one that a table lists": partial(best_of_first, WEIGHED_OPENINGS),
    "the best": best_opening,
}
GROUPS = [f"{kind}{size}" for kind in Kind for size in (2, 2, 2, 3, 3, 4, 5, 6)]


STEPS = 400


def random_phase(rng):
    return changed_phase(None, rng)


def changed_phase(phase, rng):
    while True:
        kept = [str(group) for group in phase.groups if rng.random() < 0.7] if phase else []
        groups = (kept + rng.choices(GROUPS, k=5))[: rng.randint(1, 5)]
        rng.shuffle(groups)
        if sum(int(group[-1]) for group in groups) <= 10:
            return Phase.parse("+".join(groups))


def random_table(rng):
    """The groups of up to six rivals."""
    rivals = [random_phase(rng) for _ in range(rng.choice([0, 0, 1, 2, 6]))]
    laid = [(next(openings(rng.sample(DECK, 11) + [WILD] * 4, p), None), p) for p in rivals]
    return [meld for move, phase in laid if move for meld in read_opening(move.groups, phase)]


def seconds(search, case):
    started = process_time()
    search(*case)
    return process_time() - started


def climb(search, rng):
    """Change a card, the phase or the table, and keep the change if the search is slower."""
    wilds = rng.randrange(6)
    slowest, case = 0.0, ([WILD] * wilds + rng.sample(DECK[:96], 11 - wilds), random_phase(rng), [])
    for _ in range(STEPS):
        cards, phase, melds = case
        roll = rng.random()
        if roll < 0.3:
            phase = changed_phase(phase, rng)
        elif roll < 0.45:
            melds = [meld for meld in melds + random_table(rng) if rng.random() < 0.7][:30]
        else:
            cards = [*rng.sample(cards, 10), rng.choice([*(Counter(DECK) - Counter(cards))])]
        other = cards, phase, melds
        if seconds(search, other) > slowest:
            again = min(seconds(search, other) for _ in range(2))
            if again > slowest:
                slowest, case = again, other
    cards, phase, melds = case
    table = " / ".join(f"{meld.kind} {meld}" for meld in melds)
    return slowest, f"{phase}: {format_cards(sorted(cards))}; on the table: {table or 'nothing'}"


def main():
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("--climbs", type=int, default=12, help="for each search; by default 12")
    climbs, rng = flags.parse_args().climbs, Random(1)
    for name, search in SEARCHES.items():
        slowest, case = max(climb(search, rng) for _ in range(climbs))
        print(f"{name:<28}{1000 * slowest:7.1f} ms  {case}", flush=True)


if __name__ == "__main__":
    main()
