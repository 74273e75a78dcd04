"""A second tap never lands on what the first one brought."""

from playwright.sync_api import expect

from tests.web.test_pad import keep, stored_rounds

# In the page, so that a busy machine cannot stretch the time between the taps.
TAP_TWICE = """async (control) => {
    const {x, y, width, height} = control.getBoundingClientRect();
    const at = {clientX: x + width / 2, clientY: y + height / 2, detail: 1, bubbles: true};
    const under = () => document.elementFromPoint(at.clientX, at.clientY);
    const tap = () => under().dispatchEvent(new MouseEvent("click", at));
    const {setTimeout: real} = window;
    window.setTimeout = (action, delay) => real(action, delay === 450 ? 2000 : delay);
    const changed = new Promise((done) =>
        new MutationObserver(done).observe(document.body, {childList: true, subtree: true}));
    tap();
    window.setTimeout = real;
    await changed;
    tap();
}"""


def test_finishing_an_empty_round_stops_at_the_question(stage):
    me, code = keep(stage, {})
    me.page.set_viewport_size({"width": 360, "height": 640})
    me.button("pad.confirm", number=1).evaluate(TAP_TWICE)
    me.sees("pad.sure.nobody")
    me.tap("pad.sure.no")
    assert stored_rounds(stage, code) == []


def test_the_lobbys_cross_removes_one_and_asks_about_a_person(stage):
    table = stage.table(["Ann", "Ben"], bots=["Chip", "Dot", "Eve"])
    me = table.visit(0)
    me.button("remove_seat", name="Chip").evaluate(TAP_TWICE)
    me.button("remove_seat", name="Ben").evaluate(TAP_TWICE)
    me.sees("remove_seat.ask", name="Ben")
    me.tap("remove")
    expect(me.page.locator(".lobby-seats .name")).to_have_text(["Ann", "Dot", "Eve"])


def test_ones_own_phase_opens_one_sheet(stage):
    me = stage.table(["Ann", "Ben"]).start().visit(0)
    me.page.locator(".goal").evaluate("goal => { goal.click(); goal.click(); }")
    me.tap("close")
    me.tap("menu"), me.tap("close")
    expect(me.page.locator("dialog[open]")).to_have_count(0)
