"""What the table shows of what has happened, and how large."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.checks import MISFITS
from tests.web.scenes import PHASES, eventful_table, my_turn_comes
from tests.web.screenshots import resize

COUNT_SOUNDS_AND_LOCKS = """
    Object.assign(window, {sounds: 0, locks: 0});
    const {start} = AudioScheduledSourceNode.prototype;
    for (const kind of [OscillatorNode, AudioBufferSourceNode])
        kind.prototype.start = function (...when) { sounds++; start.apply(this, when); };
    const held = {release: async () => void locks--};
    navigator.wakeLock = {request: async () => (locks++, held)};
"""


def scrolls(visitor):
    return visitor.page.locator(".others").evaluate("list => list.scrollHeight > list.clientHeight")


def test_seven_seats_show_real_cards_and_scroll_only_in_large_print(stage):
    me = my_turn_comes(stage, "ru", 7, {"phases": PHASES}).visit(0, language="ru")
    for size in [(360, 560), (390, 664), (390, 844), (667, 331)]:
        resize(me.page, size)
        expect(me.page.locator(".meld .face")).to_have_count(5 * 7)
        assert not scrolls(me), size
    resize(me.page, (360, 640))
    me.tap("menu")
    me.page.get_by_role("switch", name=me.words("large_print")).tap()
    me.page.reload()
    me.tap("more_rivals")
    assert me.page.locator(".others").evaluate("list => list.scrollTop") > 100
    assert me.page.evaluate(MISFITS, 18) == []


def test_the_browsers_font_size_is_followed(stage):
    me = my_turn_comes(stage, "en", 6, {"phases": PHASES}).visit(0, size=(360, 640))
    sizes = {"fontSizes": {"standard": 24}}
    (session := me.page.context.new_cdp_session(me.page)).send("Page.enable")
    session.send("Page.setFontSizes", sizes)
    me.page.reload()
    expect(me.page.locator(".others[data-more]")).to_be_visible()
    assert me.page.evaluate(MISFITS, 18) == []


def test_the_checks_notice_text_that_is_cut_to_nothing(stage):
    me = stage.table(["Ann", "Ben"]).start().visit(0)
    me.page.locator(".seat .name").first.evaluate("name => { name.style.width = 0; }")
    assert [fault[:14] for fault in me.page.evaluate(MISFITS, 12)] == ["cut to nothing"]


def test_a_row_shows_hits_a_skip_and_a_lost_turn_even_while_a_skip_is_aimed(stage):
    table = eventful_table(stage, "en")
    me = table.visit(0, size=(412, 915))
    me.card("S").tap()
    rose, ruth = (me.page.locator(".others .seat").nth(n) for n in (0, 1))
    expect(rose.locator(".did-hit .pip")).to_have_count(2)
    expect(rose.locator(".just-hit")).to_have_count(2)
    expect(rose.locator(".did-skip")).to_have_text(re.compile(r"SKIP\s→G\. Ruth"))
    expect(ruth.locator(".last")).to_have_text("lost a turn")
    expect(rose.locator(".skip-target")).to_have_css("background-image", "none")
    me.button("discard").tap(force=True)
    me.sees("skip_whom")
    expect(me.page.locator("dialog[open]")).to_have_count(0)
    me.tap("skip_seat", name="Dan")
    expect(me.page.locator(".seat.skipped .who")).to_have_text(re.compile("Dan.*SKIP"))


def test_the_log_names_the_group_and_the_wilds_number_and_follows_the_game(stage):
    table = eventful_table(stage, "en", 3)
    me = table.visit(0)
    me.tap("log")
    hit = me.page.locator(".log li", has=me.page.get_by_role("img", name="a Wild as 5"))
    expect(hit).to_have_text(re.compile("Grandma Rose hits +on their own group"))
    table.play("discard R1, draw")
    expect(me.page.locator(".log li").first).to_have_text("Grandma Rose draws a card.")


def test_rivals_sit_round_a_table_on_a_desktop_in_the_order_of_play(stage):
    me = my_turn_comes(stage, "en", 4, {"phases": PHASES}).visit(0, size=(1440, 900))
    left, top, right, own, pile = (
        me.anchor(name).bounding_box() for name in ("seat-1", "seat-2", "seat-3", "seat-0", "draw")
    )
    assert left["x"] + left["width"] < pile["x"] < right["x"]
    assert top["y"] + top["height"] < pile["y"] < own["y"]


@pytest.mark.parametrize("muted", [False, True])
def test_cards_sound_unless_muted_and_the_screen_stays_awake_at_the_table(stage, muted):
    table = stage.table(["Ann", "Ben"]).start("", "")
    me = table.visit(0, remember={"muted": muted}, script=COUNT_SOUNDS_AND_LOCKS)
    me.tap("sort.color")
    expect(me.page.locator(".awaited")).to_have_count(0)
    table.play("draw")
    me.is_at_ply(1)
    assert me.page.evaluate("[sounds > 0, locks]") == [not muted, 1]
    table.play("discard")
    expect(me.page.locator(".awaited")).to_have_count(1)
    me.tap("menu"), me.tap("home"), me.sees("door.alone")
    assert me.page.evaluate("locks") == 0
