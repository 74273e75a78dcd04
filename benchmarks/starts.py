"""How soon each command starts, and how soon each page can be tapped on a slow phone.

    python -m benchmarks.starts [--runs 5]

A command is timed beside a Python that does nothing. A page is opened with nothing cached, by a
Chromium whose CPU is slowed four times, on a link of 1.6 Mbit/s with a round trip of 150 ms.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from typer.main import get_command

from tenphases.cli import app
from tests.needs import ROOT
from tests.servers import Server
from tests.web.scenes import blundered_round, family, in_circle
from tests.web.stage import open_stage

RECORD = ROOT / "tests" / "fixtures" / "v1" / "classic.json"
SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
READY = """(selector) => new Promise((done) => {
    setInterval(() => document.querySelector(selector) && done(performance.now()), 10);
})"""


def seconds(*arguments):
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    subprocess.run([sys.executable, *arguments], stdin=quiet, stdout=quiet, stderr=quiet)
    return time.perf_counter() - began


def time_commands(folder, runs):
    database = folder / "games.db"

    def serve(_):
        began = time.perf_counter()
        with Server(database):
            return time.perf_counter() - began

    def command(*arguments):
        return lambda n: seconds("-m", "tenphases", *(str(a).format(n=n) for a in arguments))

    # Each does the least that it can: `play` meets the end of its input, and `join` a bad link.
    starts = {
        "serve": serve,
        "play": command("play", "Ann", "easy", "--file", folder / "save{n}.json"),
        "join": command("join", "nothing"),
        "replay": command("replay", RECORD),
        "simulate": command("simulate", "--games", 1, "--phases", "set3", "--workers", 1),
        "backup": command("backup", folder / "copy{n}.db", "--database", database),
        "site": command("site", folder / "site", "--pyodide", folder / "nothing"),
        "rooms": command("rooms", "list", "--database", database),
    }
    bare = median(seconds("-c", "") for _ in range(runs))
    print(f"bare Python: {1000 * bare:.0f} ms")
    for name in get_command(app).commands:
        took = median(map(starts[name], range(runs)))
        print(f"{name}: {1000 * took:.0f} ms, {took / bare:.0f} times")


def time_pages(folder, runs):
    with open_stage(folder) as stage:
        lobby, table = stage.table(["Ann"]), stage.table(["Ann", "Ben"]).start()
        pad = stage.api("POST", "pads", players=["Ann", "Ben"])
        circle, tokens = family(stage, "en")
        held = {table.code: table.tokens[1:], pad["code"]: [pad["token"]]}
        remember = {"tokens": held | in_circle(circle, tokens[0])["tokens"]}
        pages = {
            "the front page": ("/", ".door"),
            "an invitation": (lobby.path, "form"),
            "a table in play": (table.path, ".draw-pile.lit"),
            "a score pad": (f"/p/{pad['code']}", ".opened-mark"),
            "a circle": (f"/c/{circle}", ".member"),
            "looking back": (f"/look-back?table={blundered_round(stage, 'en').code}", ".slider"),
            "a big screen": (f"{table.path}/screen", "big-screen .name"),
        }
        for name, (path, selector) in pages.items():
            times = [page_seconds(stage, remember, path, selector) for _ in range(runs)]
            first, again = map(median, zip(*times, strict=True))
            print(f"{name}: {first:.1f} s, and {again:.1f} s with the files cached")


def page_seconds(stage, remember, path, selector):
    page = stage.visit("/healthz", remember=remember).page
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_LINK)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    times = []
    for _ in range(2):
        page.goto("/healthz"), page.goto(path, wait_until="commit")
        times.append(page.evaluate(READY, selector) / 1000)
    page.context.close()
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    for measure in (time_commands, time_pages):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), runs)


if __name__ == "__main__":
    main()
