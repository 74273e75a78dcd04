"""How long a circle takes to open, with 100 games and with 1,000.

    python -m benchmarks.circle_size

It starts a private PostgreSQL server, whose programs must be installed.
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.server.circles import new_circle, pad_won_by
from tests.server.postgres import Postgres, find_postgres
from tests.servers import Server

SIZES = (100, 1_000)
RESTARTS, OPENINGS = 9, 30


def filled(server, games):
    founder, *_ = new_circle(server, *"ABCDEF")
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: pad_won_by(founder, [*range(6)], n % 6), range(games)))
    return founder


def milliseconds_to_open(member):
    start = time.perf_counter()
    member.call("GET").raise_for_status()
    return 1000 * (time.perf_counter() - start)


def report(name, database):
    with Server(database, "--limit-factor", "10") as server:
        warm_up, circles = filled(server, 1), {size: filled(server, size) for size in SIZES}
        first, later, changed = ({size: [] for size in SIZES} for _ in range(3))
        for _ in range(RESTARTS):
            server.restart(), warm_up.sees()
            for times in (first, *[later] * OPENINGS):
                for size, member in circles.items():
                    times[size].append(milliseconds_to_open(member))
            for size, member in circles.items():
                pad_won_by(member, [0, 1], 0)
                changed[size].append(milliseconds_to_open(member))
    for size in SIZES:
        medians = (statistics.median(times[size]) for times in (first, later, changed))
        line = "after a restart {:.1f} ms, again {:.1f} ms, after a new result {:.1f} ms"
        print(f"{name}, {size} games: {line.format(*medians)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        report("SQLite", Path(folder, "circles.db"))
    if not (programs := find_postgres()):
        raise SystemExit("PostgreSQL is not installed.")
    with Postgres(programs) as postgres:
        report("PostgreSQL", postgres.new_database())
