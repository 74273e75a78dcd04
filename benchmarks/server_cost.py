"""The CPU time of a move, on this server and on another release's, side by side.

    python -m benchmarks.server_cost OTHER_CHECKOUT/src [--tables 1000] [--turns 8]

The servers hold the tables of `server_load`, and take short turns under its two loads, so that
a machine whose speed drifts favours neither. Each release's moves are sent as its page sends them.
A third server, of this release, gets them as a script would, by HTTP.
"""

import argparse
import asyncio
import gc
import random
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import psutil
import uvicorn

from benchmarks.server_load import SEATS, allow_open_files, flat_out, seated, steady, usage
from tests.servers import Server

LOADS = {"flat out": partial(flat_out, passes=3), "steady": partial(steady, seconds=4)}


async def compare(servers, count, turns):
    tables = {
        name: await seated(server, count, random.Random(1), by_http)
        for name, (server, by_http) in servers.items()
    }
    gc.disable()
    moves, seconds = Counter(), Counter()
    for _ in range(turns):
        for load, run in LOADS.items():
            for name, (server, _) in servers.items():
                process = psutil.Process(server.process.pid)
                before = usage(process)[0]
                moves[load, name] += len(await run(tables[name]))
                seconds[load, name] += usage(process)[0] - before
    for load, name in moves:
        rate, others = (moves[load, each] / seconds[load, each] for each in (name, "other"))
        print(f"{load}, {name}: {rate:.0f} moves a CPU-second, {rate / others:.2f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", help="the other release's src folder")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--turns", type=int, default=8)
    options = parser.parse_args()
    allow_open_files(3 * options.tables * (SEATS + 1) + 100)
    flags, env = ("--limit-factor", "100"), {"PYTHONPATH": options.source}
    routes = Path(options.source, "tenphases", "web", "routes.js")
    other_uses_http = not routes.exists() or "SOCKET_CALLS" not in routes.read_text("utf-8")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "this.db"), *flags) as this,
        Server(Path(folder, "other.db"), *flags, env=env) as other,
        Server(Path(folder, "http.db"), *flags) as by_http,
        asyncio.Runner(loop_factory=uvicorn.Config("").get_loop_factory()) as runner,
    ):
        servers = {
            "this": (this, False),
            "other": (other, other_uses_http),
            "this by HTTP": (by_http, True),
        }
        runner.run(compare(servers, options.tables, options.turns))


if __name__ == "__main__":
    main()
