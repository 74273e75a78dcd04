"""What one address can do to everyone else: with its dearest calls, and with sockets never read.

    python -m benchmarks.neighbours [--seconds 8] [--source OTHER_CHECKOUT/src]

Four callers repeat one call, while another table's player reads that table. Then watchers of a
long pad read nothing while it changes, on a server whose memory is capped. It needs Linux.
"""

import argparse
import base64
import os
import resource
import socket
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from statistics import fmean, median

import httpx
import psutil

from tests.server.circles import new_circle
from tests.server.people import new_game, new_pad
from tests.servers import Server

CALLERS = 4
CAP_BYTES = 400_000_000
"""Of data, above what the server has when the watchers come."""


def long_pad(server):
    pad = new_pad(server, [f"Player {n}" for n in range(12)], "classic")
    for n in range(1, 201):
        pad.ok("PUT", f"/rounds/{n}", {"results": [{"opened": False, "points": 55}] * 12})
    return pad


def dear_calls(server):
    """Return, by name, what makes one call given its number."""
    pad, (ann, *_) = long_pad(server), new_circle(server, "Ann", "Ben")
    for _ in range(900):
        ann.ok("POST", "/pads", {"members": [0, 1]})
    rules = {"rules": {"phases": "a:\n" * 3300}}

    def correct(n):
        results = [{"opened": False, "points": 5 * (n % 40)}] * 12
        return pad.call("PUT", "/rounds/1", {"results": results})

    return {
        "a plain GET": lambda _: server.call("GET", "/api/about"),
        "the longest list of phases": lambda _: server.call("POST", "/api/rules", rules),
        "a long pad's export": lambda _: pad.call("GET", "/export.csv"),
        "its summary": lambda _: pad.call("POST", "/summary", {"tokens": []}),
        "a correction of its first round": correct,
        "a change in a circle of 900 games": lambda n: ann.call("PATCH", "", {"name": f"N{n}"}),
    }


def delays(server, table, seconds):
    found, end = [], time.monotonic() + seconds
    headers = {"X-Forwarded-For": "10.0.0.2"}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False) as http:
        while (began := time.monotonic()) < end:
            http.get(f"/api/tables/{table}").raise_for_status()
            found.append(time.monotonic() - began)
            time.sleep(0.02)
    return found


def repeat(call, numbers, end):
    while time.monotonic() < end:
        call(next(numbers))


def disturb(server, seconds):
    table, calls = new_game(server)[0].code, dear_calls(server)
    idle = delays(server, table, seconds)
    print(f"idle: {1000 * median(idle):.1f} ms")
    for name, call in calls.items():
        with ThreadPoolExecutor(CALLERS) as threads:
            numbers, end = count(), time.monotonic() + seconds
            for _ in range(CALLERS):
                threads.submit(repeat, call, numbers, end)
            found = delays(server, table, seconds)
        ratios = median(found) / median(idle), fmean(found) / fmean(idle)
        print(f"{name}: median {ratios[0]:.1f} times idle, mean {ratios[1]:.1f}", flush=True)


def never_reading(server, pad):
    reader = socket.socket()
    reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    reader.connect(("127.0.0.1", server.port))
    reader.sendall(
        f"GET /api/pads/{pad.code}/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
        "Sec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    reader.recv(1024)
    reader.sendall(bytes([0x81, 0x82, 0, 0, 0, 0]) + b"{}")
    return reader


def fill(server, watchers):
    process = psutil.Process(server.process.pid)
    pads = [long_pad(server) for _ in range(0, watchers, 100)]
    before = most = process.memory_info().rss
    process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + CAP_BYTES,) * 2)
    with ExitStack() as readers:
        for n in range(watchers):
            readers.enter_context(never_reading(server, pads[n // 100]))
        for n in range(70):
            for pad in pads:
                pad.ok("PATCH", "/players/0", {"name": f"Name {n}"})
            most = max(most, process.memory_info().rss)
    print(f"{watchers} watchers who never read: from {before / 1e6:.0f} to {most / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--source", help="another release's src folder")
    flags = parser.parse_args()
    env = {"PYTHONPATH": flags.source} if flags.source else {}
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder, "calls.db"), env=env) as server:
            disturb(server, flags.seconds)
        for watchers in (20, 400):
            with Server(Path(folder, f"{watchers}.db"), "--limit-factor", "10", env=env) as server:
                fill(server, watchers)


if __name__ == "__main__":
    main()
