"""No shown move is lost: killed tabs, two tabs, a full disk, and the file of saved games."""

import json
import re
from contextlib import suppress

import psutil
from playwright.sync_api import Error, expect

from tests.needs import ROOT
from tests.pocket.sites import Tab
from tests.server.people import assert_holds, eventually
from tests.web.playing import step, tap
from tests.web.storage import seeding_script, stored

LONG = {"phases": ["set8"] * 30}
SAVED = ROOT / "tests" / "fixtures" / "pocket-1" / "games.json"
PEOPLE = ROOT / "tests" / "fixtures" / "people-1.1"

REPORT_PLIES = """new MutationObserver(() => {
    const ply = document.querySelector(".board")?.dataset.ply;
    if (ply) console.log(`shown ${ply}`);
}).observe(document, {subtree: true, childList: true, attributeFilter: ["data-ply"]})"""
FORBID_LOCAL_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") }});"""
FORBID_DATABASE = """IDBFactory.prototype.open = () => {
    throw new DOMException("The user denied permission to access the database.", "UnknownError");
};"""
# Each of `faults` spoils one write: it is undone in flight, or it is stored and reported as failed.
SPOIL_WRITES = """(faults) => {
    const transaction = (self.unspoilt ??= IDBDatabase.prototype.transaction);
    self.faults = faults;
    IDBDatabase.prototype.transaction = function (stores, mode, options) {
        const made = transaction.call(this, stores, mode, options);
        const fault = mode === "readwrite" && faults.shift();
        if (fault === "undone") made.objectStore("rooms").get("").onsuccess = () => made.abort();
        if (fault === "stored")
            made.addEventListener("complete", (event) => {
                event.stopImmediatePropagation(), made.onabort();
            });
        return made;
    };
}"""


def kill(phone, kind):
    """The phone's own processes of that kind, with no warning."""
    ours = f"--user-data-dir={phone.profile}"
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            line = " ".join(process.cmdline())
            if ours in line and kind in line:
                process.kill()


def test_a_tab_or_a_browser_killed_in_mid_game_loses_no_shown_move(phone):
    me, shown = phone.installed(), [0]
    code = me.new_game(bots=["easy"], rules=LONG)
    me.page.close()
    for kind in ("--type=renderer", "--type=renderer", "chrom"):
        me, enough = phone.open(f"{phone.url}#/t/{code}"), shown[-1] + 7
        me.page.on(
            "console", lambda line: shown.extend(map(int, re.findall(r"^shown (\d+)", line.text)))
        )
        me.page.evaluate(REPORT_PLIES), me.page.locator(".board").wait_for()
        for operation in ("take_from_bot", "hand_to_bot"):  # or it would wait for its person
            me.call(operation, me.token(code), code=code, seat_id=0)
        eventually(lambda me=me, enough=enough: me.page.wait_for_timeout(1) or shown[-1] >= enough)
        kill(phone, kind)
        with suppress(Error):
            phone.close()
        moves = phone.start().open().stored_moves(code)
        assert [move["ply"] for move in moves] == list(range(len(moves)))
        assert len(moves) >= max(shown)


def test_two_tabs_play_one_game(phone):
    one = phone.installed()
    code = one.new_game(bots=["normal"] * 2, rules=LONG)
    two, token = phone.open(one.page.url), one.token(code)
    for tab in (one, two) * 2:
        step(tab, tap), step(tab, tap)
    for _ in range(3):
        one.page.locator(".draw-pile.lit").wait_for()
        one.anchor("draw").tap()
        one.page.locator(".fresh").wait_for()
        table = one.call("show_table", token, code=code)
        race = """({call}, [move, ply, code, token, at]) => { window.raced = new Promise((go) =>
            setTimeout(go, at - Date.now())).then(() => call("make_move", {move, ply, code}, token))
            .then(() => "made", (refusal) => refusal.code) }"""
        at = one.page.evaluate("Date.now() + 300")
        for tab, move in zip((one, two), table["legal"], strict=False):
            tab.within("core/api.js", race, [move, table["ply"], code, token, at])
        assert sorted(tab.page.evaluate("raced") for tab in (one, two)) == ["made", "stale_ply"]
    one.page.locator(".draw-pile.lit").wait_for()
    two.is_at_ply(one.ply())
    assert one.hand() == two.hand()
    assert [move["ply"] for move in one.stored_moves(code)] == list(range(one.ply()))

    two.tap("menu"), two.tap("delete_game"), two.tap("delete")
    one.sees("pocket.missing")


def test_a_full_disk_refuses_the_move_unseen_and_play_goes_on_afterwards(phone, host):
    me = phone.installed()
    code = me.new_game(bots=["easy"], rules=LONG)
    me.page.locator(".draw-pile.lit").wait_for()
    ply = me.ply()
    me = phone.restart().open()  # a running browser remembers how much room it had
    tools, origin = phone.context.new_cdp_session(me.page), f"http://127.0.0.1:{host.port}"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    me.page.locator(".game-list .door").tap()
    me.anchor("draw").tap()
    me.sees("refusal.storage_full")
    assert (me.ply(), len(me.hand()), len(me.stored_moves(code))) == (ply, 10, ply)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    me.anchor("draw").tap()
    me.is_at_ply(ply + 1)


def test_writes_that_fail_in_flight_are_stored_once_or_else_a_reload_is_offered(phone):
    me = phone.open()
    me.sees("tagline")
    code = me.new_game(bots=["easy"], rules=LONG)
    me.page.locator(".draw-pile.lit").wait_for()
    worker, ply = me.page.workers[-1], me.ply()
    worker.evaluate(SPOIL_WRITES, ["undone"] * 4)
    me.anchor("draw").tap()
    me.sees("refusal.storage_failed"), me.sees("pocket.failed.storage")
    expect(me.page.get_by_role("button", name=me.words("pocket.reload"))).to_be_visible()
    assert (me.ply(), len(me.stored_moves(code))) == (ply, ply)

    worker.evaluate(SPOIL_WRITES, ["undone", "stored"])
    me.anchor("draw").tap(), me.is_at_ply(ply + 1)
    assert (worker.evaluate("faults"), len(me.stored_moves(code))) == ([], ply + 1)
    expect(me.page.locator(".notice, .python-failed")).to_have_count(0)


def test_forbidden_storage_is_named(phone):
    phone.context.add_init_script(FORBID_LOCAL_STORAGE + FORBID_DATABASE)
    with phone.context.new_page().expect_worker() as started:
        phone.context.pages[-1].goto(phone.url)
    started.value.evaluate(f"() => {{ {FORBID_DATABASE} }}")
    me = Tab(phone.context.pages[-1], "en")
    me.tap("door.here"), me.tap("friends.host")
    expect(me.page.locator(".notice")).to_have_text(me.words("refusal.storage_forbidden"))
    expect(me.page.get_by_role("alert")).to_have_text(me.words("refusal.storage_forbidden"))


def restore(me, content):
    file = {"name": "games.json", "mimeType": "application/json", "buffer": content}
    me.page.get_by_label(me.words("backup.restore")).set_input_files(file)
    return expect(me.page.locator("dialog .callout"))


def saved(me):
    with me.page.expect_download() as download:
        me.tap("backup.save")
    return json.loads(download.value.path().read_bytes())


def test_the_first_file_of_saved_games_opens_whole_and_is_written_again(phone):
    me, content = phone.open(), SAVED.read_bytes()
    me.tap("menu"), me.tap("backup.title"), me.tap("backup.save"), me.sees("backup.nothing")
    for length in (999, 5):
        restore(me, b'{"rounds": [').to_contain_text("That is not a file of saved games")
        restore(me, content[:length]).to_have_text(me.words("backup.cut"))
    restore(me, b'{"format": "tenphases-games", "version": 3}').to_contain_text("newer version")
    restore(me, content).to_have_text("Games restored: 4.")
    restore(me, b"\xef\xbb\xbf" + content).to_have_text("Games already here: 4.")
    restore(me, json.dumps(saved(me)).encode()).to_contain_text("Games already here: 4.")
    me.tap("close"), me.tap("open_record")
    me.page.get_by_label("Open a record").set_input_files(SAVED)
    me.sees("record.is_backup", restore=me.words("backup.title"))
    me.page.go_back()
    check_first_games(me)


def test_a_file_carries_settings_lists_and_the_results_of_deleted_games(phone):
    old = phone.open()
    kept = {"name": "Аня", "muted": True, "list.own-1": {"name": "Sunday", "phases": ["run7"]}}
    path = {"game": "path", "key": "first_colors", "helps": [], "stars": [True, True, False]}
    kept["result.7K3CB1"] = {"dealt_at": 1, "solo": path}
    old.page.evaluate(seeding_script(kept | {"language": "ru"}))
    code, token = old.call("make_solo_table", name="Аня", game="daily", key="2026-12-29").values()
    old.within("pocket/games.js", "(games) => games.recallTokens()")
    old.within("people/refresh.js", "(people) => people.refreshPhone()")
    old.call("delete_table", token, code=code)
    old.call("make_circle", name="Sundays", member="Аня")
    old.tap("menu"), old.tap("backup.title")
    content = json.dumps(saved(old)).encode()
    old.sees("backup.saved_circles", count=1)
    own = stored(old.page, "own.")
    old.page.evaluate("localStorage.clear(), void indexedDB.deleteDatabase('tenphases')")
    old.page.close()

    me = phone.open()
    me.page.clock.set_fixed_time("2026-12-29T12:00:00Z")
    me.tap("menu"), me.tap("backup.title")
    report, me.language = restore(me, content), "ru"
    report.to_have_text(f"Восстановлено компаний: 1. {me.words('backup.restored_own')}")
    assert stored(me.page, "own.") == own
    me.tap("close")
    expect(me.page.get_by_label(me.words("your_name"))).to_have_value("Аня")
    me.tap("close")
    expect(me.page.locator(".game-list b")).to_have_text("Sundays")
    me.tap("door.alone"), me.tap("path"), me.sees("path_about", got=2, all=60), me.tap("close")
    me.tap("daily"), me.sees("daily.not_first")


def write_old_database(phone, host, file, version=1):
    """Write it as an earlier release did, before the site is opened. Return the page that did."""
    page = phone.open(f"{host.url}nothing").page
    page.evaluate(
        """({rooms, entries, version}) => new Promise((done) => {
            const opening = indexedDB.open("tenphases", version);
            opening.onupgradeneeded = ({target: {result: database}}) => {
                const one = database.createObjectStore("rooms", {keyPath: "code"});
                const two = database.createObjectStore("entries", {keyPath: ["code", "version"]});
                rooms.forEach((room) => one.add(room)), entries.forEach((row) => two.add(row));
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        json.loads(file.read_bytes()) | {"version": version},
    )
    return page


def test_the_first_database_opens_whole(phone, host):
    write_old_database(phone, host, SAVED.with_name("database.json"))
    check_first_games(phone.open())


def test_the_circles_of_release_1_1_open_whole_from_the_browser_and_from_its_file(phone, host):
    page = write_old_database(phone, host, PEOPLE / "pocket-database.json")
    left = json.loads((PEOPLE / "pocket-storage.json").read_bytes())
    page.evaluate("left => void Object.assign(localStorage, left)", left)
    page.close()
    me = phone.open()
    check_circles(me)
    me.page.add_init_script("window.Worker = class { postMessage() {} }")  # Python never starts
    me.page.goto(phone.url)
    expect(me.unfinished().locator(".door")).to_have_count(8)
    me.tap("close")
    expect(me.finished().locator(".door")).to_have_count(13)
    me.page.evaluate("localStorage.clear(), void indexedDB.deleteDatabase('tenphases')")
    me.page.close()

    me = phone.open()
    me.tap("menu"), me.tap("backup.title")
    report = restore(me, (PEOPLE / "pocket-backup.json").read_bytes())
    report.to_have_text("Games restored: 21. Circles restored: 3.")
    me.tap("close"), me.tap("close"), check_circles(me)


def test_the_rooms_of_release_1_2_open_whole_from_the_browser_and_from_its_file(phone, host):
    def check_rooms(me):
        for room in json.loads((folder / "pocket-shown.json").read_bytes()):
            assert_holds(me.call(f"show_{room['kind'][:-1]}", code=room["code"]), room["shown"])

    folder = PEOPLE.with_name("v1.2")
    write_old_database(phone, host, folder / "pocket-database.json", version=2).close()
    check_rooms(me := phone.open())
    me.page.evaluate("localStorage.clear(), void indexedDB.deleteDatabase('tenphases')")
    me.page.close()

    me = phone.open()
    me.tap("menu"), me.tap("backup.title")
    report = restore(me, (folder / "pocket-backup.json").read_bytes())
    report.to_contain_text("Games restored"), report.not_to_contain_text("Damaged")
    check_rooms(me)
    me.tap("close"), expect(me.top.get_by_label(me.words("your_name"))).to_have_value("Аня")


def test_a_result_that_was_stored_without_places_is_listed_afresh(phone):
    me = phone.open()
    code, token, _ = me.call("make_circle", name="Sundays", member="Ann").values()
    players = {"members": [0], "guests": ["Ben", "Cat"], "rules": {"phases": ["set2"]}}
    pad = me.call("make_circle_pad", token, code=code, **players)
    me.call("enter_round", token, n=1, results=[{"opened": n == 0} for n in range(3)], **pad)

    def listed():
        records = me.within("pocket/database.js", "(database) => database.records()")
        return next(each for each in records if each["listing"])

    whole = listed()
    shortened = whole["listing"] | {
        "result": json.dumps(json.loads(whole["listing"]["result"])[:7])
    }
    for change, result in ((-1, whole["listing"]), (0, shortened)):
        games = json.dumps([whole | {"version": whole["version"] + change, "listing": shortened}])
        me.within("pocket/database.js", f"(database) => database.relist({games})")
        assert listed()["listing"] == result
    assert me.call("show_circle", code=code)["members"][0]["expected_wins"] == 0.333333
    assert listed() == whole


def check_circles(me):
    me.unfinished().locator('[data-code="KKAX41"]').tap()
    expect(me.button("cover.show", name="Dan")).to_be_visible()
    me.page.go_back(), me.unfinished().locator('[data-code="191MM0"]').tap()
    me.page.locator(".cover .lit").tap()
    expect(me.page.locator(".hand .card").first).to_be_visible()
    me.page.go_back(), me.unfinished().locator('[data-code="A2A8AT"]').tap()
    expect(me.page.locator(".opened-mark")).to_have_count(3)
    me.page.go_back()
    expect(me.unfinished().locator(".door")).to_have_count(8)
    me.tap("close")
    circles = me.page.locator(".panel").filter(has_text=me.words("circles"))
    assert sorted(circles.locator("b").all_inner_texts()) == ["Dacha", "Fridays", "Sundays"]
    circles.get_by_text("Sundays").tap()
    expect(me.page.locator(".member .name")).to_have_count(3)
    me.sees("circle.new_game")


def check_first_games(me):
    def open_game(names):
        me.page.locator(".game-list").get_by_text(names, exact=True).tap()

    expect(me.page.locator(".game-list .state")).to_have_count(3)
    open_game("Аня, Boris, and Вера")
    expect(me.page.locator(".pad-player .phase-badge b")).to_have_text(["3", "1", "2"])
    me.page.go_back(), open_game("Аня and Boris")
    me.page.locator(".cover .lit").tap()
    expect(me.page.locator(".hand .card")).to_have_count(11)
    me.page.go_back(), open_game("Аня, Bot, and Bot 2")
    assert step(me, tap)
    me.page.goto(me.page.url.partition("#")[0]), me.finished(), open_game("Аня and Bot")
    expect(me.page.locator(".podium")).to_be_visible()
