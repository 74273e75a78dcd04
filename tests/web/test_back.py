"""The browser's Back closes a sheet before it leaves a screen."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def me(stage):
    """At a table, having come from the front page."""
    me = stage.visit()
    me.tap("door.friends"), me.tap("friends.host")
    me.sees("invite")
    return me


def sheet_title(me):
    return me.page.locator("dialog[open] h2")


def test_back_closes_one_sheet_at_a_time_and_then_leaves(me):
    me.tap("add_bot")
    me.tap("level.easy")
    me.tap("start")
    me.tap("menu")
    me.tap("end_game")
    me.sees("end_game.ask")
    me.page.go_back()
    expect(sheet_title(me)).to_contain_text("Table")
    me.page.go_back()
    expect(sheet_title(me)).to_have_count(0)
    expect(me.page.locator(".hand")).to_be_visible()
    me.page.go_back()
    expect(me.button("door.alone")).to_be_visible()


def test_sheets_closed_in_other_ways_cost_no_extra_back(me):
    for _ in range(2):
        me.tap("read_rules")
        me.tap("close")
    me.page.reload()
    me.sees("invite")
    me.page.evaluate("history.back()")
    me.tap("door.alone")
    me.tap("start")
    expect(me.page.locator(".hand")).to_be_visible()
    me.page.go_back()
    expect(me.button("door.alone")).to_be_visible()


def test_escape_twice_closes_two_sheets_of_three(stage):
    me = stage.visit(touch=False)
    me.button("door.pad").click()
    for number in (1, 2):
        me.page.get_by_label(f"Player {number}").fill(f"P{number}")
    for key in ("start", "menu", "pad.players", "pad.late"):
        me.button(key).click()
    # With nothing between the two, the browser does not let the page refuse the second.
    me.page.keyboard.press("Escape")
    me.page.keyboard.press("Escape")
    expect(me.button("pad.hand_over")).to_be_visible()
