"""One visit, and then no network: games, pads, a restart of the browser, and a new release."""

import gzip
import json
import os
import re

import pytest
from playwright.sync_api import expect

from tenphases import Game, simulate
from tests.pocket.sites import seeded_site
from tests.server.people import eventually
from tests.web import apple
from tests.web.playing import bot_game, follow_guide, step, tap
from tests.web.storage import seeding_script
from tests.web.test_pad import finish
from tests.workbooks import workbook_rows

LONG = {"phases": ["set8"]}


def test_a_whole_game_after_a_restart_with_the_file_host_stopped(phone, host):
    host.stop()
    me = phone.open()
    me.page.evaluate(
        seeding_script({"name": "Ann", "bot-game": bot_game("set3+set3", "set3+run4")})
    )
    me.tap("door.alone"), me.tap("start")
    me.page.wait_for_url("**#/t/*")
    code = me.page.url[-6:]
    me.call("change_table", me.token(code), code=code, settings={"pace": "instant"})
    while step(me, tap):
        pass

    game = Game.from_record(me.call("show_record", code=code))
    assert game.standings[game.winner].phase == 2
    me.sees_winner(game.players[game.winner])
    me.tap("look_back"), me.page.reload()
    expect(me.page.locator(".accuracy h2")).to_be_visible()
    with me.page.expect_download() as download:
        me.tap("save_record")
    me.page.go_back(), me.tap("rematch")
    expect(me.page.locator(".hand .card")).to_have_count(10)
    me.page.goto(host.url), me.tap("menu"), me.tap("open_record")
    me.page.get_by_label("Open a record").set_input_files(download.value.path())
    expect(me.page.locator(".replay-hand .face")).to_have_count(20)


def test_the_guided_game_and_the_deal_of_the_day_with_the_file_host_stopped(phone, host):
    def hurry():
        me.page.wait_for_url("**#/t/*")
        code = me.page.url[-6:]
        me.call("change_table", me.token(code), code=code, settings={"pace": "instant"})
        return code

    host.stop()
    me = phone.open()
    me.tap("guided"), hurry(), follow_guide(me), me.sees("guided.done")
    me.page.clock.set_fixed_time("2026-12-29T12:00:00Z")
    me.tap("home"), me.tap("door.alone"), me.tap("daily"), me.tap("start")
    code = hurry()
    me.call("hand_to_bot", me.token(code), code=code, seat_id=0)
    line = me.page.get_by_label(me.words("daily.share")).input_value()
    assert "with a bot’s help" in line and "The expert’s par: " in line

    me.page.evaluate("localStorage.clear()"), me.page.goto(host.url)
    expect(me.finished().locator(".door")).to_have_count(1)
    me.tap("close"), me.tap("close"), me.tap("door.alone"), me.tap("daily")
    expect(me.page.get_by_label(me.words("daily.share"))).to_have_value(line)


def test_an_iphones_pad_to_its_winner_with_the_host_stopped_during_the_first_visit(new_phone, host):
    new_phone.restart(user_agent=apple.IPHONE)
    new_phone.context.add_init_script(apple.HOME_SCREEN + apple.SHARE_MENU)
    me = new_phone.installed()
    assert me.modules_with_gc() == 0
    assert sum(size for _, size in host.sent) < 8_000_000
    host.stop()
    me.tap("door.pad")
    for number, name in enumerate(["Ann", "Боря"], 1):
        me.page.get_by_label(f"Player {number}").fill(name)
    me.tap("start")
    for number in range(1, 11):
        finish(me, number, "Боря")
        if number == 5:
            me.sees("pad.confirm", number=6)
            me.page.evaluate("localStorage.clear()"), me.page.reload()
    me.sees("wins", name="Боря")
    me.tap("menu")
    expect(me.page.locator(".menu .button")).to_have_text(
        [me.words("pad.players"), me.words("pad.export"), "Русский", me.words("delete_game")]
    )
    me.tap("pad.export")
    name, content = apple.shared_file(me.page)
    assert name.endswith(".xlsx")
    assert ("Боря", 10, 10, "yes", "yes") in workbook_rows(content)
    me.page.get_by_role("button", name="Русский").tap()
    expect(me.page.locator("html")).to_have_attribute("lang", "ru")


def is_waiting(tab):
    return tab.page.evaluate("navigator.serviceWorker.getRegistration().then((r) => !!r.waiting)")


def look_for_a_release(tab):
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_new_release_installs_whole_and_waits_until_no_game_is_open(phone, host, runtime):
    me = phone.installed()
    old, code = me.release(), me.new_game(bots=["easy"], rules=LONG)
    step(me, tap)
    renumbering = b"\nfrom tenphases import version\nversion.__version__ = 'next'"
    host.publish(seeded_site(runtime, renumbering))
    host.cut, host.sent = "tenphases.zip", []
    look_for_a_release(me)
    eventually(lambda: sum("tenphases.zip" in path for path, _ in host.sent) >= 2)
    eventually(
        lambda: me.page.evaluate(
            "navigator.serviceWorker.getRegistration().then(r => !r.installing)"
        )
    )
    assert not is_waiting(me)

    host.cut = None
    look_for_a_release(me)
    eventually(lambda: is_waiting(me))
    assert not [path for path, _ in host.sent if "pyodide" in path]
    host.stop()
    step(me, tap), me.page.reload(), step(me, tap)
    other = phone.open()
    other.sees("pocket.offline.ready")
    assert (me.release(), other.release()) == (old, old)
    assert me.call("describe_server")["version"] != "next"
    other.page.close()

    moves = me.stored_moves(code)
    # As a page of the old release would, that was still loading when the new worker took over.
    old_file = f"fetch('app-{old}/pad/pad-page.js', {{cache: 'no-store'}})"
    me.page.add_init_script(f"window.isServed = {old_file}.then(({{ok}}) => ok, () => false)")
    me.tap("menu")
    me.button("home").tap()
    expect(me.page.locator("html")).not_to_have_attribute("data-release", old)
    assert me.page.evaluate("isServed")
    me.sees("pocket.offline.ready")
    assert me.call("describe_server")["version"] == "next"
    assert [name[-12:] for name in me.page.evaluate("caches.keys()")] == [me.release()]
    me.page.locator(".game-list .door").tap()
    step(me, tap)
    assert me.stored_moves(code)[: len(moves)] == moves


def test_a_release_during_the_first_visit_is_changed_to_before_it_is_called_ready(
    new_phone, host, runtime
):
    held = []
    new_phone.context.route("**/pocket/python.json", lambda route: held.append(route), times=1)
    me = new_phone.open()
    me.sees("tagline")
    old, files = me.release(), seeded_site(runtime, b"\n# the next")
    for name in files.keys() - {".nojekyll"}:  # the old files are still there, as in a host's cache
        (host.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (host.folder / name).write_bytes(files[name])
    eventually(lambda: me.page.wait_for_timeout(1) or held)[0].continue_()
    me.sees("pocket.offline.ready")
    assert me.release() != old


def test_later_starts_resume_from_a_snapshot_and_survive_a_spoilt_one(phone):
    def snapshot_size():
        return me.page.evaluate(f"caches.match('{url}').then(async (r) => (await r?.blob())?.size)")

    def has_resumed():
        warnings.clear()
        me.page.reload()
        tokens.add(me.call("make_pad", players=["A", "B"])["token"])
        return not any("snapshot" in line for line in warnings)

    me, warnings, tokens = phone.installed(), [], set()
    me.page.on("console", lambda line: warnings.append(line.text))
    url = f"app-{me.release()}/pocket/snapshot"
    eventually(snapshot_size)
    assert has_resumed() and has_resumed()
    spoil = (
        f"caches.keys().then(async ([c]) => (await caches.open(c)).put('{url}', new Response('x')))"
    )
    me.page.evaluate(spoil)
    assert not has_resumed()
    eventually(snapshot_size, lambda size: size > 1)
    assert has_resumed()
    assert len(tokens) == 4, "a snapshot must not repeat its randomness"
    assert me.modules_with_gc() == 2, "or the tests of an iPhone and an iPad would count nothing"


def test_a_load_that_is_cut_short_says_so_and_can_be_tried_again(new_phone, host):
    for cut, sentence in [
        ("app.js|asm.bin", "If nothing happens"),
        ("asm.bin", "did not finish loading"),
    ]:
        host.cut = cut
        me = new_phone.open()
        expect(me.page.get_by_text(sentence)).to_be_visible()
    me.sees("tagline")
    host.cut = None
    me.page.get_by_role("button", name="Try again").tap()
    me.sees("pocket.offline.ready")


@pytest.mark.parametrize("name", ["python.json", "pyodide.asm.bin"])
def test_wrong_bytes_that_the_browser_has_cached_are_fetched_again(new_phone, host, name):
    (file,) = host.folder.rglob(name)
    whole = file.read_bytes()
    file.write_bytes(bytes(len(whole)))
    os.utime(file, (0, 0))  # a browser trusts its copy of so old a file without asking
    me = new_phone.open()
    me.sees("pocket.failed.download")
    file.write_bytes(whole)
    me.page.get_by_role("button", name="Try again").tap()
    me.sees("pocket.offline.ready")


def test_the_front_page_comes_first_and_the_last_tap_while_loading_counts(new_phone):
    held = []
    new_phone.context.route("**/pyodide.asm.bin", lambda route: held.append(route))
    me = new_phone.open()
    expect(me.page.get_by_role("progressbar")).to_have_text(re.compile(r"… [1-9]\d%"))
    me.tap("door.pad"), me.tap("door.here"), me.tap("door.pad")
    held[0].continue_()
    me.sees("pad.order")
    expect(me.page.get_by_role("progressbar")).to_have_count(0)
    assert "#" not in me.page.url


def test_a_browser_that_cannot_run_it_is_told_so(new_phone, host, runtime):
    not_wasm = gzip.compress(b"not WebAssembly")
    host.publish(seeded_site(runtime | {"pyodide.asm.bin": not_wasm}))
    new_phone.open().sees("pocket.failed.browser")
    new_phone.context.add_init_script("delete self.WebAssembly")
    new_phone.open().sees("pocket.failed.browser")


def test_on_plain_http_an_ipad_plays_and_says_that_it_needs_the_network(new_phone, host):
    new_phone.restart(user_agent=apple.IPAD).context.add_init_script(apple.TOUCH_SCREEN)
    me = new_phone.open(host.url.replace("127.0.0.1", "cards.test"))
    me.sees("pocket.offline.unsupported")
    me.new_game(bots=["easy"])
    assert step(me, tap)
    assert me.modules_with_gc() == 0


def test_a_review_shows_its_progress_and_a_move_does_not_wait_for_it(phone):
    me = phone.open()
    me.sees("tagline")
    code, ann = me.call("make_table", name="Ann").values()
    ben = me.call("add_seat", code=code, name="Ben")["token"]
    me.call("start_game", ann, code=code)
    record = simulate(["easy"] * 3, 1, 1, records=True).rows[0]["record"]
    both = """async ({call}, [record, code, token]) => {
        const bar = document.createElement("progress"), done = [];
        document.body.appendChild(document.createElement("p")).className = "slow-work";
        document.body.lastChild.append(bar);
        const review = call("review", {file: new Blob([record])}).then(() => done.push("review"));
        while (!bar.value && !done.length) await new Promise((resolve) => setTimeout(resolve));
        await call("make_move", {code, move: "draw", ply: 0}, token);
        done.push("move");
        return review.then(() => done);
    }"""
    assert me.within("core/api.js", both, [json.dumps(record), code, ben]) == ["move", "review"]
