"""Where the players stand, what a phase lacks, and how a game's end is told."""

import re

from playwright.sync_api import expect

from tests.web.last_turn import BENS_HAND, LAST_TURN, dealt
from tests.web.scenes import shown
from tests.web.screenshots import resize

NOTE_THE_FIRST_FOCUS = """addEventListener("focusin", ({ target }) => {
  window.firstFocus ??= target.className;
});"""


def slots_of(me):
    """The numbers that lie in the slots of the player's phase, with None for an empty one."""
    return me.page.locator(".goal .slot").evaluate_all(
        "all => all.map(slot => slot.querySelector('.number')?.dataset.text ?? null)"
    )


def test_a_round_moves_the_race_and_tells_my_next_phase_before_the_ledger(stage):
    table, ann = dealt(stage, ["run9", "set3"])
    ben = table.visit(1)
    ben.is_at_ply(0)
    expect(ann.page.locator(".crown")).to_have_count(0)
    table.play(LAST_TURN)
    ann.sees("own_result.not_opened", number=1), ann.sees("own_result.again", number=1)
    ben.sees("own_result.opened", number=1), ben.sees("own_result.last", number=2)
    expect(ben.top.locator(".own-result .slot")).to_have_count(3)
    expect(ann.top.locator(".lanes .name")).to_have_text(["Ben", "Ann"])
    expect(ann.top.locator(".lanes .advances .name")).to_have_text("Ben")
    expect(ann.top.locator(".results")).to_be_hidden()

    ann.tap("next_round")
    expect(ann.anchor("seat-1")).to_have_accessible_name(re.compile("in the lead, on the last"))
    expect(ann.page.locator(".seat:has(.crown):has(.final) .name")).to_have_text("Ben")
    resize(ann.page, (1440, 900))
    expect(ann.page.locator(".step-names > *")).to_have_text(["run of 9", "set of 3"])


def test_only_the_winner_is_told_so_and_shown_a_trophy_and_each_player_has_an_award(stage):
    table, ann = dealt(stage, ["run9"])
    table.play(LAST_TURN)
    ben = table.visit(1)
    ben.sees("you_won"), ann.sees("wins", name="Ben")
    assert [each.page.locator(".trophy").count() for each in (ann, ben)] == [0, 1]
    awards = ["Quickest hands · Won 1 round", "Played 1 round"]
    expect(ann.page.locator(".award")).to_have_text(awards)


def test_the_slots_show_the_nearest_cards_until_that_is_switched_off(stage):
    table = stage.table(["Ann", "Ben"], rules={"phases": ["run4", "set3"]})
    me = table.start("", "R1 B1 G5 Y6 R8 B11 G11 Y12 R12 B12", up="G7").visit(1)
    expect(me.page.locator(".goal")).to_contain_text(me.words("missing", count=1))
    assert slots_of(me) == ["5", "6", None, "8"]
    me.anchor("discard").tap()
    expect(me.page.locator(".goal")).to_contain_text(me.words("missing.none"))
    expect(me.page.locator(".slot.filled")).to_have_count(4)
    me.tap("menu"), me.top.get_by_label(me.words("missing.show")).tap(), me.tap("close")
    expect(me.page.locator(".slot.filled")).to_have_count(0)


def pick(me, *names):
    for name in names:
        card = me.top.get_by_role("button", name=name, exact=True)
        was = card.get_attribute("aria-pressed")
        card.tap()
        expect(card).not_to_have_attribute("aria-pressed", was)


def test_cards_that_are_set_aside_stay_so_through_a_reload(stage):
    table = stage.table(["Ann", "Ben"], rules={"phases": ["set3", "run4"]})
    me = table.start("", "R2 B2 Y3 Y5 R6 B7 G8 Y9 R11 B12", up="Y4").visit(1)
    shown(me, ".slot.filled").page.locator(".goal").tap()
    me.sees("build.chosen", chosen=2, size=3), pick(me, "red 2", "blue 2", "yellow 9")
    me.tap("build.set_aside"), shown(me, ".hand .kept").page.reload()
    expect(me.page.locator(".goal")).to_contain_text(me.words("missing", count=2))
    assert me.hand()[:2] == ["Y9", "R2"] and slots_of(me) == ["9", None, None]
    me.anchor("discard").tap(), me.is_at_ply(1)
    me.card("Y9").tap(), me.tap("discard"), me.sees("regret.aside")


def test_an_opening_that_was_laid_out_before_the_turn_is_the_one_that_is_opened(stage):
    table = stage.table(["Ann", "Ben"], rules={"preset": "classic", "phases": ["set3", "run4"]})
    me = table.start("", "R2 B2 G2 W R6 B7 G8 Y9 R11 B12", up="Y4").visit(1)
    me.page.locator(".goal").tap(), me.sees("build.ready"), pick(me, "green 2", "Wild")
    me.sees("build.ready"), me.tap("close")
    expect(me.page.locator(".goal .suit-W")).to_be_visible()
    me.anchor("discard").tap(), me.is_at_ply(1)
    me.card("R2").tap(), me.tap("discard"), me.sees("regret.opening"), me.tap("keep")
    me.tap("open"), me.is_at_ply(2)
    assert sorted(table.state()["melds"][0]["cards"]) == ["B2", "R2", "W"]
    expect(me.page.locator(".hand .kept")).to_have_count(0)


def test_the_focus_starts_on_the_hand_and_a_rivals_last_turn_is_in_their_name(stage):
    table = stage.table(["Ann", "Ben"]).start("", "B12", up="R7").play("take, discard B12")
    me = table.visit(0, script=NOTE_THE_FIRST_FOCUS)
    told = re.compile(r"Ben takes the red 7.* Ben discards the blue 12\.$")
    expect(me.anchor("seat-1")).to_have_accessible_name(told)
    assert me.page.evaluate("firstFocus") == "hand"


def test_the_three_doors_are_whole_on_a_small_phone_however_many_games_are_open(stage):
    tables = [stage.table(["Ann", "Ben"]).start() for _ in range(4)]
    for count in (0, 4):
        held = {table.code: table.tokens[:1] for table in tables[:count]}
        me = stage.visit(language="ru", size=(360, 560), remember={"tokens": held})
        expect(me.page.locator(".unfinished .state")).to_have_count(min(count, 2))
        for door in ("friends", "alone", "pad"):
            expect(me.button(f"door.{door}")).to_be_in_viewport(ratio=1)
    expect(me.unfinished().locator(".door")).to_have_count(4)


def test_a_guest_reads_the_settings_and_the_bots_speed_comes_with_a_bot(stage):
    table = stage.table(["Ann", "Ben"], timer=30)
    ann, ben = table.visit(0), table.visit(1)
    expect(ben.page.locator(".settings")).to_contain_text("30 seconds")
    expect(ben.page.locator("select, .segments")).to_have_count(0)
    ann.sees("allow_hints")
    assert [each.page.get_by_text(each.words("pace")).count() for each in (ann, ben)] == [0, 0]
    table.call("POST", "/seats", bot="easy")
    ann.sees("pace"), ben.sees("pace")


def test_the_longest_totals_fit_their_lanes_on_a_phone_and_on_a_television(stage):
    rules = {"preset": "classic", "phases": ["run9", "set3"], "card_points": {"wild": 100}}
    table = stage.table(["Ann", "Ben"], rules=rules).start("W W W W", BENS_HAND, up="R11")
    screens = (
        table.visit(0, size=(360, 560)),
        stage.visit(f"{table.path}/screen", size=(1920, 1080)),
    )
    for each in screens:
        shown(each, ".seat")
    table.play(LAST_TURN)
    for each in reversed(screens):  # the television's result closes by itself
        figures = shown(each, ".lane-figure small").page.locator(".lane-figure > *")
        assert figures.evaluate_all("all => all.every(f => f.scrollWidth <= f.clientWidth + 1)")


def test_a_bot_remarks_on_one_opening_in_five_unless_reactions_are_hidden(stage):
    table = stage.table(["Ann"], bots=["Byte"], pace="slow").start("", "")
    remarks = """async (table) => {
      const main = document.querySelector("script[type=module]").src;
      const { reactionBubble } = await import(new URL("table/reactions.js", main));
      const events = [{ kind: "open", seat: 1 }];
      const at = (count) => reactionBubble({ ...table, events, event_count: count }, 1);
      return [1, 2, 3, 4, 5].flatMap((count) => at(count).children ?? []);
    }"""
    for is_hidden, said in ((False, ["Beep. Done."]), (True, [])):
        me = shown(stage.visit(remember={"no-reactions": is_hidden}), ".door")
        assert me.page.evaluate(remarks, table.state()) == said
