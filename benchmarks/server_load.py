"""One server on SQLite under a steady load of four-seat tables, with a socket for every seat.

    python -m benchmarks.server_load [--tables 1000] [--seconds 60] [--http]

The tables first play flat out into the middle of a game. Then moves are sent at random moments,
half a move a second for each table. A move's delay runs from the moment at which it was due, not
from when it was sent, until the last of its four sockets has it. A move is sent as the page sends
it, over its seat's socket, or with `--http` as a request.
"""

import argparse
import asyncio
import gc
import random
import tempfile
import time
from pathlib import Path

import orjson
import psutil
import uvicorn
from websockets.asyncio.client import connect

from tests.servers import Server

SEATS = 4
MOVES_A_SECOND_FOR_EACH_TABLE = 0.5
PLAYING_FLAT_OUT_AT_ONCE = 100


class Table:
    """Four players. They speak HTTP by hand, as a full client would outweigh the server."""

    def __init__(self, port, rng, by_http):
        self.port, self.rng, self.by_http = port, rng, by_http
        self.connections = [None] * SEATS
        self.seen = [None] * SEATS
        self.lock = asyncio.Lock()
        self.arrived = asyncio.Event()
        self.awaited_version = 0

    async def sit_down(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        made = await self.post("/api/tables", {"name": "Аня"})
        self.path, self.tokens = f"/api/tables/{made['code']}", [made["token"]]
        for name in ("Boris", "Вера", "Dan"):
            self.tokens.append((await self.post(f"{self.path}/seats", {"name": name}))["token"])
        self.awaited_version = (await self.post(f"{self.path}/start", {}, seat=0))["version"]
        self.sockets = [asyncio.create_task(self.follow(seat)) for seat in range(SEATS)]
        await self.arrived.wait()

    async def follow(self, seat):
        url = f"ws://127.0.0.1:{self.port}{self.path}/live"
        async with connect(url, compression=None, ping_interval=None, proxy=None) as socket:
            await socket.send(orjson.dumps({"token": self.tokens[seat]}), text=True)
            self.connections[seat] = socket
            while True:
                table = orjson.loads(await socket.recv(decode=False))["table"]
                self.seen[seat] = table["version"], table["ply"], table["legal"]
                if all(seen and seen[0] >= self.awaited_version for seen in self.seen):
                    self.arrived.set()

    async def post(self, path, body, seat=None):
        content = orjson.dumps(body)
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(content)}\r\n"
        if seat is not None:
            head += f"Authorization: Bearer {self.tokens[seat]}\r\n"
        self.writer.write(f"{head}Content-Type: application/json\r\n\r\n".encode() + content)
        reply = await self.reader.readuntil(b"\r\n\r\n")
        length = int(reply.partition(b"content-length: ")[2].partition(b"\r")[0])
        content = await self.reader.readexactly(length)
        if not reply.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path}: {content.decode()}")
        return orjson.loads(content)

    async def move(self, due):
        """Open or hit if possible, else anything legal. Returns the delay."""
        async with self.lock:
            seat = next(seat for seat, seen in enumerate(self.seen) if seen[2])
            version, ply, legal = self.seen[seat]
            move = legal[0] if legal[0].startswith(("open", "hit")) else self.rng.choice(legal)
            self.awaited_version = version + 1
            self.arrived.clear()
            request = {"move": move, "ply": ply}
            if self.by_http:
                await self.post(f"{self.path}/moves", request, seat)
            else:
                call = {"type": "call", "id": ply, "name": "make_move", "request": request}
                await self.connections[seat].send(orjson.dumps(call), text=True)
            await self.arrived.wait()
            return time.perf_counter() - due


def usage(process):
    """CPU seconds and resident megabytes, with the worker processes."""
    family = [process, *process.children(recursive=True)]
    cpu = sum(sum(each.cpu_times()[:2]) for each in family)
    return cpu, sum(each.memory_info().rss for each in family) / 1e6


async def seated(server, count, rng, by_http):
    tables = [Table(server.port, rng, by_http) for _ in range(count)]
    for start in range(0, count, 20):
        await asyncio.gather(*(table.sit_down() for table in tables[start : start + 20]))
    return tables


async def flat_out(tables, passes):
    delays = []
    for _ in range(passes):
        for start in range(0, len(tables), PLAYING_FLAT_OUT_AT_ONCE):
            playing = tables[start : start + PLAYING_FLAT_OUT_AT_ONCE]
            delays += await asyncio.gather(*(table.move(time.perf_counter()) for table in playing))
    return delays


async def steady(tables, seconds):
    rng, sent = tables[0].rng, []
    due = began = time.perf_counter()
    while due < began + seconds:
        due += rng.expovariate(len(tables) * MOVES_A_SECOND_FOR_EACH_TABLE)
        await asyncio.sleep(max(due - time.perf_counter(), 0))
        sent.append(asyncio.create_task(rng.choice(tables).move(min(due, time.perf_counter()))))
    return await asyncio.gather(*sent)


async def measure(server, count, seconds, warm_up, by_http):
    process = psutil.Process(server.process.pid)
    tables = await seated(server, count, random.Random(1), by_http)
    gc.disable()  # the generator's own pauses are not the server's

    cpu, began = usage(process)[0], time.perf_counter()
    moves, took = len(await flat_out(tables, warm_up)), time.perf_counter() - began
    print(f"{count} tables, {count * SEATS} sockets")
    print(f"flat out: {moves / took:.0f} moves a second, ", end="")
    print(f"{moves / (usage(process)[0] - cpu):.0f} a CPU-second")

    cpu, began = usage(process)[0], time.perf_counter()
    delays = sorted(1000 * delay for delay in await steady(tables, seconds))
    took, (cpu_after, megabytes) = time.perf_counter() - began, usage(process)
    print(f"steady:   {len(delays) / took:.0f} moves a second, ", end="")
    print(f"{len(delays) / (cpu_after - cpu):.0f} a CPU-second")
    print(f"delay:    median {delays[len(delays) // 2]:.1f} ms, ", end="")
    print(f"p99 {delays[len(delays) * 99 // 100]:.1f} ms, worst {delays[-1]:.1f} ms")
    print(f"memory:   {megabytes:.0f} MB, {process.memory_info().rss / 1e6:.0f} without workers")
    if any(socket.done() for table in tables for socket in table.sockets):
        raise RuntimeError("A socket was lost.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--warm-up", type=int, default=60, help="moves at each table")
    parser.add_argument("--http", action="store_true", help="send the moves as requests")
    options = parser.parse_args()
    allow_open_files(options.tables * (SEATS + 1) + 100)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "load.db"), "--limit-factor", "100") as server,
        asyncio.Runner(loop_factory=uvicorn.Config("").get_loop_factory()) as runner,
    ):
        runner.run(measure(server, options.tables, options.seconds, options.warm_up, options.http))


def allow_open_files(count):
    try:
        import resource
    except ImportError:
        return
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, count), most))


if __name__ == "__main__":
    main()
