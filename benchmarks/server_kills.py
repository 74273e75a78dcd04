"""Kill a loaded server a hundred times on each database, and check every answered move.

    python -m benchmarks.server_kills [--kills 100] [--only sqlite|postgres]

It starts a private PostgreSQL server, whose programs must be installed.
"""

import argparse
import tempfile
from pathlib import Path

from tests.server.kills import survive_kills
from tests.server.postgres import Postgres, find_postgres


def report(name, database, kills):
    answered, stored = survive_kills(database, kills, seed=1)
    print(f"{name}: {kills} kills, {answered} answered moves and {stored - answered} by bots;")
    print("  none lost or doubled", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--only", choices=["sqlite", "postgres"])
    options = parser.parse_args()
    if options.only != "postgres":
        with tempfile.TemporaryDirectory() as folder:
            report("SQLite", Path(folder, "kills.db"), options.kills)
    if options.only != "sqlite":
        if not (programs := find_postgres()):
            raise SystemExit("PostgreSQL is not installed.")
        with Postgres(programs) as postgres:
            report("PostgreSQL", postgres.new_database(), options.kills)


if __name__ == "__main__":
    main()
