"""A browser that has cleared its storage is still known, and one link moves a whole phone."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.server.people import eventually
from tests.web.stage import HOST, Visitor
from tests.web.storage import stored, tokens_of

FETCH = "fetch('/api/phone/fetch', {method: 'POST'}).then(answer => answer.json())"
FORBID_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("forbidden", "SecurityError"); } })"""


def copied_tokens(page):
    # A fetch renews the cookie that it carried, so asking without a pause would undo each new one.
    page.wait_for_timeout(700)
    return {each["token"] for each in page.evaluate(FETCH)["tokens"]}


def wait_for_save(page):
    """Wait until the server has confirmed the cookie."""
    eventually(lambda: (n := stored(page, "cache.phone.").get("copy")) and n["id"] and n["digest"])


def wipe(page, path):
    """Clear the storage while none of our pages is open, and come back."""
    page.goto("/healthz")
    page.evaluate("localStorage.clear()")
    page.goto(path)


def sit_down(me, name):
    me.page.get_by_role("textbox").first.fill(name)
    with me.page.expect_response("**/seats") as answer:
        me.tap("sit_down")
    return answer.value.json()["token"]


def phone_calls(page):
    calls = []
    page.on("request", lambda r: "/api/phone/" in r.url and calls.append(r.url.split("/")[-1]))
    return calls


def test_a_wiped_browser_has_its_seat_name_and_language_before_its_first_screen(stage):
    table = stage.table(["Ann", "Ben"])
    page = table.visit(1, remember={"name": "Ben", "language": "ru"}).page
    wait_for_save(page)
    assert not page.evaluate("isSecureContext") and page.evaluate("document.cookie") == ""
    page.add_init_script("""new MutationObserver(() => {
      if (document.querySelector("table-page"))
        window.first ??= [document.documentElement.lang, Object.keys(localStorage).join()];
    }).observe(document, {childList: true, subtree: true})""")
    wipe(page, table.path)
    language, keys = eventually(lambda: page.evaluate("window.first"))
    assert language == "ru" and table.tokens[1] in keys
    page.goto("/")
    Visitor(page, "ru").is_called("Ben")


def test_a_seat_is_kept_though_the_tab_closes_straight_after_sitting_down(stage):
    table = stage.table(["Ann"])
    # No pause ever ends, so only the closing can send.
    me = stage.visit(table.path, script="window.setTimeout = () => 1")
    with me.page.expect_response("**/saving.js"):
        me.page.get_by_role("textbox").first.tap()
    token = sit_down(me, "Ben")
    eventually(lambda: tokens_of(me.page, table.code) or stored(me.page, "token."))
    context = me.page.context
    me.page.close(run_before_unload=True)
    eventually(context.cookies)
    page = context.new_page()
    wipe(page, table.path)
    eventually(lambda: any(token in key for key in stored(page, "token.")))


def test_a_usual_visit_asks_nothing_and_one_a_week_later_renews_the_cookie(stage):
    page = stage.table(["Ann"]).visit(0).page
    wait_for_save(page)
    page.goto("/")
    page.wait_for_timeout(1_000)
    calls = phone_calls(page)
    page.reload()
    page.locator(".hero h1").tap()
    page.wait_for_timeout(1_000)
    assert calls == []
    page.add_init_script("const now = Date.now; Date.now = () => now() + 8 * 86400000")
    with page.expect_response("**/api/phone/save") as renewal:
        page.reload()
    assert "Max-Age" in renewal.value.header_value("Set-Cookie")


def test_a_visitor_with_only_a_name_gets_no_cookie(stage):
    me = stage.visit()
    me.tap("menu"), me.top.get_by_role("textbox").fill("Ann")
    me.page.wait_for_timeout(1_000)
    assert me.page.context.cookies() == []


def test_a_wiped_browser_that_gets_no_answer_opens_and_overwrites_nothing(stage):
    first, second = stage.table(["Ann"]), stage.table(["Ben"])
    me = first.visit(0)
    wait_for_save(me.page)
    me.page.route("**/api/phone/fetch", lambda _: None)
    wipe(me.page, second.path)
    token = sit_down(me, "Cy")
    wait_for_save(me.page)
    assert tokens_of(me.page, first.code) == first.tokens
    me.page.unroute("**/api/phone/fetch")
    assert copied_tokens(me.page) == {token, *first.tokens}


def test_two_tabs_that_race_for_the_first_cookie_lose_nothing(stage):
    tables = [stage.table(["Ann"]), stage.table(["Ben"])]
    first = stage.visit(tables[0].path)
    second = Visitor(first.page.context.new_page(), "en")
    second.page.goto(tables[1].path)
    held = []
    first.page.context.route("**/api/phone/save", lambda route: held.append(route))
    tokens = {sit_down(each, "Cy") for each in (first, second)}
    eventually(lambda: first.page.wait_for_timeout(50) or len(held) >= 2)
    for route in reversed(held):
        route.continue_()
    first.page.context.unroute("**/api/phone/save")
    eventually(lambda: copied_tokens(first.page) == tokens)


def test_a_tab_whose_copy_lost_that_race_sends_everything_to_the_one_that_won(stage):
    mine, other = stage.table(["Ann"]), stage.table(["Ben"])
    me = mine.visit(0)
    wait_for_save(me.page)
    me.page.goto(other.path)
    me.page.get_by_role("textbox").first.tap()
    me.page.context.clear_cookies()
    me.page.evaluate("""async () => {
      const body = JSON.stringify({tokens: [], own: {name: {value: "Cy", at: 1}}});
      const {id} = await (await fetch("/api/phone/save", {method: "POST", body})).json();
      localStorage["tenphases.cache.phone.copy"] = JSON.stringify({id, digest: "", at: Date.now()});
    }""")
    token = sit_down(me, "Cy")
    assert eventually(lambda: copied_tokens(me.page)) == {token, *mine.tokens}


def test_a_browser_that_forbids_storage_keeps_its_seat_through_a_reload(stage):
    table = stage.table(["Ann"])
    me = stage.visit(table.path, script=FORBID_STORAGE)
    token = sit_down(me, "Benedict")
    eventually(lambda: token in copied_tokens(me.page))
    me.page.goto("/")
    me.is_called("Benedict")


@pytest.fixture
def other_port():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{HOST}:{server.server_port}"
        server.shutdown()


def test_a_page_on_another_port_can_neither_read_nor_change_the_copy(stage, other_port):
    table = stage.table(["Ann"])
    page = table.visit(0).page
    wait_for_save(page)
    body = {"tokens": [], "own": {}, "forgotten": table.tokens}
    page.goto(f"{other_port}/api/phone/")
    outcomes = page.evaluate(
        """([url, fields]) => Promise.all(["fetch", "save"].map((route) =>
          fetch(url + route, {method: "POST", credentials: "include", body: JSON.stringify(fields)})
            .then(() => "read", () => "refused")))""",
        [f"{stage.url}/api/phone/", body],
    )
    assert outcomes == ["refused", "refused"] and page.evaluate("document.cookie") == ""
    page.goto("/healthz")
    wipe(page, "/")
    assert eventually(lambda: tokens_of(page, table.code)) == table.tokens


def moving_link(old):
    old.tap("menu"), old.tap("phone.move")
    expect(old.top.get_by_role("img", name=old.words("qr"))).to_be_visible()
    return f"{old.page.url}#phone={stored(old.page, 'cache.phone.')['ticket']}"


def test_one_link_moves_a_whole_phone_and_the_old_one_is_told(stage):
    table = stage.table(["Ann", "Ben"]).start()
    remember = {"tokens": {table.code: table.tokens}, "name": "Ann", "language": "ru"}
    old = stage.visit(remember=remember, language="ru")
    wait_for_save(old.page)
    hand = table.state(0)["hand"]
    new = stage.visit(moving_link(old))
    new.sees("phone.take")
    assert table.state(0)["hand"] == hand  # opening the link has spent nothing

    new.tap("ticket.take")
    expect(new.page.locator("html")).to_have_attribute("lang", "ru")
    new.is_called("Ann")
    given = tokens_of(new.page, table.code)
    assert stage.api("GET", f"tables/{table.code}", given[0])["hand"] == hand
    eventually(lambda: copied_tokens(new.page) == {*given})
    old.sees("phone.moved.about")
    assert table.tokens[0] not in str(stored(old.page)) and copied_tokens(old.page) == set()


def test_the_code_box_takes_the_link_and_a_lost_answer_is_asked_for_again(stage):
    table = stage.table(["Ann"])
    old = stage.visit(remember={"tokens": {table.code: table.tokens}})
    link = moving_link(old)
    old.page.goto("/healthz")
    old.page.goto(link)
    old.sees("phone.own_link")
    old.page.goto("/healthz")

    new = stage.visit()
    new.tap("door.friends")
    new.page.get_by_label(new.words("code_or_link")).fill(f"Here it is: {link}")
    new.tap("join")

    def lose_answer(route):
        stage.http.post("phone/tickets/redeem", content=route.request.post_data)
        route.abort()

    new.page.route("**/tickets/redeem", lose_answer, times=1)
    new.tap("ticket.take")
    new.sees("no_answer")
    new.page.reload()
    new.tap("ticket.take")
    new.sees("phone.taken")
    assert stage.api("GET", f"tables/{table.code}", *tokens_of(new.page, table.code))["seat"] == 0
    old.page.goto("/")
    old.sees("phone.moved.about")


def test_an_empty_phone_is_sent_to_the_old_one_and_an_unsaved_round_is_not_left_silently(stage):
    empty = stage.visit()
    empty.tap("menu"), empty.tap("phone.move"), empty.sees("phone.nothing")

    pad = stage.api("POST", "pads", players=["Ann", "Ben"])
    old = stage.visit(remember={"tokens": {pad["code"]: [pad["token"]]}})
    results = [{"opened": True, "points": 0}, {"opened": False, "points": 5}]
    rounds = json.dumps([{"round": 1, "entry": {"results": results}, "token": pad["token"]}])
    old.page.route("**/rounds/1", lambda route: route.abort())
    key = f"tenphases.unsent.rounds.{pad['code']}"
    old.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, rounds])
    old.page.reload(), old.page.get_by_text("Round 1").wait_for()  # its row moves the buttons
    old.tap("menu"), old.tap("phone.move"), old.sees("phone.unsent"), old.tap("cancel")
    old.tap("close"), old.page.unroute("**/rounds/1"), moving_link(old)
    assert len(stage.api("GET", f"pads/{pad['code']}")["rounds"]) == 1
