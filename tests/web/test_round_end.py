"""What a player is shown of the round that has just ended."""

import re

from playwright.sync_api import expect

from tests.web.last_turn import LAST_TURN, dealt

TAP_THE_SHEET_AS_IT_OPENS = """() => {
  const sheet = document.querySelector("dialog");
  new MutationObserver(() => {
    const { x, y, width, height } = sheet.querySelector(".primary").getBoundingClientRect();
    document.elementFromPoint(x + width / 2, y + height / 2).click();
    sheet.dataset.tapped = "";
  }).observe(sheet, { attributeFilter: ["open"] });
}"""
NOTE_THE_PAUSE = """new MutationObserver(() => {
  const has = (selector) => document.querySelector(selector);
  window.hasPaused ||= Boolean(has(".went-out-banner") && has(".spark") && !has("dialog[open]"));
}).observe(document, { childList: true, subtree: true });"""


def sees_how_ben_went_out(me):
    me.page.locator(".round-result, .podium").wait_for()
    if me.page.locator(".ledger:not([open])").count():
        me.page.locator(".ledger summary").tap()
    expect(
        me.top.get_by_role("img", name="Ben hits the red 11 on their own group.")
    ).to_be_visible()
    expect(me.top.locator(".touched").get_by_role("img")).to_have_accessible_name(
        "run from 1 to 11"
    )


def test_the_result_shows_the_last_turn_and_keeps_the_next_deal_out_of_sight(stage):
    table, me = dealt(stage, ["run9", "set3"])
    table.play(LAST_TURN)
    sees_how_ben_went_out(me)
    expect(me.page.locator(".hand")).to_be_hidden()
    me.page.reload()
    sees_how_ben_went_out(me)
    me.tap("next_round")
    expect(me.page.locator(".hand")).to_be_visible()


def test_a_tap_that_lands_as_the_result_opens_does_not_dismiss_it(stage):
    table, me = dealt(stage, ["run9", "set3"])
    me.page.evaluate(TAP_THE_SHEET_AS_IT_OPENS)
    table.play(LAST_TURN)
    expect(me.page.locator("dialog[data-tapped]")).to_be_visible()
    me.page.reload()
    sees_how_ben_went_out(me)


def test_a_rematch_is_made_again_when_the_first_has_been_deleted(stage):
    table, me = dealt(stage, ["run9"])
    gone = table.play(LAST_TURN).call("POST", "/rematch")["code"]
    stage.api("DELETE", f"tables/{gone}", table.tokens[0])
    me.tap("join_rematch")
    expect(me.button("start")).to_be_visible()


def test_the_winners_screen_shows_the_last_turn_and_sends_nobody_on(stage):
    table, me = dealt(stage, ["run9"], always_advance=True)
    table.play(LAST_TURN)
    me.sees("wins", name="Ben")
    sees_how_ben_went_out(me)
    me.sees("result.not_opened.lone")
    expect(me.page.locator(".verdict.advances")).to_have_text([me.words("result.opened.lone")])


def test_the_table_stays_as_the_round_left_it_before_and_behind_the_result(stage):
    table = stage.table(["Ann", "Ben"], rules={"preset": "classic", "phases": ["run9", "set3"]})
    table.start("", "R1 B2 G3 Y4 R5 B6 G7 Y8 R9 B10", up="R11")
    table.call("PATCH", settings={"pace": "fast"})
    me = table.visit(0, reduced_motion="no-preference", script=NOTE_THE_PAUSE)
    me.is_at_ply(0)
    table.play(LAST_TURN)
    me.tap("see_table")
    assert me.page.evaluate("hasPaused")
    expect(me.page.get_by_role("button", name="Ben: run from 1 to 11")).to_be_visible()
    me.anchor("meld-0").tap()
    expect(me.top.get_by_role("img", name="run from 1 to 11")).to_be_visible()
    me.tap("close"), me.tap("results")
    me.tap("next_round")
    expect(me.page.locator(".hand .card")).to_have_count(10)
    expect(me.page.locator(".meld")).to_have_count(0)


def test_a_result_shows_the_clock_of_a_turn_that_runs_behind_it(stage):
    table, me = dealt(stage, ["run9", "set3"])
    table.call("PATCH", settings={"timer": 3600})
    if table.play(LAST_TURN).state()["turn"]:  # a Skip was turned up
        table.play("draw, discard")
    expect(me.page.locator("dialog[open]").get_by_role("timer")).to_be_visible()
    me.tap("see_table")
    expect(me.page.locator(".top-bar").get_by_role("timer")).to_be_visible()
    me.sees("next_is_running")
    me.tap("results"), me.page.locator(".ledger summary").tap(), me.tap("look_back")
    expect(me.page).to_have_title(re.compile("^Your turn"))
    me.page.locator(".waiting-note button").tap()
    expect(me.page.locator("dialog[open]").get_by_role("timer")).to_be_visible()


def test_someone_who_looks_back_at_a_game_is_brought_to_its_latest_rematch(stage):
    table, me = dealt(stage, ["run9"])
    table.play(LAST_TURN)
    me.tap("look_back"), me.sees("tab.review")
    me.page.context.set_offline(True)
    token, code = table.tokens[0], table.call("POST", "/rematch")["code"]
    for step in ("start", "end", "rematch"):
        answer = stage.api("POST", f"tables/{code}/{step}", token)
    me.page.context.set_offline(False), me.sees("rematch.lobby")
    stage.api("POST", f"tables/{answer['code']}/start", token)
    expect(me.page).to_have_url(f"{stage.url}/t/{answer['code']}")


def test_a_result_or_a_menu_does_not_stay_over_a_deleted_game(stage):
    table, ann = dealt(stage, ["run9", "set3"])
    ben = table.visit(1)
    for me in (ann, ben):
        me.tap("menu")
    table.play(LAST_TURN)
    ben.tap("next_round")
    table.call("DELETE")
    for me in (ann, ben):
        me.sees("no_table")
        expect(me.page.locator("dialog[open]")).to_have_count(0)
