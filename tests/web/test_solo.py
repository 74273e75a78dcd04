"""The guided game, the deal of the day, the path, and one's own record."""

import re

from playwright.sync_api import expect

from tests.web.playing import bot_game, follow_guide, step, tap
from tests.web.scenes import finished_by_hints


def test_a_child_is_guided_through_a_stray_move_and_a_reload_and_is_not_asked_again(stage):
    me = stage.visit(remember={"taught": []})
    me.tap("guided"), me.tap("guide.ok")
    me.sees("guide.take", card="the blue 8")
    me.anchor("discard").tap()
    me.sees("guide.discard", card="the green 1")
    me.card("B12").tap(), me.sees("guide.not_that", card="the green 1")
    expect(me.page.locator(".advised")).to_have_attribute("data-card", "G1")
    me.tap("discard")
    me.page.reload()
    me.tap("menu"), me.tap("pace.fast"), me.tap("close")
    told = follow_guide(me)
    lessons = "draw open open_wild place throw last"
    assert {me.words(f"guide.{key}") for key in lessons.split()} <= told
    assert me.words("guide.skip", name="Pip") in told
    me.sees("guided.done"), me.sees("you_won"), me.sees("guided.next")
    expect(me.page.locator(".race").or_(me.button("delete_game"))).to_have_count(0)
    me.tap("home")
    expect(me.button("door.alone")).to_be_visible()
    expect(me.page.locator(".game-list").or_(me.button("guided"))).to_have_count(0)


def test_the_guided_game_is_found_under_the_rules_too_and_can_be_left(stage):
    me = stage.visit()
    me.tap("how_to_play"), me.page.locator(".rules").wait_for()
    me.tap("guided"), me.tap("guide.ok"), me.tap("guided.leave"), me.tap("guided.leave")
    expect(me.button("door.alone")).to_be_visible()
    expect(me.page.locator(".game-list")).to_have_count(0)


def test_only_the_days_first_try_counts_and_tomorrow_is_another_deal(stage):
    me = stage.visit(timezone_id="Pacific/Auckland")
    me.page.clock.set_fixed_time("2026-12-29T13:00:00Z")  # the 30th there
    me.tap("door.alone"), me.tap("daily"), me.tap("start"), me.tap("hint")
    expect(me.page.locator(".advised")).to_be_visible()
    hand, address = me.hand(), me.page.url
    me.page.goto("/"), me.tap("door.alone"), me.tap("daily"), me.tap("go_on")
    me.page.wait_for_url(address)

    line = finished_by_hints(me, stage).page.get_by_label(me.words("daily.share"))
    expect(line).to_have_value(re.compile("daily$"))
    first = line.input_value()
    title, picture, mine, par, link = first.splitlines()
    assert (title, link) == ("Ten Phases, December 30", f"{stage.url}/?daily")
    assert re.fullmatch("⬜*🟨*[🟩🟥]", picture) and f" {len(picture)} turns" in mine
    assert "with hints" in mine and par.startswith("The expert’s par: ")
    me.tap("delete_game"), me.page.locator("dialog .danger").tap()
    me.tap("door.alone"), me.tap("daily"), me.tap("solo.again")
    me.is_at_ply(0)
    assert me.hand() == hand
    finished_by_hints(me, stage).sees("daily.not_first")
    expect(line).to_have_value(first)

    me.page.clock.set_fixed_time("2026-12-30T13:00:00Z")
    me.page.goto(link), me.sees("daily.first_counts"), me.tap("start")
    me.is_at_ply(0)
    assert me.hand() != hand


def test_stars_are_kept_and_a_game_of_the_path_is_carried_on(stage):
    me = stage.visit()

    def open_first():
        (
            me.page.goto("/"),
            me.tap("door.alone"),
            me.tap("path"),
            me.page.locator(".stop").first.tap(),
        )

    open_first(), me.tap("start"), me.is_at_ply(0)
    address = me.page.url
    open_first(), me.tap("go_on"), me.page.wait_for_url(address)
    earned = finished_by_hints(me, stage).page.locator(".podium .star.earned")
    expect(earned).to_have_count(1)  # the seeded deals are won, though not with every opening
    me.tap("solo.next"), me.sees("path.first_sets")
    me.page.goto("/"), me.tap("door.alone"), me.tap("path"), me.sees("path_about", got=1, all=60)
    expect(me.page.locator(".stop[aria-current]")).to_contain_text(me.words("path.first_sets"))
    expect(me.page.locator(".own-record")).to_have_count(0)


def test_a_game_against_bots_starts_in_two_taps_and_goes_into_the_record(stage):
    me = stage.visit(remember={"bot-game": bot_game("run10") | {"level": "beginner"}})
    stage.stack_deck(["R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10", ""])
    me.tap("door.alone"), me.tap("start")
    while step(me, tap):
        pass
    me.tap("home"), me.tap("door.alone")
    expect(me.page.locator(".own-record span")).to_have_text("Beginner 1 of 1")


def test_the_host_gives_hints_to_the_child_alone(stage):
    table = stage.table(["Mum", "Kid"]).start("", "", draws="R5")
    mum, kid = table.visit(0), table.visit(1)
    kid.is_at_ply(0)
    expect(kid.button("hint")).to_have_count(0)
    mum.tap("menu"), mum.page.get_by_label(mum.words("hints_for", name="Kid")).tap()
    kid.tap("hint")
    expect(kid.page.locator(".advised")).to_be_visible()
    mum.tap("close"), table.play("draw, discard"), mum.is_at_ply(2)
    expect(mum.button("hint")).to_have_count(0)
