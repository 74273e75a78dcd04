"""Coming back: the front page, the rematch, leaving, undo, reactions and reminders."""

import json

import pytest
from playwright.sync_api import expect

from tests.server.people import eventually, metric
from tests.server.push_service import PushService
from tests.web.storage import seeding_script


@pytest.fixture
def table(stage):
    return stage.table(["Ann", "Ben"]).start("", "R1 B5", up="G9")


def test_a_rematch_finds_a_phone_that_had_left_even_once_the_old_game_is_deleted(stage):
    table = stage.table(["Ann", "Ben", "Cat"]).start()
    ann, ben, cat = (table.visit(seat) for seat in range(3))
    for each in (ben, cat):
        each.is_at_ply(0), each.page.goto("about:blank")
    table.call("POST", "/end")
    code = table.call("POST", "/rematch", 1)["code"]
    ben.page.goto("/"), ben.sees("game.lobby"), ben.finished(), ben.sees("game.ended")
    ann.sees("join_rematch"), ann.tap("delete_game"), ann.tap("delete")
    ann.page.locator(f'[data-code="{code}"]').tap(), ann.tap("start")
    cat.page.goto(f"/t/{code}")
    expect(cat.page.locator(".hand .card")).to_have_count(10)


def test_a_game_is_dropped_from_the_list_brought_back_and_left(table):
    ben = table.visit(1)
    ben.is_at_ply(0), ben.page.goto("/")
    expect(ben.page.locator(".state.mine")).to_have_text("Your turn")
    ben.tap("games.drop.label", names="Ann and Ben"), ben.tap("games.drop"), ben.page.reload()
    ben.tap("menu"), ben.tap("games.dropped"), ben.top.locator(".door").tap()
    ben.tap("menu"), ben.tap("leave"), ben.tap("leave.bot"), ben.sees("watching")
    ben.page.goto("/"), ben.sees("tagline")
    expect(ben.page.locator(".game-list")).to_have_count(0)
    table.wait_until(lambda state: state["seats"][1]["has_left"] and state["turn"] == 0)


def test_a_mis_tap_is_taken_back_once_by_a_double_tap_and_the_other_is_told(table):
    ann, ben = table.visit(0), table.visit(1)
    ann.is_at_ply(0), table.play("take, discard B5"), ann.is_at_ply(2), ben.is_at_ply(2)
    expect(ann.button("undo")).to_have_attribute("aria-disabled", "true")
    ben.button("undo").dblclick()
    expect(ann.page.locator(".notice")).to_have_text("Ben takes a move back.")
    ben.is_at_ply(3)
    assert {"G9", "B5"} <= set(ben.hand())


def test_going_back_past_a_draw_asks_first(stage):
    table = stage.table(["Ann"], bots=["Bot"]).start()
    table.wait_until(lambda state: state["turn"] == 0)
    ann = table.visit(0)
    ann.anchor("draw").tap()
    expect(ann.page.locator(".hand .card")).to_have_count(11)
    ann.tap("undo"), ann.sees("undo.assisted"), ann.tap("undo")
    expect(ann.page.locator(".hand .card")).to_have_count(10)
    assert table.state()["assisted"]


def test_a_reaction_shows_by_its_senders_name_unless_muted(table):
    ann, ben = table.visit(0), table.visit(1)
    muted = table.visit(remember={"no-reactions": True})
    ann.is_at_ply(0), muted.is_at_ply(0), ben.tap("react"), ben.tap("reaction.bravo")
    expect(ann.page.locator(".seat", has_text="Ben").locator(".reaction")).to_have_text("Bravo!")
    assert muted.page.locator(".reaction").count() == 0


def test_someone_whose_time_ran_out_is_told_on_return_and_the_log_says_so(table):
    table.call("PATCH", settings={"timer": 1})
    table.wait_until(lambda state: state["seats"][1]["timeouts"])
    ben = table.visit(1)
    ben.sees("timed_out.title", name="Ben"), table.call("PATCH", settings={"timer": 86_400})
    ben.tap("log"), ben.sees("log.timer")
    expect(ben.page.locator(".clock")).to_have_text("24h")


def test_home_wifi_says_why_it_cannot_remind(table):
    ann = table.visit(0)
    ann.tap("menu"), ann.sees("push.insecure")
    expect(ann.page.get_by_label(ann.words("push"))).to_be_disabled()


# A test browser has no push service, so its side of subscribing is a stand-in.
SUBSCRIBING = """
    Object.defineProperty(Notification, "permission", {value: "granted"});
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({toJSON: () => (%s)});
"""
A_PUSH_AND_A_TAP = """async (message) => {
    const seen = [], wait = [];
    const waitUntil = (work) => wait.push(work);
    registration.showNotification = async (title, options) => seen.push({title, ...options});
    clients.openWindow = async (path) => seen.push(path);
    onpush({data: {json: () => message}, waitUntil});
    onnotificationclick({notification: {close() {}, data: seen[0].data}, waitUntil});
    await Promise.all(wait);
    return [seen[0].title, seen[0].body, seen[1]];
}"""


def test_a_secure_page_subscribes_and_a_tap_on_the_reminder_opens_the_table(stage, table):
    with PushService() as service:
        subscription = service.browser("").subscription
    script = "if (location.port) " + seeding_script({"tokens": {table.code: table.tokens[:1]}})
    script += SUBSCRIBING % json.dumps(subscription)
    ann = stage.visit(stage.server.url + table.path, language="ru", script=script)
    ann.page.route("**/circles/*/push", lambda route: route.fulfill(status=204))
    ann.tap("menu")
    with ann.page.expect_request(lambda request: request.method == "PUT") as sent:
        ann.page.get_by_label(ann.words("push")).tap()
    assert sent.value.post_data_json["keys"] == subscription["keys"]
    assert sent.value.headers["authorization"] == f"Bearer {table.tokens[0]}"
    expect(ann.page.get_by_label(ann.words("push"))).to_be_checked()

    ann.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", {value: true});
        const wait = setTimeout;
        setTimeout = (work) => wait(work);
        document.dispatchEvent(new Event("visibilitychange"));
        setTimeout = wait;
    }""")
    eventually(lambda: metric(stage.server, "tenphases_sockets") == 0)

    (worker,) = ann.page.context.service_workers
    message = {"title": "T", "body": "B", "path": "/t/ABCKMP", "lang": "ru"}
    assert worker.evaluate(A_PUSH_AND_A_TAP, message) == ["T", "B", "/t/ABCKMP"]
