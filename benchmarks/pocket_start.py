"""What the pocket edition downloads, and how soon it plays, beside a bare Pyodide in the same run.

    python -m benchmarks.pocket_start [--runs 7]

Chromium is started afresh for every visit. A later visit opens a link to a game in its eighth
round, with the file host stopped; the clock runs until the page shows the answer to a pick-up.
The bare start is the npm package's `loadPyodide()` in a worker, with its files in the HTTP cache.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tenphases.pocket.runtime import runtime_files
from tests.needs import PYODIDE
from tests.pocket.sites import FileHost, Phone, seeded_site
from tests.server.people import eventually

BARE_PAGE = """<script>new Worker("worker.js", {type: "module"}).onmessage = () =>
    { window.times = {ready: performance.now()} }</script>"""
BARE_WORKER = """import {loadPyodide} from "./pyodide.mjs";
loadPyodide().then((pyodide) => postMessage(pyodide.runPython("1")));"""
PICK_UP = """{ const times = {};
new MutationObserver(() => {
    if (document.querySelector(".door")) times.front ??= performance.now();
    const pile = document.querySelector(".draw-pile.lit");
    if (pile && !times.hand) { times.hand = performance.now(); pile.click(); }
    if (times.hand && document.querySelector(".fresh")) times.ready ??= performance.now();
    if (times.ready || times.front) window.times = times;
}).observe(document, {subtree: true, childList: true}) }"""


def timed(phone, url):
    phone.restart().context.add_init_script(PICK_UP)
    time.sleep(2)  # for the browser's own start to finish
    tab = phone.open(url)
    wait = "new Promise((done) => setInterval(() => window.times && done(window.times), 100))"
    return tab, tab.page.evaluate(wait)


def play_to_a_pick_up(tab, code, token, rounds):
    while True:
        table = eventually(lambda: tab.call("show_table", token, code=code), lambda t: t["legal"])
        if table["round"] >= rounds and table["stage"] == "draw":
            return
        move = tab.call("give_hint", token, code=code)["move"]
        tab.call("make_move", token, code=code, move=move, ply=table["ply"])


def measure(chromium, folder, runs):
    with FileHost(folder / "site") as host, FileHost(folder / "bare") as bare:
        host.publish(seeded_site(runtime_files(PYODIDE)))
        shutil.copytree(PYODIDE, bare.folder)
        bare.publish({"index.html": BARE_PAGE.encode(), "worker.js": BARE_WORKER.encode()})
        phone = Phone(chromium, folder / "profile", host.url).start()
        tab, first = timed(phone, host.url)
        tab.sees("pocket.offline.ready")
        print(f"first visit: {sum(size for _, size in host.sent) / 1e6:.2f} MB,", end=" ")
        print(f"the front page in {first['front']:.0f} ms")
        host.stop()
        tab = phone.restart().open()  # one in which nothing picks up by itself
        tab.sees("tagline")
        code = tab.new_game(bots=["normal"] * 2)
        tab.within("phone/cache.js", f"({{cache}}) => cache.update('{code}', {{seen: 99}})")
        tab.within("core/redraw.js", "({redraw}) => redraw()")
        token = tab.token(code)
        play_to_a_pick_up(tab, code, token, rounds=8)
        usage = tab.page.evaluate("navigator.storage.estimate()")["usage"]
        print(f"stored: {usage / 1e6:.0f} MB, with a game of {len(tab.stored_moves(code))} moves")

        timed(phone, bare.url)
        ours, theirs = [], []
        for _ in range(runs):
            theirs.append(timed(phone, bare.url)[1]["ready"])
            tab, times = timed(phone, f"{host.url}#/t/{code}")
            ours.append(times["ready"])
            play_to_a_pick_up(tab, code, token, rounds=0)
        phone.close()
    for name, times in (("bare Pyodide", theirs), ("a later visit", ours)):
        print(f"{name}: median {median(times):.0f} ms, {min(times):.0f} to {max(times):.0f}")
    print(f"ratio: {median(ours) / median(theirs):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        measure(playwright.chromium, Path(folder), parser.parse_args().runs)


if __name__ == "__main__":
    main()
