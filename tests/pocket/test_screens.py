"""The page offers what one device can do, and nothing else."""

import json

from playwright.sync_api import expect

from tests.web import apple
from tests.web.checks import faults_on
from tests.web.playing import step, tap

NOTE_HANDS = """window.hands = 0;
new MutationObserver(() => { hands += document.querySelectorAll(".hand .card").length })
    .observe(document, {subtree: true, childList: true})"""


def test_several_people_on_one_device(phone):
    phone.context.add_init_script(apple.HOME_SCREEN + apple.SHARE_MENU)
    me, found = phone.installed(), []
    me.sees("pocket.other_phones")
    expect(me.page.get_by_label("Room code")).to_have_count(0)
    found += faults_on("front", me.page)
    me.tap("menu"), me.tap("backup.title"), saving_through_the_share_menu(me)
    found += faults_on("backup", me.page)
    me.tap("close"), me.tap("close")

    asked = "navigator.storage.persist = async () => { window.hasAsked = true }"
    me.page.evaluate(f"() => {{ {asked} }}")
    me.tap("door.here"), me.tap("friends.host"), me.sees("need_two_here"), me.page.go_back()
    expect(me.page.locator(".game-list")).to_have_count(0)
    me.tap("door.here"), me.tap("friends.host"), me.tap("add_player")
    rooms = me.within("pocket/database.js", "(all) => all.records()")
    assert sorted(room["index"]["status"] for room in rooms if room["listing"]) == [
        "deleted",
        "lobby",
    ]
    assert me.page.evaluate("hasAsked")
    me.page.get_by_label("Name", exact=True).fill("Ben"), me.tap("add")
    expect(me.page.locator(".lobby-seats li")).to_have_count(2)
    expect(me.page.locator(".invitation")).to_have_count(0)
    me.page.get_by_label("Hints for everyone").tap()
    found += faults_on("lobby", me.page)
    me.tap("start")
    for _ in range(6):
        step(me, tap)

    me.page.add_init_script(NOTE_HANDS), me.page.reload()
    me.page.locator(".cover .lit").wait_for()
    assert me.page.evaluate("hands") == 0
    step(me, tap), me.tap("menu")
    expect(me.button("arrange")).to_be_visible()
    for needs_another_device in ("invite_watchers", "move_seat"):
        expect(me.button(needs_another_device)).to_have_count(0)
    me.page.go_back()
    expect(me.page.locator("dialog[open]")).to_have_count(0)
    me.page.go_back()
    me.sees("go_on")
    a_circle_on_one_device(me)
    me.page.goto(f"{phone.url}#/t/ABCKMP")
    me.sees("pocket.missing")
    assert not found, "\n".join(found)


def saving_through_the_share_menu(me):
    report = expect(me.page.locator("dialog .callout"))
    apple.fail_next_shares(me.page, "AbortError")
    me.tap("backup.save"), report.to_have_text(me.words("backup.cancelled"))
    apple.fail_next_shares(me.page, "NotAllowedError", "NotAllowedError")
    me.tap("backup.save"), me.tap("save"), report.to_have_text(me.words("file.menu_failed"))
    apple.fail_next_shares(me.page, "NotAllowedError")  # the tap was too long ago
    me.tap("backup.save"), me.tap("save"), report.to_have_text(me.words("backup.saved_own"))
    assert json.loads(apple.shared_file(me.page)[1])["format"] == "tenphases-games"


def a_circle_on_one_device(me):
    (
        me.tap("door.here"),
        me.tap("circle.new"),
        me.top.get_by_label("Your name").fill("Ann"),
        me.tap("circle.make"),
    )
    me.tap("add_player"), me.page.get_by_label("Name", exact=True).fill("Ben"), me.tap("add")
    expect(me.page.locator(".tally .member")).to_have_count(2)
    expect(me.button("circle.invite")).to_have_count(0)
    me.tap("circle.new_game"), me.tap("circle.make_table"), me.tap("start")
    me.sees("cover.show", name="Ben")
    me.page.go_back(), me.page.reload()
    me.sees("turn_for", name="Ben")


def test_bots_and_the_timer_wait_while_the_page_is_hidden(phone):
    def set_hidden(is_hidden):
        me.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )
        return me.call("show_table", code=code)["ply"]

    me = phone.open()
    me.sees("tagline")
    code = me.new_game(bots=["easy"], rules={"phases": ["set8"]}, timer=1)
    me.page.locator(".board").wait_for()
    ply = set_hidden(True)
    me.page.wait_for_timeout(1500)
    assert me.call("show_table", code=code)["ply"] == ply
    set_hidden(False)
    expect(me.page.locator(".board")).not_to_have_attribute("data-ply", str(ply))
