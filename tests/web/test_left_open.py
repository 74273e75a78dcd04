"""A page that stays open while something changes behind it."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.web.scenes import in_circle
from tests.web.storage import stored


def test_a_front_page_from_before_an_upgrade_reloads_for_a_part_that_it_lacks(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    me = stage.visit(remember=in_circle(made["code"], made["token"]))
    me.page.route("**/circle-page.js", lambda route: route.fulfill(status=404), times=1)
    me.page.locator(".door", has_text="Sundays").tap()
    me.sees("circle.new_game")


def test_a_deleted_circle_is_not_asked_for_again(stage):
    made = stage.api("POST", "circles", name="Sundays", member="Ann")
    me = stage.visit(f"/c/{made['code']}", remember=in_circle(made["code"], made["token"]))
    me.sees("circle.new_game"), stage.api("DELETE", f"circles/{made['code']}", made["token"])
    look = "document.dispatchEvent(new Event('visibilitychange'))"
    me.page.evaluate(look), me.sees("circle.deleted")
    asked = []
    me.page.on("request", lambda request: asked.append(request.url))
    for _ in range(2):  # the list of the phone's own games, which is no guess at a code
        with me.page.expect_response("**/api/games"):
            me.page.evaluate(look)
    assert [url for url in asked if "/api/circles/" in url] == []


def test_a_damaged_room_says_so_and_is_not_forgotten(stage):
    table = stage.table(["Ann", "Ben"]).start()
    circle = stage.api("POST", "circles", name="Sundays", member="Ann")["code"]
    with closing(sqlite3.connect(stage.server.database)) as database, database:
        for code in (table.code, circle[:12]):
            database.execute("INSERT INTO entries VALUES (?, 99, 0, '{')", [code])
    stage.server.restart()
    me = table.visit(0, remember={"cache": {table.code: {"kind": "table"}}})
    me.sees("refusal.damaged")
    assert not stored(me.page, "cache.room.")[table.code].get("gone")
    me.page.goto(f"/c/{circle}"), me.sees("refusal.damaged")


def test_an_invitation_asks_again_after_a_failed_request(stage):
    me = stage.table(["Ann"]).visit(0)
    me.page.route("**/api/qr", lambda route: route.abort(), times=1)
    me.page.reload(), me.sees("no_answer")
    expect(me.page.locator(".qr img")).to_be_visible()
