"""Every operation's cost in moves, at a server and in the pocket edition, at two sizes.

    python -m benchmarks.operations [--runs 3] [--only server|pocket]

It prints the table of operations in `docs/programming/figures.md`, and fails if a declared
operation has not been called.
"""

import argparse
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.operations.hosts import AtAServer, InThePocket
from benchmarks.operations.scenarios import LARGE, USUAL, call_everything
from tenphases.pocket.runtime import runtime_files
from tenphases.rooms import limits
from tenphases.rooms.operations import OPERATIONS
from tests.needs import PYODIDE
from tests.pocket.sites import FileHost, Phone, seeded_site
from tests.servers import Server

HELD, TOOK = range(2)


@contextmanager
def server(folder):
    with Server(folder / "games.db", "--limit-factor", "100") as running:
        yield lambda: AtAServer(running)


@contextmanager
def pocket(folder):
    with sync_playwright() as playwright, FileHost(folder / "site") as host:
        host.publish(seeded_site(runtime_files(PYODIDE)))
        phone = Phone(playwright.chromium, folder / "profile", host.url).start()
        tab = phone.installed()
        yield lambda: InThePocket(tab)
        phone.close()


def measured(new_caller, size, runs):
    """Return each operation's median seconds, held and taken, over the runs' last calls."""
    found = {name: [] for name in OPERATIONS}
    for _ in range(runs):
        call_everything(ask := new_caller(), size)
        for name, calls in found.items():
            if not ask.times[name]:
                raise SystemExit(f"No scenario calls {name}.")
            calls += ask.times[name][-100 if name == "make_move" else -1 :]
    return {name: [*map(median, zip(*calls, strict=True))] for name, calls in found.items()}


def columns(host, runs):
    """Return a host's figures by title: for each operation, at the usual size and the large."""
    with tempfile.TemporaryDirectory() as folder, host(Path(folder)) as new_caller:
        time.sleep(limits.SOCKET_GRACE_SECONDS)  # until then, nobody counts as away
        measured(new_caller, USUAL, 1)  # so that its workers and caches are warm
        sizes = measured(new_caller, USUAL, runs), measured(new_caller, LARGE, runs)
    titles = {HELD: "loop", TOOK: "answer"} if host is server else {TOOK: "pocket"}
    for kind, title in titles.items():
        move = sizes[0]["make_move"][kind]
        print(f"A move, {title}: {1000 * move:.2f} ms", flush=True)
        for size, named in zip(sizes, ("usual", "large"), strict=True):
            yield f"{title}, {named}", {name: each[kind] / move for name, each in size.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=["server", "pocket"])
    flags = parser.parse_args()
    hosts = [host for host in (server, pocket) if flags.only in (None, host.__name__)]
    table = {title: column for host in hosts for title, column in columns(host, flags.runs)}
    print(f"| operation | {' | '.join(table)} |")
    print("|---" * (len(table) + 1) + "|")
    first = next(iter(table.values()))
    for name in sorted(OPERATIONS, key=first.get, reverse=True):
        cells = [f"{column[name]:.{int(column[name] < 9.95)}f}" for column in table.values()]
        print(f"| `{name}` | {' | '.join(cells)} |")


main()
