"""The CPU time of a review, here and in another release, side by side.

    python -m benchmarks.review_speed OTHER_CHECKOUT/src [--games 30]

Each release has a process of its own, which starts with nothing worked out. They take turns, one
game of ten phases and four seats at a time, so that a machine whose speed drifts favours neither.
"""

import argparse
import json
import os
import subprocess
import sys
from random import Random
from statistics import fmean

from tenphases import simulate
from tenphases.bots import LEVELS

_REVIEWER = """
import json, sys, time
from tenphases import Game
try:
    from tenphases import review
except ImportError:
    from tenphases.lab.review import review
for line in sys.stdin:
    record, *seat = json.loads(line)
    game, began = Game.from_record(record), time.process_time()
    review(game, *seat)
    print(time.process_time() - began, flush=True)
"""


def reviewer(source=None):
    """Start a process, and return a function that has it review a record."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | ({"PYTHONPATH": source} if source else {})
    process = subprocess.Popen([sys.executable, "-c", _REVIEWER], env=env, **pipes)

    def seconds(*arguments):
        print(json.dumps(arguments), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", help="the other release's src folder")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1618)
    flags = parser.parse_args()
    other, this, one_seat, times = reviewer(flags.source), reviewer(), reviewer(), []
    for seed in range(flags.seed, flags.seed + flags.games):
        random = Random(seed)
        levels, rules = random.choices(list(LEVELS), k=4), random.choice(["home", "classic"])
        record = simulate(levels, 1, seed, rules=rules, records=True).rows[0]["record"]
        times.append((other(record), this(record), one_seat(record, 0)))
    others, *ours = zip(*times, strict=True)
    print(f"other:    {fmean(others):.2f} s a game, the first {others[0]:.2f} s")
    for name, found in zip(("this:", "one seat:"), ours, strict=True):
        print(f"{name:10}{fmean(found):.2f} s a game, the first {found[0]:.2f} s: ", end="")
        print(f"{sum(others) / sum(found):.1f} times as quick")


if __name__ == "__main__":
    main()
