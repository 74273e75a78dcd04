"""How long a circle of 30 takes to open, with 100 games and with nearly the most, 10,000.

    python -m benchmarks.circle_size

It starts a private PostgreSQL server, whose programs must be installed.
"""

import statistics
import tempfile
import time
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from tenphases.server.store.database import locate, open_database
from tenphases.server.store.schema import listings, rooms
from tests.server.circles import new_circle, pad_won_by
from tests.server.postgres import Postgres, find_postgres
from tests.servers import Server

SIZES = (100, 1_000, 9_990)
MEMBERS, PLAYERS, PLAYED = 30, 6, 10
RESTARTS, OPENINGS = 5, 20


def play_ten_phases(founder, members, rng):
    pad = replace(founder, kind="pads", **founder.ok("POST", "/pads", {"members": members}))
    seats, seen = range(PLAYERS), pad.sees()
    for number in count(1):
        openers = rng.sample(seats, PLAYERS // 2)
        first = max(openers, key=[each["phase"] for each in seen["standings"]].__getitem__)
        results = [{"opened": seat in openers} for seat in seats]
        seen = pad.ok("PUT", f"/rounds/{number}", {"results": results, "first": first})
        if seen["winner"] is not None:
            return


def filled(server, database, games):
    """Play a few games, and copy their rows of the index, which is all that a circle reads."""
    founder, *_ = new_circle(server, *(f"Member {n}" for n in range(MEMBERS)))
    rng = Random(games)
    for n in range(PLAYED):
        play_ten_phases(founder, [(3 * n + seat) % MEMBERS for seat in range(PLAYERS)], rng)
    engine = open_database(locate(str(database)))
    with engine.begin() as connection:
        is_played = listings.c.circle == founder.sees()["id"]
        for table in (rooms, listings):
            codes = listings.select().with_only_columns(listings.c.code).where(is_played)
            rows = connection.execute(table.select().where(table.c.code.in_(codes))).mappings()
            copies = range(games // PLAYED - 1)
            added = [{**row, "code": f"{row['code']}-{n}"} for row in rows for n in copies]
            connection.execute(table.insert(), added)
    engine.dispose()
    return founder


def milliseconds_to_open(member, path=""):
    start = time.perf_counter()
    member.call("GET", path).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def report(name, database):
    with Server(database, "--limit-factor", "100") as server:
        warm_up, *founders = (filled(server, database, size) for size in (20, *SIZES))
        circles = dict(zip(SIZES, founders, strict=True))
        first, later, changed, personal = ({size: [] for size in SIZES} for _ in range(4))
        for _ in range(RESTARTS):
            server.restart(), warm_up.sees()
            for times in (first, *[later] * OPENINGS):
                for size, member in circles.items():
                    times[size].append(milliseconds_to_open(member))
            for size, member in circles.items():
                pad_won_by(member, [0, 1], 0)
                changed[size].append(milliseconds_to_open(member))
                personal[size].append(milliseconds_to_open(member, "/members/0/results"))
    for size in SIZES:
        medians = (statistics.median(times[size]) for times in (first, later, changed, personal))
        line = "after a restart {:.0f}, again {:.0f}, after a new result {:.0f}, a member's {:.0f}"
        print(f"{name}, {size} games, in ms: {line.format(*medians)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        report("SQLite", Path(folder, "circles.db"))
    if not (programs := find_postgres()):
        raise SystemExit("PostgreSQL is not installed.")
    with Postgres(programs) as postgres:
        report("PostgreSQL", postgres.new_database())
